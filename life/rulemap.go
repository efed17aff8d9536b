package life

import (
	"encoding/base64"
	"fmt"
	"strings"
)

const (
	mapPrefix      = "map"
	base64Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
)

// mapOrders tells from the number of base64 digits which cells index the table,
// most significant first. Golly reads the hexagonal rows from the bottom up.
var mapOrders = map[int][]Neighbourhood{
	86: {northWest, north, northEast, west, centre, east, southWest, south, southEast},
	22: {south, southEast, west, centre, east, northWest, north},
	6:  {north, west, centre, east, south},
}

// mapOrder differs for a rule with more states, where Golly reads the hexagonal rows from the top down.
func mapOrder(digits int, hasMoreStates bool) []Neighbourhood {
	if hasMoreStates && digits == hexagonal.mapDigits {
		return []Neighbourhood{northWest, north, west, centre, east, south, southEast}
	}
	return mapOrders[digits]
}

// mapRule reads a table of next states, most significant bit first.
func (s *ruleScanner) mapRule() (Rule, error) {
	s.skip(len(mapPrefix))
	var digits []int
	for !s.done() && strings.Trim(string(s.rest), "=") != "" {
		digit := strings.IndexRune(base64Alphabet, s.rest[0])
		if digit < 0 {
			return Rule{}, s.fail("MAP is followed by base64")
		}
		digits = append(digits, digit)
		s.skip(1)
	}
	order := mapOrder(len(digits), s.hasMoreStates)
	if order == nil {
		const format = "MAP takes 86 base64 digits (22 if hexagonal, 6 if von Neumann), not %d"
		return Rule{}, s.failWhole(fmt.Sprintf(format, len(digits)))
	}
	for _, n := range []notation{moore, hexagonal, vonNeumann} {
		if n.mapDigits == len(digits) {
			s.notation = n
		}
	}
	return NewRule(func(n Neighbourhood) bool {
		index := mapIndex(order, n)
		return digits[index/6]>>(5-index%6)&1 != 0
	}), nil
}

func mapIndex(order []Neighbourhood, n Neighbourhood) (index int) {
	for _, cell := range order {
		index = index<<1 | int(n&cell/cell)
	}
	return index
}

func spellMap(r Rule, order []Neighbourhood) string {
	table := make([]byte, 1<<len(order)/8)
	for cells := range Neighbourhood(neighbourhoods) {
		index := mapIndex(order, cells)
		if r.Lives(cells) {
			table[index/8] |= 0x80 >> (index % 8)
		}
	}
	return "MAP" + base64.RawStdEncoding.EncodeToString(table)
}
