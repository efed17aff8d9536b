package run

import (
	"context"
	"errors"

	"github.com/dustin/go-humanize"

	"gpulife/internal/engine/start"
	"gpulife/internal/platform/gpuloss"
	"gpulife/pattern"
)

// restartPoint is the last save, with all that the run needs to go on from it.
type restartPoint struct {
	// file is zero unless it holds the cells with their places and their generation.
	file  start.Stamp
	stats statsMark
}

func (r *runner) noteRestartPoint() {
	r.restart = restartPoint{}
	format, err := pattern.FormatOf(r.Output)
	whole := format == pattern.Snapshot || format == pattern.RLE || format == pattern.Macrocell
	if err == nil && whole && r.Stream == nil {
		r.restart.file = start.StampOf(r.Output)
	}
	if r.stats != nil && r.engine.Generation() != r.first {
		r.restart.stats = r.stats.mark()
	}
}

// releaseStart frees the pattern's memory and file, as far as the run can do without them.
func (r *runner) releaseStart(ctx context.Context) error {
	if r.Backend.Standby == nil {
		return r.Start.Close()
	}
	if format, err := pattern.FormatOf(r.Output); err == nil && format == pattern.Snapshot {
		// A snapshot of any size opens again, so it can stand in for a start that it replaces.
		return r.Start.Shelve(ctx, "")
	}
	return r.Start.Shelve(ctx, r.Output)
}

// goOnWithoutGPU makes the rest of the run on the standby backend, from the last save or else the start.
func (r *runner) goOnWithoutGPU(ctx context.Context, cause error) (err error) {
	if err := gpuloss.Ignore(r.closeEngine()); err != nil {
		return errors.Join(cause, err)
	}
	from, name, mark := r.Start, "the start", statsMark{}
	if saved := r.openRestartPoint(); saved != nil {
		from, mark = saved, r.restart.stats
		name = "generation " + humanize.Comma(*r.saves.kept)
		defer func() { err = errors.Join(err, saved.Close()) }()
	}
	r.Notify(r.Backend.DescribeTakeover(cause, name))
	r.Backend = *r.Backend.Standby
	r.attempt = attempt{}
	if r.stats != nil {
		r.stats.rewind(mark)
	}
	if r.stream != nil {
		r.stream.at = position{}
	}
	if err := r.prepare(ctx, from); err != nil {
		return r.withKept(err)
	}
	return r.complete(ctx)
}

// openRestartPoint returns nil if the run must begin again.
func (r *runner) openRestartPoint() *start.Start {
	// These two answer for every generation since the start.
	if r.Verify || r.UntilStable {
		return nil
	}
	opened, err := r.restart.file.Open()
	if err != nil {
		return nil
	}
	return &start.Start{Config: r.Start.Config, Pattern: opened, Source: r.Output}
}
