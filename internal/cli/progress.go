package cli

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"gpulife/internal/headless/progress"
	"gpulife/internal/machine"
	"gpulife/internal/platform/stall"
	"gpulife/life"
)

// quietStart spares short runs a flash of progress bar.
const quietStart = 500 * time.Millisecond

// progressOn shows bars on standard error, if that is a terminal.
func progressOn(command *cobra.Command) progress.Display {
	terminal, ok := command.ErrOrStderr().(*stall.Writer)
	if !ok || !term.IsTerminal(int(os.Stderr.Fd())) {
		return progress.Hidden
	}
	return func(unit string, total int64) progress.Bar {
		if total == 0 {
			return progress.Hidden(unit, total)
		}
		return newTerminalBar(terminal, unit, total)
	}
}

// progressFor is progressOn with advice, unless the user has chosen the engine or a script reads the result.
func (f *engineFlags) progressFor(
	command *cobra.Command, b *machine.Backend, rule life.Rule, asJSON bool,
) progress.Display {
	display := progressOn(command)
	hasChosen := f.engine.given || f.kernel.given || f.device.given || f.underTest
	if asJSON || hasChosen {
		return display
	}
	return progress.WithAdvice(display, b, rule, notifier(command))
}

// terminalBar drops its errors, as failing to draw is no reason to stop the work.
type terminalBar struct {
	bar   *progressbar.ProgressBar
	began time.Time
}

func newTerminalBar(terminal io.Writer, unit string, total int64) terminalBar {
	bar := progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(terminal), progressbar.OptionSetWidth(20),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionShowCount(), progressbar.OptionShowIts(), progressbar.OptionSetItsString(unit),
		progressbar.OptionClearOnFinish(),
	)
	// Otherwise its clock starts at the first Set, and the work before that seems to have taken no time.
	bar.StartWithoutRender()
	return terminalBar{bar, time.Now()}
}

func (t terminalBar) Set(done int64) {
	if time.Since(t.began) > quietStart {
		_ = t.bar.Set64(done)
	}
}

func (t terminalBar) Clear() { _ = t.bar.Clear() }
