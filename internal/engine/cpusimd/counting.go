package cpusimd

import (
	"gpulife/internal/engine/circuit"
	"gpulife/internal/engine/counting"
	"gpulife/internal/engine/tiles"
	"gpulife/life"
)

// countingStepper steps Larger than Life by one generation. Running sums give
// the cells that live, and a machine's logic does the rest.
type countingStepper struct {
	machineLogic
	sumKernels
	plan  sumPlan
	table *byteSums
	// reach is the rule's range. A row of sums has margin more on each side of the tile, and the next is stride on.
	reach, margin, stride int
	// counted lists each state as many times as its weight.
	counted []int
	phases  []countingPhase
	// originIsOdd is the parity of x+y at each tile's top-left cell.
	originIsOdd int
}

type countingPhase struct{ births, survivals []span }

func newCountingStepper(config life.Config, m circuit.Machine, set instructionSet) *countingStepper {
	rule, bounds := config.Rule.Counting(), config.Universe.Bounds()
	s := &countingStepper{
		machineLogic: newMachineLogic(m, set.gate), sumKernels: set.sums,
		reach: rule.Range, margin: roundUp(rule.Range+2, 8), originIsOdd: int((bounds.X + bounds.Y) & 1),
	}
	s.stride = roundUp(tiles.Size+2*s.margin, 64) + 16
	s.plan = newSumPlan(rule, s.stride)
	s.table = newByteSums(int(s.plan.across))
	for state, weight := range rule.StateWeights {
		for range weight {
			s.counted = append(s.counted, state)
		}
	}
	for _, phase := range counting.Phases(rule) {
		survivals := spansOf(phase.Survivals, s.plan.middle*rule.StateWeights[1])
		s.phases = append(s.phases, countingPhase{spansOf(phase.Births, 0), survivals})
	}
	return s
}

func spansOf(intervals []life.Interval, extra int) (spans []span) {
	for _, i := range intervals {
		if i.First <= i.Last {
			spans = append(spans, span{int32(i.First + extra), int32(i.Last - i.First)})
		}
	}
	return spans
}

func (s *countingStepper) evolve(w *worker, t task) {
	w.needSheets(s.sheets)
	if w.area == nil {
		w.area = newWideArea(s.margin, t.store.planes, s.sumAt(0, tiles.Size+s.reach+1))
	}
	w.area.load(t, s.reach)
	for plane, target := range w.sheets[:t.store.planes] {
		for word, cells := range t.store.planeAt(t.Around[4], t.from, plane) {
			*target.column(word) = cells
		}
	}
	s.encode.apply(w, firstRow, tiles.Size)
	s.findLiving(w.area, w.sheets[0], w.sheets[s.working], s.phases[t.Phase&(len(s.phases)-1)])
	s.step.apply(w, firstRow, tiles.Size)
	s.decode.apply(w, firstRow, tiles.Size)
	if t.populations != nil {
		w.own.fit(t.Grid, locate)
		t.populations[0] = w.own.population(w.sheets[0], t.store.count)
	}
}

// sumAt returns the place of a cell's running sum.
func (s *countingStepper) sumAt(x, y int) int {
	return (y+s.reach+differenceReach)*s.stride + s.margin + x
}

// findLiving marks the cells whose counts let them be born or survive. It decides each
// row as soon as it has the sums, which are then still in the cache.
func (s *countingStepper) findLiving(a *wideArea, alive, lives *sheet, phase countingPhase) {
	*lives = sheet{}
	left, top, right, bottom := a.reached(s.reach)
	if left >= right {
		return
	}
	counts := a.counts[left:right]
	born, survives := a.born[left/64:right/64], a.survives[left/64:right/64]
	for y := top - s.reach; y < top+s.reach; y++ {
		s.sumRow(a, left, right, y)
	}
	for y := top; y < bottom; y++ {
		s.sumRow(a, left, right, y+s.reach)
		for parity, taps := range s.plan.counts {
			s.addTaps(counts, a.sums, s.sumAt(left, y), taps)
			s.within(born, counts, phase.births)
			s.within(survives, counts, phase.survivals)
			cells := ^uint64(0)
			if len(s.plan.counts) > 1 {
				cells = 0x5555555555555555 << ((parity + y + s.originIsOdd) & 1)
			}
			for word := left / 64; word < right/64; word++ {
				own := alive[word][firstRow+y]
				lives[word][firstRow+y] |= (a.born[word]&^own | a.survives[word]&own) & cells
			}
		}
	}
}

// sumRow makes one row of running sums. They start from whatever lies above and
// beside them, which cancels out of every count.
func (s *countingStepper) sumRow(a *wideArea, left, right, y int) {
	at, width := s.sumAt(left-s.margin, y), right-left+2*s.margin
	target := a.sums[at:][:width]
	source := target
	if earlier := s.plan.earlier; len(earlier) == 1 && len(s.counted) > 0 {
		source = a.sums[at+int(earlier[0][0]):]
	} else {
		s.addTaps(target[:roundUp(width, 64)], a.sums, at, earlier)
	}
	for _, state := range s.counted {
		a.selectRow(y, state)
		s.addCells(target, source, a.row, (a.margin+left-s.margin)/8, s.table)
		source = target
	}
}
