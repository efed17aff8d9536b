package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"gpulife/life"
)

const (
	// Slices longer than longestSlice would make the bar jerky.
	shortestSlice, longestSlice = 10 * time.Millisecond, 250 * time.Millisecond
	// quietStart spares short runs a flash of progress bar.
	quietStart   = 500 * time.Millisecond
	unknownTotal = -1
)

// pacer cuts a long step into slices of time, with something to do between them.
type pacer struct {
	// slice is zero for the longest.
	slice   time.Duration
	between func() error
}

func (p pacer) stepTo(ctx context.Context, engine life.Engine, generation int64) error {
	for engine.Generation() < generation {
		slice, cancel := context.WithTimeout(ctx, min(max(cmp.Or(p.slice, longestSlice), shortestSlice), longestSlice))
		err := engine.Step(slice, generation-engine.Generation())
		cancel()
		if err != nil && !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		if err := p.between(); err != nil {
			return err
		}
	}
	return nil
}

// progress is a bar on standard error, if that is a terminal. Failing to draw
// it is no reason to stop the work, so its errors are dropped.
type progress struct {
	bar   *progressbar.ProgressBar
	began time.Time
}

func newProgress(command *cobra.Command, unit string, total int64) progress {
	terminal, ok := command.ErrOrStderr().(*os.File)
	if !ok || total == 0 || !term.IsTerminal(int(terminal.Fd())) {
		return progress{}
	}
	return progress{progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(terminal), progressbar.OptionSetWidth(20), progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionShowCount(), progressbar.OptionShowIts(), progressbar.OptionSetItsString(unit),
		progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionClearOnFinish(),
	), time.Now()}
}

func (p progress) set(done int64) {
	if p.bar != nil && time.Since(p.began) > quietStart {
		_ = p.bar.Set64(done)
	}
}

func (p progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

// stepWithProgress makes one step, however long, under a bar.
func stepWithProgress(command *cobra.Command, engine life.Engine, generations int64) error {
	first := engine.Generation()
	last, err := generationAfter(first, generations)
	if err != nil {
		return err
	}
	bar := newProgress(command, "gen", generations)
	defer bar.clear()
	return pacer{between: func() error {
		bar.set(engine.Generation() - first)
		return nil
	}}.stepTo(command.Context(), engine, last)
}
