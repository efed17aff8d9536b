package cpusimd

import (
	"math"
	"slices"

	"gpulife/internal/engine/circuit"
	"gpulife/internal/engine/counting"
	"gpulife/internal/engine/tiles"
	"gpulife/life"
)

// bandRows are counted together, since a call costs about as much as a row.
const bandRows = 16

// countingStepper steps Larger than Life by one generation. Running sums give
// the cells that live, and a machine's logic does the rest.
type countingStepper[N number] struct {
	*countingPlan
	sumKernels[N]
	table *byteSums[N]

	area *wideArea
	sums []N
	// counts is for one band, and born and survives are what those allow.
	counts         []N
	born, survives [bandRows * tiles.RowWords]uint64
}

// countingPlan is what does not depend on the size of the numbers.
type countingPlan struct {
	machineLogic
	plan sumPlan
	// reach is the rule's range. A row of sums has margin more on each side of the tile, and the next is stride on.
	reach, margin, stride int
	// counted lists each state as many times as its weight.
	counted []int
	phases  []countingPhase
	// originIsOdd is the parity of x+y at each tile's top-left cell.
	originIsOdd int
}

type countingPhase struct{ births, survivals []span }

func newCountingStepper(config life.Config, m circuit.Machine, set instructionSet) stepper {
	rule, bounds := config.Rule.Counting(), config.Universe.Bounds()
	p := &countingPlan{
		machineLogic: newMachineLogic(m, set.gate),
		reach:        rule.Range, margin: roundUp(rule.Range+2, 8),
		originIsOdd: config.Universe.Parity(bounds.X, bounds.Y),
	}
	p.stride = roundUp(tiles.Size+2*p.margin, 32) + 32
	p.plan = newSumPlan(rule, p.stride)
	for state, weight := range rule.StateWeights {
		p.counted = append(p.counted, slices.Repeat([]int{state}, weight)...)
	}
	largest := p.plan.largest * slices.Max(rule.StateWeights)
	for _, phase := range counting.Phases(rule) {
		survivals := spansOf(phase.Survivals, p.plan.middle*rule.StateWeights[1], largest)
		p.phases = append(p.phases, countingPhase{spansOf(phase.Births, 0, largest), survivals})
	}
	if largest <= math.MaxInt16 {
		return &countingStepper[int16]{countingPlan: p, sumKernels: set.sums16}
	}
	return &countingStepper[int32]{countingPlan: p, sumKernels: set.sums32}
}

// spansOf raises some intervals, and cuts them off at the largest size of a count.
func spansOf(intervals []life.Interval, raise, largest int) (spans []span) {
	for _, i := range intervals {
		if first, last := max(i.First+raise, -largest), min(i.Last+raise, largest); first <= last {
			spans = append(spans, span{int32(first), int32(last - first)})
		}
	}
	return spans
}

func (s *countingStepper[N]) forThread() (stepper, int) {
	own := *s
	own.table = newByteSums[N](int(s.plan.across))
	own.area = newWideArea(s.margin, s.working)
	own.sums = make([]N, s.sumAt(tapsTogether, tiles.Size+s.reach+1))
	own.counts = make([]N, bandRows*tiles.Size)
	return &own, s.sheets
}

func (s *countingStepper[N]) evolve(w *worker, t *task) {
	s.area.load(t, s.reach)
	for plane, target := range w.sheets[:t.store.planes] {
		for word, cells := range t.store.planeAt(t.Around[4], t.from, plane) {
			*target.column(word) = cells
		}
	}
	s.encode.apply(w.sheets, firstRow, tiles.Size)
	s.findLiving(w.sheets[0], w.sheets[s.working], s.phases[t.Phase&(len(s.phases)-1)])
	s.step.apply(w.sheets, firstRow, tiles.Size)
	s.decode.apply(w.sheets, firstRow, tiles.Size)
	if t.populations != nil {
		w.own.fit(t.Grid, locate)
		t.populations[0] = w.own.population(w.sheets[0], t.store.count)
	}
}

// sumAt returns the place of a cell's running sum.
func (s *countingStepper[N]) sumAt(x, y int) int {
	return (y+s.reach+differenceReach)*s.stride + s.margin + x
}

// findLiving marks the cells whose counts let them be born or survive. It decides each
// band as soon as it has the sums, which are then still in the cache.
func (s *countingStepper[N]) findLiving(alive, lives *sheet, phase countingPhase) {
	*lives = sheet{}
	left, top, right, bottom := s.area.reached(s.reach)
	if left >= right {
		return
	}
	for y := top - s.reach; y < top+s.reach; y += bandRows {
		s.sumBand(left, right, y, min(y+bandRows, top+s.reach))
	}
	for y := top; y < bottom; y += bandRows {
		end := min(y+bandRows, bottom)
		s.sumBand(left, right, y+s.reach, end+s.reach)
		for parity := range s.plan.counts {
			s.countBand(left, right, y, end, parity, phase)
			s.decideBand(alive, lives, left, right, y, end, parity)
		}
	}
}

// sumBand makes rows of running sums. They start from whatever lies above and
// beside them, which cancels out of every count.
func (s *countingStepper[N]) sumBand(left, right, top, bottom int) {
	selected := s.area.selectRows(top, bottom, s.counted)
	at, width := s.sumAt(left-s.margin, top), right-left+2*s.margin
	firstByte, rowBytes := (s.area.margin+left-s.margin)/8, s.area.side()/8
	earlier := s.plan.earlier
	for range bottom - top {
		target := s.sums[at : at+width]
		source := target
		if len(earlier) == 1 && len(s.counted) > 0 {
			source = s.sums[at+int(earlier[0][0]):]
		} else {
			s.addTaps(target, s.sums, at, earlier)
		}
		for range s.counted {
			s.addCells(target, source, selected, firstByte, s.table)
			source = target
			firstByte += rowBytes
		}
		at += s.stride
	}
}

// countBand fills born and survives, row after row, as if every cell's x+y had the parity.
func (s *countingStepper[N]) countBand(left, right, top, bottom, parity int, phase countingPhase) {
	width, taps, at := right-left, s.plan.counts[parity], s.sumAt(left, top)
	counts := s.counts[:width*(bottom-top)]
	for start := 0; start < len(counts); start += width {
		s.addTaps(counts[start:start+width], s.sums, at, taps)
		at += s.stride
	}
	clear(s.born[:])
	clear(s.survives[:])
	s.within(s.born[:len(counts)/64], counts, phase.births)
	s.within(s.survives[:len(counts)/64], counts, phase.survivals)
}

// decideBand marks the cells that live, among those whose x+y has the parity.
func (s *countingStepper[N]) decideBand(alive, lives *sheet, left, right, top, bottom, parity int) {
	first, flip := ^uint64(0), uint64(0)
	if len(s.plan.counts) > 1 {
		first, flip = 0x5555555555555555<<((parity+top+s.originIsOdd)&1), ^uint64(0)
	}
	words := (right - left) / 64
	for word := range words {
		cells, at := first, word
		own := alive.column(left/64 + word)[top:bottom]
		next := lives.column(left/64 + word)[top:bottom]
		for y := range own {
			next[y] |= (s.born[at]&^own[y] | s.survives[at]&own[y]) & cells
			cells ^= flip
			at += words
		}
	}
}
