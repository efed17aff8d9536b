package cpusimd

import (
	"math/bits"

	"gpulife/internal/circuit"
	"gpulife/life"
)

// sweep is one generation of some rows of a sheet: a multiple of vectorRows.
type sweep struct {
	source, target *sheet
	first, rows    int
	prefetch       *uint64
}

// phase steps a sweep under one rule.
type phase func(w *worker, s sweep)

// totals says, for each count of the nine cells from 0 to 9, whether a dead and
// whether a live middle cell lives next: all ones or all zeros.
type totals = [10][2]uint64

// instructionSet has a kernel for each kind of rule, from fastest to most general.
type instructionSet struct {
	name string
	// life and lifeLike may be nil.
	life     func(target, source *uint64, rows int, prefetch *uint64)
	lifeLike func(target, source *uint64, rows int, prefetch *uint64, rule *totals)
	gate     func(op circuit.Op, target, a, b []uint64)
}

func compile(rule life.Rule, set instructionSet) []phase {
	var phases []phase
	for _, stored := range circuit.Phases(rule) {
		phases = append(phases, set.phaseFor(stored))
	}
	return phases
}

func (set instructionSet) phaseFor(rule life.Rule) phase {
	switch table, lifeLike := totalsOf(rule); {
	case rule == life.Rule{} && set.life == nil:
		return portableLife
	case rule == life.Rule{}:
		return func(_ *worker, s sweep) { set.life(&s.target[0][s.first], &s.source[0][s.first], s.rows, s.prefetch) }
	case lifeLike && set.lifeLike != nil:
		return func(_ *worker, s sweep) {
			set.lifeLike(&s.target[0][s.first], &s.source[0][s.first], s.rows, s.prefetch, table)
		}
	}
	logic := circuit.Compile(rule)[0]
	return func(w *worker, s sweep) { w.interpret(logic, set.gate, s) }
}

// totalsOf reports whether a rule depends only on the count of neighbours.
func totalsOf(rule life.Rule) (*totals, bool) {
	var table totals
	entry := func(n life.Neighbourhood) *uint64 { return &table[bits.OnesCount16(uint16(n))][n>>4&1] }
	for n := range life.Neighbourhood(512) {
		if rule.Lives(n) {
			*entry(n) = 1<<64 - 1
		}
	}
	return &table, rule == life.NewRule(func(n life.Neighbourhood) bool { return *entry(n) != 0 })
}
