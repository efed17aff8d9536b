package lifetest

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// RandomTable returns a rule file whose lines overlap and repeat variables, so that their order matters.
func RandomTable(random *rand.Rand, neighbourhood, symmetry string) string {
	const variables = 6
	neighbours := map[string]int{"Moore": 8, "hexagonal": 6, "vonNeumann": 4, "oneDimensional": 2}[neighbourhood]
	states := 3 + random.IntN(4)
	var text strings.Builder
	fmt.Fprintf(&text, "@RULE %s-%s\n@TABLE\n", neighbourhood, symmetry)
	fmt.Fprintf(&text, "n_states:%d\nneighborhood:%s\nsymmetries:%s\n", states, neighbourhood, symmetry)
	for _, name := range random.Perm(variables) {
		values := strings.Fields(strings.Trim(fmt.Sprint(random.Perm(states)[random.IntN(2):]), "[]"))
		fmt.Fprintf(&text, "var v%d={%s}\n", name, strings.Join(values, ","))
	}
	for place := range 1 + neighbours {
		fmt.Fprintf(&text, "var any%d={0,v0,v1,v2}\n", place)
	}
	// Empty space stays empty.
	text.WriteString(strings.Repeat("0,", 1+neighbours) + "0\n")
	for range 12 {
		var words []string
		for place := range 1 + neighbours {
			words = append(words, fmt.Sprint("any", place))
		}
		output := fmt.Sprint(1 + random.IntN(states-1))
		for _, place := range random.Perm(len(words))[:3] {
			words[place] = fmt.Sprint(random.IntN(states))
			if random.IntN(3) > 0 {
				words[place] = fmt.Sprint("v", random.IntN(variables))
			}
			if random.IntN(4) == 0 {
				output = words[place]
			}
		}
		fmt.Fprintf(&text, "%s,%s\n", strings.Join(words, ","), output)
	}
	return text.String()
}
