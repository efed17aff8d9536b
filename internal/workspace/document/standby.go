package document

import (
	"context"
	"errors"
	"fmt"

	"gpulife/internal/platform/gpuloss"
	"gpulife/pattern"
)

// Mark is a moment that Rebuild can return to, as if nothing had been done since.
type Mark struct {
	tick        int64
	stroke      stroke
	nextRun     runState
	rewoundInfo *pattern.Info
	left        int64
}

// Mark returns the present.
func (d *Document) Mark() Mark {
	return Mark{d.now, d.stroke, d.nextRun, d.rewoundInfo, d.detour.left}
}

// Loss is why the document gave up its GPU, or nil if it has not.
func (d *Document) Loss() error { return d.loss }

// GiveUpGPU changes to Options.Standby if the cause is a lost GPU, and reports whether
// it did. The document then has no cells until Rebuild.
func (d *Document) GiveUpGPU(cause error) bool {
	if !errors.Is(cause, gpuloss.ErrLost) || d.options.Standby == nil || d.loss != nil {
		return false
	}
	d.loss = cause
	d.options.NewEngine = d.options.Standby
	d.intact = false
	_ = d.closeEngine() // it can only repeat the cause
	return true
}

// Rebuild makes the cells of a mark again, from history. No base is in doubt, since a GPU
// checks its cells before they are copied. If the context ends, it stops at an earlier point.
func (d *Document) Rebuild(ctx context.Context, to Mark) error {
	skipping := d.skipper != nil
	d.changes++
	// Unlike other replays it keeps to the budget: these cells have fitted only on the GPU.
	err := d.replayTo(ctx, max(to.tick, d.firstTick()))
	stoppedByUser := d.intact && stopped(ctx, err) && d.lifetime.Err() == nil
	if err != nil && !stoppedByUser {
		// An earlier point must not pass for the present, and replace the recovery file.
		d.intact = false
		return fmt.Errorf("the CPU engine cannot take over: %w", err)
	}
	d.detour = detour{left: to.left}
	d.updateDetour()
	if err == nil {
		d.stroke, d.nextRun, d.rewoundInfo = to.stroke, to.nextRun, to.rewoundInfo
	}
	if skipping {
		d.SkipPeriods()
	}
	return err
}
