package run

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"gpulife/internal/cells/ability"
	"gpulife/internal/platform/atomicfile"
	"gpulife/internal/platform/gpuloss"
	"gpulife/internal/platform/printable"
	"gpulife/pattern"
)

// soonestRetry is the wait after a failed checkpoint, unless they come more often.
const soonestRetry = time.Minute

// saves is what a run has saved in its output, and when it next will.
type saves struct {
	// kept is the generation in the output, or nil if the run has saved none.
	kept *int64
	// tried is the generation of the last checkpoint, saved or not.
	tried   int64
	due     time.Time
	failing bool
}

// checkpoint saves if it is time to. The interval counts from the end of the
// last save, so that the run still advances when the disk is slow.
func (r *runner) checkpoint(ctx context.Context) error {
	generation := r.engine.Generation()
	if r.CheckpointEvery <= 0 || time.Now().Before(r.saves.due) || generation == r.saves.tried || generation == r.last {
		return nil
	}
	if r.behindSave() {
		return nil
	}
	if err := r.catchUp(ctx); err != nil {
		return err
	}
	began := time.Now()
	// A copy of each failed checkpoint would fill the disk.
	err := atomicfile.DiscardKept(r.save(ctx))
	if errors.Is(err, context.Canceled) || errors.Is(err, gpuloss.ErrLost) {
		return err
	}
	wait := r.CheckpointEvery
	if err != nil {
		// Saves that are slow to fail must not take most of the run's time.
		wait = min(wait, max(soonestRetry, 10*time.Since(began)))
	}
	switch failing := err != nil; {
	case failing && !r.saves.failing:
		r.Notify(fmt.Sprintf("warning: a checkpoint failed; the run goes on, and will try again: %v", err))
	case !failing && r.saves.failing:
		r.Notify("checkpoints work again: " + r.describeKept())
	}
	r.saves.tried = generation
	r.saves.due = time.Now().Add(wait)
	r.saves.failing = err != nil
	return nil
}

// behindSave reports whether a run that has begun again is still short of the generation in its output.
func (r *runner) behindSave() bool {
	return r.saves.kept != nil && r.engine.Generation() < *r.saves.kept
}

// save writes the output.
func (r *runner) save(ctx context.Context) error {
	var err error
	if r.Stream == nil {
		err = r.saveAs(ctx, r.Output)
	} else if err = r.send(ctx); err != nil {
		err = fmt.Errorf("cannot write the cells to standard output: %w", err)
	}
	if err == nil {
		r.saves.kept = new(r.engine.Generation())
		r.noteRestartPoint()
	}
	return err
}

func (r *runner) send(ctx context.Context) error {
	if err := pattern.Write(ctx, r.stream, pattern.RLE, r.engine, r.header()); err != nil {
		return err
	}
	return r.stream.checkEnd()
}

func (r *runner) header() pattern.Header { return pattern.HeaderOf(r.engine, r.Info) }

// saver is an engine that can save itself faster than its cells can be read.
type saver interface {
	Save(ctx context.Context, path string, info pattern.Info) error
}

func (r *runner) saveAs(ctx context.Context, path string) error {
	if direct, ok := ability.Find[saver](r.engine); ok {
		return direct.Save(ctx, path, r.Info)
	}
	return pattern.Save(ctx, path, r.engine, r.header())
}

func (r *runner) describeKept() string {
	name := printable.Line(r.Output)
	if r.saves.kept == nil {
		return "nothing was saved, and " + name + " is untouched"
	}
	return fmt.Sprintf("%s holds generation %s", name, humanize.Comma(*r.saves.kept))
}

// withKept adds what is left of a run that cannot go on.
func (r *runner) withKept(err error) error {
	if r.Output == "" || r.Stream != nil {
		return err
	}
	return fmt.Errorf("%w\n%s", err, r.describeKept())
}
