package verify

import (
	"math/bits"

	"gpulife/life"
)

// This file says how a rule's range and states change what can be checked.

// sampleLength is the generations in a segment with patches. It is a power of two,
// and in it a change spreads no further than under Life, or else for one generation.
func sampleLength(rule life.Rule) int64 {
	return 1 << (bits.Len(uint(max(segmentLength/rule.Range(), 1))) - 1)
}

// neighbourhoodCells counts those within a rule's range.
func neighbourhoodCells(rule life.Rule) float64 {
	side := float64(2*rule.Range() + 1)
	return side * side
}

// referenceCost is about how many cell updates of Life take the reference as long as one of a rule.
func referenceCost(rule life.Rule) float64 {
	switch rule.Family() {
	case life.TwoState:
		return 1
	case life.LargerThanLife:
		return neighbourhoodCells(rule)
	}
	return 4
}

// secondCost is the same for the second engine.
func secondCost(rule life.Rule) float64 {
	switch rule.Family() {
	case life.TwoState:
		return 1
	case life.Generations, life.History:
		return 4
	}
	return 100
}

// patchCost is what one generation of a patch takes, in the reference's cell updates of Life.
func patchCost(rule life.Rule) float64 {
	margin := int64(spreadOf(rule))
	if rule.Counting() == nil {
		return cellsIn(life.Rect{Width: patchSide, Height: patchSide}.Grow(margin)) * referenceCost(rule)
	}
	// A spot adds up about so many terms in the time of one update.
	const terms = 8
	side := spotSide(rule) + margin - rule.Distance(1)
	return float64(side*side) * neighbourhoodCells(rule) / terms
}
