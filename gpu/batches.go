package gpu

import (
	"time"

	"gpulife/internal/engine/tiles"
	"gpulife/internal/platform/clock"
	"gpulife/internal/platform/opengl"
)

const (
	totalBytes = 8
	mostTotals = 16 * tiles.MostBatchPasses
)

// batches is the work that the device's schedule has under way.
type batches struct {
	list            [2]batch
	sent, collected int
	// counts and sums are the device's as last read. It only adds to them, so they never need clearing.
	counts [2]uint32
	sums   []int64

	totals []int64
	states []tiles.State
}

// batch is some slices and the way to their report.
type batch struct {
	// Since no later work touches these copies, reading them does not wait for the batch that follows.
	statesCopy, totalsCopy readBack
	timer                  opengl.Timer
	done                   opengl.Fence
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
		b.list[i].totalsCopy.copied.Free()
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
	b.states = 2 * slots
	b.statesCopy.start(&s.device.ledger, &d.states, b.states*stateBytes)
	if b.totals > 0 {
		b.totalsCopy.start(&s.device.ledger, &d.totals, b.totals*totalBytes)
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
	report, err := all.fetchReport(&s.device.scratch, b)
	if err != nil {
		return tiles.Report{}, err
	}
	// A software driver has done the work by the time that it was sent.
	if s.RunsAhead() {
		b.took = b.timer.Elapsed()
	}
	s.usage.Busy += max(b.took-b.compiling, 0)
	s.schedule.awake = s.schedule.slots * (b.slots - report.Sleepers) / max(b.slots, 1)
	return report, nil
}

func (all *batches) fetchReport(s *scratch, b *batch) (tiles.Report, error) {
	all.states = all.states[:0]
	all.totals = all.totals[:0]
	err := fetchMore(s, &b.statesCopy, &all.states, b.states)
	if err == nil && b.totals > 0 {
		err = fetchMore(s, &b.totalsCopy, &all.totals, b.totals)
	}
	for i, sum := range all.totals {
		all.totals[i] -= all.sums[i]
		all.sums[i] = sum
	}
	before := all.counts
	all.counts = b.statesCopy.want.counts
	sleepers, resting := all.counts[0]-before[0], all.counts[1]-before[1]
	return tiles.Report{Sleepers: int(sleepers), Resting: int(resting), Totals: all.totals, States: all.states}, err
}
