package life

import "math/bits"

// Neighbourhood is a cell and its eight neighbours as nine bits, read row by
// row from the north-west (256) to the south-east (1). The cell itself is 16.
type Neighbourhood uint16

const centre Neighbourhood = 16

const neighbourhoods = 512

// Rule gives a cell's next state from its neighbourhood. The zero value is
// Conway's Life, B3/S23.
type Rule struct {
	// differs marks the neighbourhoods where the rule disagrees with Life.
	differs [neighbourhoods / 64]uint64
	// more is nil for a two-state rule on the 3x3 neighbourhood.
	more *definition
}

// NewRule returns the two-state rule that the function describes.
func NewRule(lives func(Neighbourhood) bool) Rule {
	var rule Rule
	for n := range Neighbourhood(neighbourhoods) {
		if lives(n) != conway(n) {
			rule.differs[n/64] |= 1 << (n % 64)
		}
	}
	return rule
}

// Lives reports whether the middle cell is alive in the next generation, under the [Rule.Base].
//
// Where an empty neighbourhood gives birth (B0), engines store each cell XOR
// the background, as Golly does.
func (r Rule) Lives(n Neighbourhood) bool {
	n %= neighbourhoods
	return conway(n) != (r.differs[n/64]>>(n%64)&1 != 0)
}

func conway(n Neighbourhood) bool {
	count := bits.OnesCount16(uint16(n &^ centre))
	return count == 3 || count == 2 && n&centre != 0
}

// Range is how far a cell's neighbours may lie from it, across or down.
func (r Rule) Range() int {
	if counting := r.Counting(); counting != nil {
		return counting.Range
	}
	return 1
}

// Distance is the furthest that a change can spread in so many generations. It is at most 4 times [MaxCoordinate].
func (r Rule) Distance(generations int64) int64 {
	return min(generations, 4*MaxCoordinate/int64(r.Range())) * int64(r.Range())
}

// Totalistic reports whether there are two states, and only the count of a cell's eight neighbours matters.
func (r Rule) Totalistic() bool {
	_, byCounts := moore.spellCounts(r)
	return byCounts && r.more == nil
}
