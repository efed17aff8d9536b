package life

import (
	"errors"
	"fmt"
	"strings"
)

// treeOrders gives the places that a @TREE looks at, by its count of neighbours.
var treeOrders = map[string][]int{"4": {1, 3, 5, 7, middle}, "8": {0, 2, 6, 8, 1, 3, 5, 7, middle}}

// treeReader reads a @TREE section.
type treeReader struct {
	Tree
	states, nodes int
	// depths has one for each node so far.
	depths []uint8
}

func readTree(f *ruleFile, d *definition) error {
	var r treeReader
	for line := range f.section {
		if err := r.readLine(withoutComment(line)); err != nil {
			return err
		}
	}
	switch {
	case len(r.depths) == 0:
		return errors.New("the tree has no nodes")
	case len(r.depths) != r.nodes:
		return fmt.Errorf("the tree has %d nodes, but num_nodes is %d", len(r.depths), r.nodes)
	case int(r.depths[r.nodes-1]) != len(r.Order):
		return fmt.Errorf("the last node must have depth %d", len(r.Order))
	}
	r.Root = uint32((r.nodes - 1) * r.states)
	d.states = r.states
	d.setTree(&r.Tree)
	d.next = func(cells Square) uint8 { return r.Next(&cells) }
	return nil
}

func (r *treeReader) readLine(line string) (err error) {
	key, value, isSetting := strings.Cut(line, "=")
	key, value = strings.TrimSpace(key), strings.TrimSpace(value)
	switch {
	case !isSetting:
		return r.readNode(line)
	case len(r.depths) > 0:
		return errors.New("settings come before the first node")
	case key == "num_states":
		r.states, err = numberWithin(value, key, 2, MaxStates)
	case key == "num_nodes":
		r.nodes, err = numberWithin(value, key, 1, mostTreeEntries/2)
	case key == "num_neighbors" && treeOrders[value] != nil:
		r.Order = treeOrders[value]
	default:
		return errors.New("expected num_states, num_nodes, or num_neighbors of 4 or 8")
	}
	return err
}

func (r *treeReader) readNode(line string) error {
	words := firstWords(line, " \t", r.states+2)
	switch {
	case r.states == 0 || r.nodes == 0 || r.Order == nil:
		return errors.New("num_states, num_neighbors and num_nodes come before the first node")
	case r.states*r.nodes > mostTreeEntries:
		return errTreeTooLarge
	case len(r.depths) == r.nodes:
		return fmt.Errorf("the tree has more nodes than num_nodes, which is %d", r.nodes)
	case len(words) != r.states+1:
		return fmt.Errorf("a node has its depth and then %d entries", r.states)
	}
	depth, err := numberWithin(words[0], "a node's depth", 1, len(r.Order))
	if err != nil {
		return err
	}
	for _, word := range words[1:] {
		entry, err := r.entry(word, depth)
		if err != nil {
			return err
		}
		r.Entries = append(r.Entries, uint32(entry))
	}
	r.depths = append(r.depths, uint8(depth))
	return nil
}

func (r *treeReader) entry(word string, depth int) (int, error) {
	if depth == 1 {
		return numberWithin(word, "a state", 0, r.states-1)
	}
	node, err := numberWithin(word, "", 0, len(r.depths)-1)
	if err != nil || int(r.depths[node]) != depth-1 {
		return 0, fmt.Errorf("%.40q is not the number of an earlier node of depth %d", word, depth-1)
	}
	return node * r.states, nil
}

// firstWords stops at a count, so that a huge line takes no memory.
func firstWords(line, separators string, most int) (words []string) {
	for word := range strings.FieldsFuncSeq(line, func(c rune) bool { return strings.ContainsRune(separators, c) }) {
		if len(words) == most {
			break
		}
		words = append(words, word)
	}
	return words
}
