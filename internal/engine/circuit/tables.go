package circuit

import (
	"sync"

	"gpulife/life"
)

// mostRecognisedStates keeps a trial of every neighbourhood to a few milliseconds.
const mostRecognisedStates = 4

type recognition struct {
	machine Machine
	found   bool
}

var recognised = struct {
	sync.Mutex
	byRule map[life.Rule]recognition
}{byRule: map[life.Rule]recognition{}}

// machineOfTable knows a table by what it does, so any file for WireWorld or for a Generations rule is fast.
func machineOfTable(rule life.Rule) (Machine, bool) {
	recognised.Lock()
	defer recognised.Unlock()
	r, known := recognised.byRule[rule]
	if !known {
		r = recognise(rule)
		recognised.byRule[rule] = r
	}
	return r.machine, r.found
}

func recognise(rule life.Rule) recognition {
	states, tree := rule.States(), rule.Tree()
	if states > mostRecognisedStates {
		return recognition{}
	}
	// becomesOne tries state 1 and empty cells around a middle cell, which has another state if it is not 1.
	becomesOne := func(otherwise uint8) life.Rule {
		return life.NewRule(func(n life.Neighbourhood) bool {
			var cells life.Square
			for place := range cells {
				cells[place] = uint8(n >> (8 - place) & 1)
			}
			if cells[4] == 0 {
				cells[4] = otherwise
			}
			return tree.Next(&cells) == 1
		})
	}
	candidates := []Machine{decaying(becomesOne(0), states)}
	if states == 4 {
		candidates = append(candidates, wires(becomesOne(3)))
	}
	for _, m := range candidates {
		if !m.Live.Lives(0) && m.agreesWith(tree, states) {
			return recognition{m, true}
		}
	}
	return recognition{}
}

// agreesWith tries every neighbourhood, on a machine with one shared plane.
func (m Machine) agreesWith(tree *life.Tree, states int) bool {
	var next [mostRecognisedStates][2]uint8
	for state := range states {
		next[state] = [2]uint8{m.next(uint8(state), 0), m.next(uint8(state), 1)}
	}
	for cells := (life.Square{}); ; {
		var ones life.Neighbourhood
		for _, state := range cells {
			ones <<= 1
			if state == 1 {
				ones |= 1
			}
		}
		want := next[cells[4]][0]
		if m.Live.Lives(ones) {
			want = next[cells[4]][1]
		}
		if tree.Next(&cells) != want {
			return false
		}
		if !countUp(&cells, states) {
			return true
		}
	}
}

// countUp returns false after the last neighbourhood.
func countUp(cells *life.Square, states int) bool {
	for place := range cells {
		cells[place]++
		if int(cells[place]) < states {
			return true
		}
		cells[place] = 0
	}
	return false
}

// next steps one cell, given the result of Live.
func (m Machine) next(state uint8, lives uint64) uint8 {
	stored := make([]uint64, m.Stored)
	for plane := 0; state > 0 && plane < m.Stored; plane++ {
		stored[plane] = (uint64(state-1)<<1 | 1) >> plane & 1
	}
	stored = m.Decode.Apply(m.Step.Apply(append(m.Encode.Apply(stored), lives)))
	var set uint64
	for plane, bit := range stored {
		set |= bit << plane
	}
	return uint8(set>>1 + set&1)
}

// Apply computes the logic on words.
func (l Logic) Apply(inputs []uint64) []uint64 {
	signals := append(make([]uint64, 0, l.Inputs+len(l.Gates)), inputs...)
	for _, gate := range l.Gates {
		signals = append(signals, gate.Op.Apply(signals[gate.A], signals[gate.B]))
	}
	outputs := make([]uint64, len(l.Outputs))
	for i, output := range l.Outputs {
		outputs[i] = signals[output]
	}
	return outputs
}
