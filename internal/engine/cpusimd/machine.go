package cpusimd

import (
	"slices"

	"gpulife/internal/engine/circuit"
	"gpulife/internal/engine/tiles"
	"gpulife/life"
)

// machineStepper runs a circuit.Machine, with a sheet for each plane. A two-state
// rule is the machine with one plane and no gates.
type machineStepper struct {
	machineLogic
	// phases has, for each phase, a kernel for each plane that neighbours see.
	phases [][]sweepKernel
	// weaver is set if the kernels step woven sheets.
	weaver *weaver
	// occupied keeps the working planes, and its last output is the cells that are not empty.
	occupied sheetLogic
}

func newMachineStepper(m circuit.Machine, set instructionSet) (_ *machineStepper, longestPass int) {
	s := &machineStepper{machineLogic: newMachineLogic(m, set.gate), weaver: set.weaver}
	longestPass = halo
	kernelFor := set.kernelFor
	// A rule's phases are Life-like if and only if it is.
	if !m.Live.Totalistic() || slices.ContainsFunc(m.Others, func(r life.Rule) bool { return !r.Totalistic() }) {
		// Where a generation costs more than copying a tile, shorter passes are
		// faster, since they step fewer rows of halo.
		longestPass = halo / 2
		if s.weaver != nil {
			s.weaver, kernelFor = nil, set.anyRuleKernel
		}
	}
	for _, live := range circuit.Phases(m.Live) {
		kernels := []sweepKernel{kernelFor(live)}
		for _, other := range m.Others {
			kernels = append(kernels, kernelFor(other))
		}
		s.phases = append(s.phases, kernels)
	}
	occupied := circuit.Logic{Inputs: m.Working, Gates: m.Decode.Gates}
	for plane := range m.Working {
		occupied.Outputs = append(occupied.Outputs, circuit.Signal(plane))
	}
	occupied.Outputs = append(occupied.Outputs, m.Decode.Outputs[0])
	s.occupied = newSheetLogic(occupied, set.gate)
	s.sheets = max(s.sheets, s.occupied.sheets)
	return s, longestPass
}

func (m *machineStepper) forThread() (stepper, int) { return m, m.sheets }

func (m *machineStepper) evolve(w *worker, t *task) {
	t.load(w.sheets)
	margin := wholeVectors(t.Generations)
	place := locate
	if m.weaver != nil {
		for _, plane := range w.sheets[:t.store.planes] {
			m.weaver.weave(&plane[0][firstRow-margin], tiles.Size+2*margin)
		}
		place = wovenPlace
	}
	m.encode.apply(w.sheets, firstRow-margin, tiles.Size+2*margin)
	m.run(w, t, place)
	m.decode.apply(w.sheets, firstRow, tiles.Size)
	if m.weaver != nil {
		for _, plane := range w.sheets[:t.store.planes] {
			m.weaver.unweave(&plane[0][firstRow], tiles.Size)
		}
	}
}

// run steps the working planes through the pass.
func (m *machineStepper) run(w *worker, t *task, place func(x int32) (column int, bit int32)) {
	s := t.store
	// Each generation fetches a column that this thread will soon need.
	soon := [...]*tileCells{
		s.cellsAt(t.Target, t.from.Other()),
		s.cellsAt(t.next.Around[4], t.from), s.cellsAt(t.next.Around[5], t.from), s.cellsAt(t.next.Around[7], t.from),
	}
	for generation := range t.Generations {
		var rows sweep
		rows.setRows(t.Generations - 1 - generation)
		rows.prefetch = &soon[generation/tiles.RowWords%len(soon)][generation%tiles.RowWords][0]
		for plane, kernel := range m.phases[(t.Phase+generation)&(len(m.phases)-1)] {
			rows.source, rows.target = w.sheets[plane], w.sheets[m.working+plane]
			kernel(w, rows)
		}
		m.step.apply(w.sheets, rows.first, rows.rows)
		if s.deadEdges {
			w.sheets[0].killPastEdges(t.Grid, place)
		}
		if t.populations != nil {
			m.occupied.compute(w.sheets, firstRow, tiles.Size)
			w.own.fit(t.Grid, place)
			t.populations[generation] = w.own.population(w.sheets[m.occupied.outputs[m.working]], s.count)
		}
	}
}
