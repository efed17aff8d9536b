package counting

import (
	"math/bits"

	"gpulife/life"
)

// Segment is up to 32 places in one row of a neighbourhood, which have one weight
// for cells in one state. Their share of a count takes one population count.
type Segment struct {
	// DX and DY lead to the place in bit 0.
	DX, DY int32
	// Masks selects the places, for a cell whose x+y is even and for one whose is odd.
	Masks         [2]uint32
	Weight, State int32
}

// Walk finds the counts down a column of cells.
type Walk struct {
	// First adds up to a whole count. Next adds up to its change since Stride rows above.
	First, Next []Segment
	Stride      int
}

// WalkOf takes every other row where that changes less, as on a checkerboard.
func WalkOf(rule *life.Counting) Walk {
	changeOver := func(stride int) []Segment {
		return segmentsOf(rule, func(dx, dy int, odd bool) int {
			return rule.Weight(dx, dy, odd) - rule.Weight(dx, dy+stride, odd)
		})
	}
	walk := Walk{First: segmentsOf(rule, rule.Weight), Next: changeOver(2), Stride: 2}
	// Only a stride of 2 keeps a triangle the same way up.
	if next := changeOver(1); !rule.Triangular() && len(next) <= len(walk.Next) {
		walk.Next, walk.Stride = next, 1
	}
	return walk
}

// segmentsOf splits weights into their signs and binary digits.
func segmentsOf(rule *life.Counting, weight func(dx, dy int, odd bool) int) (all []Segment) {
	for dy := -rule.Range - 2; dy <= rule.Range; dy++ {
		// open has the last segment of each sign and digit in this row.
		open := map[int32]int{}
		for dx := -rule.Range; dx <= rule.Range; dx++ {
			weights := [2]int{weight(dx, dy, false)}
			weights[1] = weights[0]
			if rule.Triangular() {
				weights[1] = weight(dx, dy, true)
			}
			for parity, whole := range weights {
				for rest := uint(max(whole, -whole)); rest != 0; rest &= rest - 1 {
					part := int32(min(max(whole, -1), 1)) << bits.TrailingZeros(rest)
					index, exists := open[part]
					if !exists || int32(dx)-all[index].DX >= 32 {
						index = len(all)
						open[part] = index
						all = append(all, Segment{DX: int32(dx), DY: int32(dy), Weight: part})
					}
					all[index].Masks[parity] |= 1 << (int32(dx) - all[index].DX)
				}
			}
		}
	}
	return forEachState(all, rule.StateWeights)
}

func forEachState(places []Segment, stateWeights []int) (all []Segment) {
	for state, weight := range stateWeights {
		for i := 0; weight != 0 && i < len(places); i++ {
			segment := places[i]
			segment.State = int32(state)
			segment.Weight *= int32(weight)
			all = append(all, segment)
		}
	}
	return all
}
