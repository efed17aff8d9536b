package gpu

import (
	"slices"
	"time"

	"gpulife/internal/engine/tiles"
	"gpulife/internal/platform/clock"
	"gpulife/internal/platform/opengl"
)

// A report is two counts in one word, and then the totals.
const (
	reportWordBytes = 8
	mostTotals      = 16 * tiles.MostBatchPasses
)

// batches is the work that the device's schedule has under way.
type batches struct {
	list            [2]batch
	sent, collected int
	// sums is the device's report as last read. The device only adds to it, so it never needs clearing.
	sums []int64

	words  []int64
	states []tiles.State
}

// batch is some slices and the way to their report.
type batch struct {
	// Since no later work touches these copies, reading them does not wait for the batch that follows.
	report, statesCopy readBack
	timer              opengl.Timer
	done               opengl.Fence
	batchRecord
}

// batchRecord is what the host knows of a batch.
type batchRecord struct {
	open                  bool
	slots, totals, states int

	began     time.Time
	took      time.Duration
	compiling time.Duration
}

func (b *batches) free() {
	for i := range b.list {
		b.list[i].report.copied.Free()
		b.list[i].statesCopy.copied.Free()
		b.list[i].timer.Free()
		b.list[i].done.Free()
	}
}

// openBatch returns the batch that is being sent, and starts one if there is none.
func (s *store) openBatch() *batch {
	b := &s.schedule.batches.list[s.schedule.batches.sent%2]
	if b.open {
		return b
	}
	b.batchRecord = batchRecord{open: true, began: clock.Now(), compiling: s.usage.Compiling}
	if s.RunsAhead() {
		b.timer.Start()
	}
	return b
}

func (s *store) EndBatch(slots int) {
	d := &s.schedule
	b := s.openBatch()
	if s.RunsAhead() {
		b.timer.Stop()
	}
	endStages()
	b.report.start(&s.device.ledger, &d.report, reportWordBytes*(1+b.totals))
	b.states = 2 * slots
	if b.states > 0 {
		b.statesCopy.start(&s.device.ledger, &d.states, b.states*stateBytes)
	}
	b.done = opengl.NewFence()
	b.open = false
	d.bound = false
	b.took = clock.Since(b.began)
	b.compiling = s.usage.Compiling - b.compiling
	d.batches.sent++
}

func (s *store) Collect() (tiles.Report, error) {
	all := &s.schedule.batches
	b := &all.list[all.collected%2]
	all.collected++
	if err := b.done.Wait(); err != nil {
		return tiles.Report{}, err
	}
	all.words = slices.Grow(all.words[:0], 1+b.totals)[:1+b.totals]
	if err := fetch(&s.device.scratch, &b.report, all.words); err != nil {
		return tiles.Report{}, err
	}
	all.states = slices.Grow(all.states[:0], b.states)[:b.states]
	if b.states > 0 {
		if err := fetch(&s.device.scratch, &b.statesCopy, all.states); err != nil {
			return tiles.Report{}, err
		}
	}
	report := all.growthOfReport()
	// A software driver has done the work by the time that it was sent.
	if s.RunsAhead() {
		b.took = b.timer.Elapsed()
	}
	s.usage.Busy += max(b.took-b.compiling, 0)
	s.schedule.awake = s.schedule.slots * (b.slots - report.Sleepers) / max(b.slots, 1)
	return report, nil
}

// growthOfReport takes the words just read as the new sums.
func (b *batches) growthOfReport() tiles.Report {
	now, before := b.words[0], b.sums[0]
	for i, sum := range b.words {
		b.words[i] -= b.sums[i]
		b.sums[i] = sum
	}
	// Each count wraps round by itself.
	sleepers := uint32(now) - uint32(before)
	resting := uint32(now>>32) - uint32(before>>32)
	return tiles.Report{Sleepers: int(sleepers), Resting: int(resting), Totals: b.words[1:], States: b.states}
}
