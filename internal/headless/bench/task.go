package bench

import (
	"context"
	"slices"

	"gpulife/internal/engine/start"
	"gpulife/internal/headless/verify"
	"gpulife/life"
	"gpulife/pattern"
)

// soup is the same in every benchmark, so that results can be compared.
var soup = life.Soup{Seed: 1, Density: 0.5}

// The edges of a soup, as the command line names them.
const (
	Torus    = "torus"
	Infinite = "infinite"
)

// Pattern is an open pattern, and what rows call it.
type Pattern struct {
	Name  string
	Cells *pattern.Pattern
}

// Task is a square of soup to step, or else a pattern.
type Task struct {
	Rule life.Rule
	Side int64
	// Unbounded puts the soup on the plane rather than on a torus.
	Unbounded bool
	// Pattern takes the place of the soup. It runs in its own universe, and its
	// settled tiles may sleep.
	Pattern     *Pattern
	Generations int64
}

func (t Task) config() life.Config {
	if t.Pattern != nil {
		return life.Config{Rule: t.Rule, Universe: t.Pattern.Cells.Universe}
	}
	config := life.Config{Rule: t.Rule, StepSettled: true}
	if !t.Unbounded {
		config.Universe = life.Universe{Edges: life.Torus, Width: t.Side, Height: t.Side}
	}
	return config
}

func (t Task) lasting(generations int64) Task {
	t.Generations = generations
	return t
}

func (t Task) onPlane() bool { return t.config().Universe == life.Universe{} }

func (t Task) lastGeneration() int64 {
	if t.Pattern != nil {
		return t.Pattern.Cells.Generation + t.Generations
	}
	return t.Generations
}

func (t Task) soupRun() verify.Run {
	area := start.SoupArea(life.Universe{}, t.Side, t.Side)
	return verify.Case{Start: start.Start{Soup: soup, SoupArea: area}, Generations: t.Generations}.Run()
}

// load puts the first generation in place of whatever the engine holds.
func (t Task) load(ctx context.Context, engine life.Engine) error {
	if t.Pattern == nil {
		return t.soupRun().Load(ctx, engine)
	}
	if err := engine.Fill(ctx, engine.Universe().Bounds(), life.Soup{}); err != nil {
		return err
	}
	return t.Pattern.Cells.Place(ctx, engine)
}

// run describes the task to package verify. A pattern is never moved, since it
// is in its own universe.
func (t Task) run() verify.Run {
	if t.Pattern == nil {
		return t.soupRun()
	}
	return verify.Run{Load: t.load, Start: t.Pattern.Cells.Read, Generations: t.Generations}
}

// Timing is the outcome of a task's repeats.
type Timing struct {
	// Task has as many generations as were run.
	Task    Task
	Seconds []float64

	// busySeconds and kernel are zero unless the engine reports them.
	busySeconds []float64
	kernel      string
	result      life.Census
}

// Median is in seconds.
func (t Timing) Median() float64 { return median(t.Seconds) }

// Rate is the median, in cell updates per second. On the plane it counts the soup's square alone.
func (t Timing) Rate() float64 {
	return float64(t.Task.Side) * float64(t.Task.Side) * float64(t.Task.Generations) / t.Median()
}

// Spread is half the range of the repeats, as a share of the median.
func (t Timing) Spread() float64 {
	return (slices.Max(t.Seconds) - slices.Min(t.Seconds)) / 2 / t.Median()
}

// median is zero if there are no values.
func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}
