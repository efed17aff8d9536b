package progress

import (
	"time"

	"gpulife/internal/cells/ability"
	"gpulife/internal/engine/auto"
	"gpulife/internal/engine/tiles"
	"gpulife/internal/machine"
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

// WithAdvice returns a display that also says when a long job would be faster on
// the CPU engine. It sets the backend's Made, to learn which engine does the job.
func WithAdvice(display Display, b *machine.Backend, rule life.Rule, notify func(string)) Display {
	if !b.SlowerThanCPU(rule) {
		return display
	}
	a := &adviser{notify: notify, began: time.Now()}
	b.Made = a.watch
	return func(unit string, total int64) Bar { return advisingBar{display(unit, total), a} }
}

func (a *adviser) watch(engine life.Engine) {
	if a.engine == nil {
		a.engine = engine
	}
}

// isDue leaves alone a job whose time goes on something else, such as HashLife or drawing.
func (a *adviser) isDue(elapsed time.Duration) bool {
	if a.said {
		return false
	}
	if chooser, ok := ability.Find[auto.Chooser](a.engine); ok && chooser.Place() != auto.OnShader {
		return false
	}
	stepping := elapsed
	if metered, ok := ability.Find[tiles.Metered](a.engine); ok {
		stepping = metered.Usage().Busy
	}
	return stepping >= max(longStepping, elapsed/3)
}

type advisingBar struct {
	Bar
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
