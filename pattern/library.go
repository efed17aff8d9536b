package pattern

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"gpulife/life"
)

// Entry describes a built-in pattern.
type Entry struct {
	// Name is what [Open] takes, such as "gosper-gun".
	Name string
	// Kind is still life, oscillator, spaceship, gun, eater, reflector, conduit, growth or methuselah.
	// For a rule other than Life it is History, Generations, WireWorld, Larger than Life or von Neumann.
	Kind string
	// Discoverer is empty and Year is 0 where they are not known.
	Discoverer  string
	Year        int
	Description string
}

type builtIn struct {
	Entry
	rle string
}

var builtIns = slices.Concat(lifeBuiltIns, familyBuiltIns)

// Library returns the built-in patterns, grouped by kind.
func Library() []Entry {
	entries := make([]Entry, len(builtIns))
	for i, b := range builtIns {
		entries[i] = b.Entry
	}
	return entries
}

// Open returns the entry's pattern, even where a file has the same name.
func (e Entry) Open() (*Pattern, error) {
	b, ok := builtInNamed(e.Name)
	if !ok {
		return nil, fmt.Errorf("there is no built-in pattern named %q", e.Name)
	}
	return b.open()
}

func (b builtIn) open() (*Pattern, error) {
	p, err := Read(strings.NewReader(b.rle), b.Name)
	if err != nil {
		return nil, err
	}
	p.Info = Info{Name: b.Name, Author: b.Discoverer, Comments: []string{b.Description}}
	// It is for the built-in rule, even where a rule file has the same name.
	p.Rule, _, err = life.ParseRule(p.Rule.String())
	return p, err
}

// nameKey drops the differences between "R-pentomino" and "rpentomino".
var nameKey = strings.NewReplacer("-", "", "_", "", " ", "", "'", "").Replace

func builtInNamed(name string) (builtIn, bool) {
	for _, b := range builtIns {
		if strings.EqualFold(nameKey(name), nameKey(b.Name)) {
			return b, true
		}
	}
	return builtIn{}, false
}

// suggestBuiltIn returns the end of a sentence that offers a similar name, if
// there is one.
func suggestBuiltIn(name string) string {
	const shortestPrefix = 4
	key := nameKey(strings.ToLower(strings.TrimSuffix(name, filepath.Ext(name))))
	suggestion := ""
	nearest := 2 + len(key)/5
	for _, b := range builtIns {
		distance := levenshtein.ComputeDistance(key, nameKey(b.Name))
		if len(key) >= shortestPrefix && strings.HasPrefix(nameKey(b.Name), key[:min(len(key), 6)]) {
			distance = min(distance, nearest-1)
		}
		if distance < nearest {
			suggestion = fmt.Sprintf("; did you mean %s?", b.Name)
			nearest = distance
		}
	}
	return suggestion
}
