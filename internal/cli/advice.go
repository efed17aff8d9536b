package cli

import (
	"time"

	"github.com/spf13/cobra"

	"gpulife/internal/backends"
	"gpulife/internal/cells/ability"
	"gpulife/internal/engine/auto"
	"gpulife/internal/engine/tiles"
	"gpulife/internal/headless/progress"
	"gpulife/life"
)

// longStepping is how long a software driver steps before the CPU engine is suggested.
const longStepping = 3 * time.Second

const cpuAdvice = "the shader is running on a software driver; --engine cpu is faster"

// adviser says once that a job would be faster on the CPU engine.
type adviser struct {
	notify func(string)
	began  time.Time
	// engine is the job's first, and nil for a search.
	engine life.Engine
	said   bool
}

// progressFor is progressOn for a job on a backend, which it may watch in order to give advice.
func (f *engineFlags) progressFor(
	command *cobra.Command, b *backends.Backend, rule life.Rule, asJSON bool,
) progress.Display {
	display := progressOn(command)
	if asJSON || f.engine.given || f.kernel.given || f.device.given || f.underTest || !b.SlowerThanCPU(rule) {
		return display
	}
	a := &adviser{notify: notifier(command), began: time.Now()}
	b.Made = a.watch
	return func(unit string, total int64) progress.Bar { return advisingBar{display(unit, total), a} }
}

func (a *adviser) watch(engine life.Engine) {
	if a.engine == nil {
		a.engine = engine
	}
}

// isDue leaves alone a job whose time goes on something else, such as HashLife or drawing.
func (a *adviser) isDue(elapsed time.Duration) bool {
	if chooser, ok := ability.Find[auto.Chooser](a.engine); a.said || ok && chooser.OnHash() {
		return false
	}
	stepping := elapsed
	if metered, ok := ability.Find[tiles.Metered](a.engine); ok {
		stepping = metered.Usage().Busy
	}
	return stepping >= max(longStepping, elapsed/3)
}

type advisingBar struct {
	progress.Bar
	*adviser
}

func (b advisingBar) Set(done int64) {
	if b.isDue(time.Since(b.began)) {
		b.said = true
		b.Clear()
		b.notify(cpuAdvice)
	}
	b.Bar.Set(done)
}
