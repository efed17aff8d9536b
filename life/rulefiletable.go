package life

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A table's neighbourhood is its places in a Square, the middle and then the ring, and the symmetries that it allows.
var tableNeighbourhoods = map[string]struct {
	places     []int
	symmetries string
}{
	"vonNeumann":     {[]int{middle, 1, 5, 7, 3}, "none rotate4 rotate4reflect reflect_horizontal permute"},
	"hexagonal":      {[]int{middle, 1, 5, 8, 7, 3, 0}, "none rotate2 rotate3 rotate6 rotate6reflect permute"},
	"oneDimensional": {[]int{middle, 3, 5}, "none reflect permute"},
	"Moore": {
		[]int{middle, 1, 2, 5, 8, 7, 6, 3, 0},
		"none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute",
	},
}

var tableSymmetries = map[string]symmetry{
	"none": {turns: 1}, "reflect_horizontal": {turns: 1, mirrors: true}, "permute": {turns: 1, anyOrder: true},
	"rotate2": {turns: 2}, "rotate3": {turns: 3}, "rotate4": {turns: 4}, "rotate6": {turns: 6}, "rotate8": {turns: 8},
	"rotate4reflect": {turns: 4, mirrors: true}, "rotate6reflect": {turns: 6, mirrors: true},
	"rotate8reflect": {turns: 8, mirrors: true},
	// The ring of one dimension is west and east, which half a turn swaps.
	"reflect": {turns: 2},
}

// mostVariables bounds the memory that they take.
const mostVariables = 50_000

// tableReader reads a @TABLE section.
type tableReader struct {
	table
	neighbourhood, symmetryName string
	variables                   map[string]variable
}

type variable struct {
	// values are in the order given, which decides between the meanings of a line.
	values []uint8
	set    setID
}

func readTable(f *ruleFile, d *definition) error {
	r := tableReader{variables: map[string]variable{}}
	heading := f.line
	for line := range f.section {
		if err := r.readLine(withoutComment(line)); err != nil {
			return err
		}
	}
	err := r.start()
	if err == nil {
		err = r.define(d)
	}
	if err != nil {
		f.line = heading
	}
	return err
}

func (r *tableReader) readLine(line string) error {
	if key, value, found := strings.Cut(line, ":"); found {
		key = strings.ToLower(strings.TrimSpace(key))
		if key == "n_states" || key == "neighborhood" || key == "symmetries" {
			return r.readSetting(key, strings.TrimSpace(value))
		}
	}
	if err := r.start(); err != nil {
		return err
	}
	if words := firstWords(line, " \t", 2); len(words) == 2 && strings.EqualFold(words[0], "var") {
		return r.readVariable(line[len("var"):])
	}
	return r.readTransition(line)
}

func (r *tableReader) readSetting(key, value string) (err error) {
	states, neighbourhood, symmetryName := r.states, r.neighbourhood, r.symmetryName
	switch key {
	case "n_states":
		r.states, err = numberWithin(value, key, 2, MaxStates)
	case "neighborhood":
		r.neighbourhood, r.places = value, tableNeighbourhoods[value].places
		if r.places == nil {
			return fmt.Errorf("the neighborhood is Moore, vonNeumann, hexagonal or oneDimensional, not %.40q", value)
		}
	default:
		r.symmetryName, r.symmetry = value, tableSymmetries[value]
	}
	allowed := strings.Fields(tableNeighbourhoods[r.neighbourhood].symmetries)
	switch {
	case r.places != nil && r.symmetryName != "" && !slices.Contains(allowed, r.symmetryName):
		const format = "the symmetries of %s are one of %s, not %.40q"
		return fmt.Errorf(format, r.neighbourhood, strings.Join(allowed, ", "), r.symmetryName)
	case r.sets != nil && (states != r.states || neighbourhood != r.neighbourhood || symmetryName != r.symmetryName):
		return fmt.Errorf("%s cannot change after the first variable or transition", key)
	}
	return err
}

