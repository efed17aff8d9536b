package cpusimd

import (
	"sync/atomic"

	"gpulife/internal/engine/tiles"
)

// stepper runs one kind of rule.
type stepper interface {
	// forThread returns a stepper with working space of its own, and how many sheets it needs.
	forThread() (own stepper, sheets int)
	// evolve leaves the tile's planes in the worker's first sheets, as they are at the end of the pass.
	evolve(w *worker, t *task)
}

// task is one job of a pass.
type task struct {
	tiles.Pass
	*tiles.Job
	store *store
	from  tiles.Side
	// next is the job that this thread is likely to do after it.
	next *tiles.Job
	// populations gets the count after each generation, unless it is nil.
	populations []int32
}

// worker is one thread's working space.
type worker struct {
	stepper stepper
	sheets  []*sheet
	signals signals
	own     ownCells
	task    task
	// running says that a goroutine has this worker.
	running atomic.Bool
}

// prepare waits for the first step, since many engines only hold cells.
func (w *worker) prepare(shared stepper) {
	if w.stepper != nil {
		return
	}
	own, count := shared.forThread()
	w.stepper = own
	// Sheets are allocated alone, which aligns them to cache lines.
	all := make([]sheet, count)
	for i := range all {
		w.sheets = append(w.sheets, &all[i])
	}
}

func (s *store) Step(pass tiles.Pass, from tiles.Side, jobs []tiles.Job, results tiles.Results) error {
	s.pool.each(len(jobs), func(w *worker, first, end int) {
		w.prepare(s.stepper)
		t := &w.task
		for i := first; i < end; i++ {
			*t = task{Pass: pass, Job: &jobs[i], store: s, from: from, next: &jobs[min(i+1, len(jobs)-1)]}
			if results.Populations != nil {
				t.populations = results.Populations[i*s.longestPass:][:s.longestPass]
			}
			w.stepper.evolve(w, t)
			outcome := t.save(w.sheets[:s.planes], results.Outcomes != nil)
			if results.Outcomes != nil {
				results.Outcomes[i] = outcome
			}
		}
	})
	return nil
}

// load copies in each plane of the tile, with the halo that the pass needs.
func (t *task) load(sheets []*sheet) {
	for plane, target := range sheets[:t.store.planes] {
		var around [9]*tileCells
		for i, slot := range t.Around {
			around[i] = t.store.planeAt(slot, t.from, plane)
		}
		target.gather(&around, t.Generations)
		for _, patch := range t.Patches {
			target.addPatch(patch, t.store.planeAt(patch.From, t.from, plane))
		}
	}
}

// save writes the tile's other side.
func (t *task) save(sheets []*sheet, compare bool) (outcome tiles.Outcome) {
	for plane, result := range sheets {
		result.clip(t.Grid)
		target := t.store.planeAt(t.Target, t.from.Other(), plane)
		if compare {
			previous := target
			if t.TargetBlank {
				previous = &blank
			}
			found := result.compare(previous, t.store.border)
			outcome.Live |= found.Live
			outcome.Changed |= found.Changed
		}
		for word := range target {
			copy(target[word][:], result.column(word)[:])
		}
	}
	return outcome
}

// setRows picks those that can still affect the tile, with some generations left after this one.
func (s *sweep) setRows(left int) {
	margin := wholeVectors(left)
	s.first, s.rows, s.spare, s.last = firstRow-margin, tiles.Size+2*margin, margin-left, left == 0
}

func wholeVectors(rows int) int { return roundUp(rows, vectorRows) }

// roundUp takes a power of two.
func roundUp(n, multiple int) int { return (n + multiple - 1) &^ (multiple - 1) }
