// Package counting prepares a Larger than Life rule for the fast engines.
package counting

import (
	"slices"

	"gpulife/life"
)

// beyond is past any count.
const beyond = 1 << 29

// Phase is the counts at which a stored cell is born, and at which it survives.
type Phase struct{ Births, Survivals []life.Interval }

// Phases is circuit.Phases for counts: under B0, a stored cell is the true cell XOR the background.
func Phases(rule *life.Counting) []Phase {
	if rule.Next(0, 0) == 0 {
		return []Phase{{rule.Births, rule.Survivals}}
	}
	full := rule.Full()
	inverted := Phase{fromFull(rule.Survivals, full), fromFull(rule.Births, full)}
	if rule.Next(1, full) == 1 {
		return []Phase{{allBut(inverted.Births), allBut(inverted.Survivals)}}
	}
	return []Phase{{allBut(rule.Births), allBut(rule.Survivals)}, inverted}
}

// fromFull returns the counts of the cells that are missing.
func fromFull(intervals []life.Interval, full int) (missing []life.Interval) {
	for _, i := range slices.Backward(intervals) {
		missing = append(missing, life.Interval{First: full - i.Last, Last: full - i.First})
	}
	return missing
}

func allBut(intervals []life.Interval) (others []life.Interval) {
	first := -beyond
	for _, i := range intervals {
		others = append(others, life.Interval{First: first, Last: i.First - 1})
		first = i.Last + 1
	}
	return append(others, life.Interval{First: first, Last: beyond})
}