// start ends the settings, if they have not ended.
func (r *tableReader) start() error {
	if r.states == 0 || r.places == nil || r.symmetryName == "" {
		return errors.New("a table needs lines for n_states:, neighborhood: and symmetries: first")
	}
	if r.sets == nil {
		r.addPlainSets()
	}
	return nil
}

func (r *tableReader) readVariable(text string) error {
	name, list, _ := strings.Cut(text, "=")
	name = strings.TrimSpace(name)
	var v variable
	var set bitSet
	for word := range strings.FieldsFuncSeq(list, func(c rune) bool { return strings.ContainsRune("{,} \t", c) }) {
		part, err := r.meaning(word)
		if err != nil {
			return err
		}
		for _, state := range part.values {
			if !set.has(state) {
				set.add(state)
				v.values = append(v.values, state)
			}
		}
	}
	switch {
	case name == "" || strings.ContainsAny(name, "{,} \t") || v.values == nil:
		return errors.New("expected a variable like var a={0,1,2}")
	case len(r.variables) == mostVariables || len(r.sets) > mostVariables:
		return fmt.Errorf("a table has at most %d variables", mostVariables)
	}
	v.set = r.idOf(set)
	r.variables[name] = v
	return nil
}

// meaning treats a state as a variable with one value.
func (r *tableReader) meaning(word string) (variable, error) {
	if v, known := r.variables[word]; known {
		return v, nil
	}
	if word[0] < '0' || word[0] > '9' {
		return variable{}, fmt.Errorf("%.40q is not a state, or a variable from an earlier line", word)
	}
	state, err := numberWithin(strings.TrimRight(word, ".;"), "a state", 0, r.states-1)
	return variable{[]uint8{uint8(state)}, setID(state)}, err
}

func (r *tableReader) readTransition(line string) error {
	length := len(r.places) + 1
	// Golly ignores what follows the new state, and files put remarks there.
	words := firstWords(line, ", \t", length)
	if r.states <= 10 && !strings.Contains(line, ",") && len(words[0]) >= length {
		words = strings.Split(words[0][:length], "")
	}
	if len(words) < length {
		return fmt.Errorf("a transition has %d entries: the cell, %d neighbours, the new state", length, length-2)
	}
	meanings := make([]variable, length)
	bound := map[string][]uint8{}
	for i, word := range words {
		var err error
		if meanings[i], err = r.meaning(word); err != nil {
			return err
		}
		if len(meanings[i].values) > 1 && slices.Contains(words[:i], word) {
			bound[word] = meanings[i].values
		}
	}
	if output := words[length-1]; len(meanings[length-1].values) > 1 && bound[output] == nil {
		return fmt.Errorf("the new state %.40q has several values, so it must come earlier in the line too", output)
	}
	return r.addMeanings(words, meanings, bound)
}

// addMeanings adds a transition for each choice of values of the variables that a line repeats.
func (r *tableReader) addMeanings(words []string, meanings []variable, bound map[string][]uint8) error {
	names := slices.Sorted(maps.Keys(bound))
	choices := 1
	for _, name := range names {
		choices = min(choices*len(bound[name]), mostTransitions+1)
	}
	if (len(r.transitions)+choices)*r.symmetry.count() > mostTransitions {
		return errTooManyTransitions
	}
	for choice := range choices {
		var sets [len(Square{}) + 1]setID
		for i := range meanings {
			sets[i] = meanings[i].set
		}
		// The first name changes fastest.
		for _, name := range names {
			values := bound[name]
			for i, word := range words {
				if word == name {
					sets[i] = setID(values[choice%len(values)])
				}
			}
			choice /= len(values)
		}
		t := transition{output: uint8(sets[len(r.places)])}
		copy(t.inputs[:], sets[:len(r.places)])
		r.transitions = append(r.transitions, t)
	}
	return nil
}
