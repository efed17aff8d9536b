package cpusimd

import (
	"gpulife/internal/engine/circuit"
	"gpulife/internal/engine/tiles"
	"gpulife/life"
)

// machineProgram steps a circuit.Machine, with a sheet for each plane.
type machineProgram struct {
	circuit.Machine
	// shared has a kernel for each plane that neighbours see.
	shared []sweepKernel
	weaver *weaver
}

func newMachineProgram(m circuit.Machine, set instructionSet) *machineProgram {
	rules := append([]life.Rule{circuit.Phases(m.Live)[0]}, m.Others...)
	p := &machineProgram{Machine: m, weaver: set.weaver}
	for _, rule := range rules {
		if !rule.Totalistic() {
			p.weaver = nil
		}
	}
	for _, rule := range rules {
		if p.weaver == nil && set.weaver != nil {
			p.shared = append(p.shared, set.anyRuleKernel(rule))
		} else {
			p.shared = append(p.shared, set.kernelFor(rule))
		}
	}
	return p
}

// apply computes some logic on the first sheets, and leaves its outputs in them.
func apply(logic circuit.Logic, sheets []*sheet) {
	signals := make([][columnRows]uint64, logic.Inputs+len(logic.Gates))
	for column := range sheetColumns {
		for i := range logic.Inputs {
			signals[i] = sheets[i][column]
		}
		for i, gate := range logic.Gates {
			a, b, result := &signals[gate.A], &signals[gate.B], &signals[logic.Inputs+i]
			for y := range result {
				result[y] = gate.Op.Apply(a[y], b[y])
			}
		}
		for i, output := range logic.Outputs {
			sheets[i][column] = signals[output]
		}
	}
}

func (s *store) stepMachine(w *worker, pass tiles.Pass, from tiles.Side, job *tiles.Job, populations []int32) (outcome tiles.Outcome) {
	m := s.machine
	for len(w.planes) < 2*m.Working+m.Shared() {
		w.planes = append(w.planes, new(sheet))
	}
	place := locate
	for plane, target := range w.planes[:m.Stored] {
		var around [9]*tileCells
		for i, slot := range job.Around {
			around[i] = s.planeAt(slot, from, plane)
		}
		target.gather(&around, pass.Generations)
		for _, patch := range job.Patches {
			target.addPatch(patch, s.planeAt(patch.From, from, plane))
		}
		if m.weaver != nil {
			margin := wholeVectors(pass.Generations)
			m.weaver.weave(&target[0][firstRow-margin], tiles.Size+2*margin)
			place = wovenPlace
		}
	}
	apply(m.Encode, w.planes)
	for generation := range pass.Generations {
		needed := pass.Generations - 1 - generation
		margin := wholeVectors(needed)
		for plane, kernel := range m.shared {
			kernel(w, sweep{
				source: w.planes[plane], target: w.planes[m.Working+plane], first: firstRow - margin, rows: tiles.Size + 2*margin,
				spare: margin - needed, last: needed == 0, prefetch: &blank[0][0],
			})
		}
		apply(m.Step, w.planes)
		if s.deadEdges {
			w.planes[0].killPastEdges(job.Grid, place)
		}
		if populations != nil {
			copies := w.planes[m.Working+m.Shared():]
			for plane := range m.Working {
				*copies[plane] = *w.planes[plane]
			}
			apply(m.Decode, copies)
			w.own.fit(job.Grid, place)
			populations[generation] = w.own.population(copies[0], s.count)
		}
	}
	apply(m.Decode, w.planes)
	for plane, result := range w.planes[:m.Stored] {
		if m.weaver != nil {
			m.weaver.unweave(&result[0][firstRow], tiles.Size)
		}
		result.clip(job.Grid)
		target := s.planeAt(job.Target, from.Other(), plane)
		previous := target
		if job.TargetBlank {
			previous = &blank
		}
		found := result.compare(previous)
		outcome.Live |= found.Live
		outcome.Changed |= found.Changed
		for word := range target {
			copy(target[word][:], result.column(word)[:])
		}
	}
	return outcome
}
