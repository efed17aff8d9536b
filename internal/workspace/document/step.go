package document

import (
	"context"
	"errors"
	"time"

	"gpulife/internal/analysis/period"
	"gpulife/internal/platform/gpuloss"
)

// EndRun makes the next generations an undo step of their own.
func (d *Document) EndRun() { d.runJoins, d.runEnded = false, true }

// JustEdited reports whether no generation has passed since the last edit.
func (d *Document) JustEdited() bool { return !d.present().isRun }

// SetRunning says whether generations pass by themselves. Undoing an edit made
// while they do also undoes the generations since; otherwise those are an undo
// step of their own.
func (d *Document) SetRunning(running bool) {
	d.running = running
	d.runJoins = d.runJoins && running
}

// Step advances as life.Engine does, and records however far it got.
func (d *Document) Step(ctx context.Context, generations int64) error {
	if d.detour.left > 0 && generations > 0 {
		d.furthest() // while the run that went further still lies ahead
		d.branch()
	}
	for generations > lastRunTick-d.now {
		room := max(lastRunTick-d.now, 0)
		if err := d.stepAndRecord(ctx, room); err != nil {
			return err
		}
		generations -= room
		if err := d.freeTicks(); err != nil {
			return err
		}
	}
	return d.stepAndRecord(ctx, generations)
}

// freeTicks forgets the oldest history, and numbers the rest from zero.
func (d *Document) freeTicks() error {
	if d.basesUpTo(d.now) == 1 {
		if err := d.checkpoint(); err != nil {
			return err
		}
	}
	if d.basesUpTo(d.now) == 1 {
		return errors.New("history cannot count any more generations; save the cells and open them to go on")
	}
	d.dropOldest()
	d.renumber()
	return nil
}

func (d *Document) stepAndRecord(ctx context.Context, generations int64) error {
	from := d.engine.Generation()
	done, err := d.stepWithinReach(ctx, generations)
	if done == 0 {
		return err
	}
	d.truncate()
	last := d.present()
	if last.isRun && !d.runEnded && d.rewoundInfo == nil && (d.runJoins || !last.joined) {
		last.end += done
		d.now += done
	} else {
		d.push(entry{isRun: true, joined: d.runJoins, generation: from, ancestry: d.inheritance()}, done)
	}
	d.rewoundInfo = nil
	d.runEnded = false
	defer d.limitEntries(d.options.Budget)
	if errors.Is(err, gpuloss.ErrLost) {
		return err
	}
	return errors.Join(err, d.checkpointIfDue(1))
}

// SkipPeriods lets steps leave out whole periods, once the cells are seen to repeat.
// Call stop before any other change to them.
func (d *Document) SkipPeriods() (stop func()) {
	d.skipper = period.NewSkipper(d.engine, d.CopyLimit())
	return func() { d.skipper = nil }
}

func (d *Document) timedStep(ctx context.Context, generations int64) (done int64, err error) {
	from := d.engine.Generation()
	began := time.Now()
	if d.skipper != nil {
		err = d.skipper.Step(ctx, generations)
	} else {
		err = d.engine.Step(ctx, generations)
	}
	d.work += time.Since(began)
	return d.engine.Generation() - from, err
}
