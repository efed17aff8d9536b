// Package bench measures engines on a soup, and gives a figure only for a
// result that is right.
package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"gpulife/internal/verify"
	"gpulife/life"
)

const (
	// shortestSample keeps a fast device's runs from drowning in timer noise.
	shortestSample  = 50 * time.Millisecond
	mostRunsASample = 16
	// slowSample is about how long a slow engine's shortened run takes.
	slowSample = 500 * time.Millisecond
	// oracleEffort is about a second of the reference engine.
	oracleEffort = 1e8
)

// soup is the same in every benchmark, so that results can be compared.
var soup = life.Soup{Seed: 1, Density: 0.5}

// Constructor makes an engine.
type Constructor func(life.Config) (life.Engine, error)

// Task is a square of soup to step.
type Task struct {
	Rule life.Rule
	Side int64
	// Unbounded puts the soup on the plane rather than on a torus.
	Unbounded   bool
	Generations int64
}

func (t Task) config() life.Config {
	config := life.Config{Rule: t.Rule, StepSettled: true}
	if !t.Unbounded {
		config.Universe = life.Universe{Edges: life.Torus, Width: t.Side, Height: t.Side}
	}
	return config
}

func (t Task) run() verify.Run {
	area := verify.SoupArea(life.Universe{}, t.Side, t.Side)
	return verify.Case{Soup: soup, Area: area, Generations: t.Generations}.Run()
}

// Timing is the outcome of a task's repeats.
type Timing struct {
	// Task has as many generations as were run.
	Task    Task
	Seconds []float64
}

// Updates is the work done. On the plane it counts the soup's square alone.
func (t Timing) Updates() float64 {
	return float64(t.Task.Side) * float64(t.Task.Side) * float64(t.Task.Generations)
}

// Median is in seconds.
func (t Timing) Median() float64 {
	sorted := slices.Sorted(slices.Values(t.Seconds))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

// Rate is the median, in cell updates a second.
func (t Timing) Rate() float64 { return t.Updates() / t.Median() }

// Spread is half the range of the repeats, as a share of the median.
func (t Timing) Spread() float64 {
	return (slices.Max(t.Seconds) - slices.Min(t.Seconds)) / 2 / t.Median()
}

var errWrong = errors.New("wrong result")

// Bench times engines.
type Bench struct {
	// Oracle makes the fast engine that finds the right answers, while the
	// reference engine checks it.
	Oracle  Constructor
	Repeats int

	answers map[Task]life.Census
}

// answer returns the right result of a task.
func (b *Bench) answer(ctx context.Context, task Task) (answer life.Census, err error) {
	if known, ok := b.answers[task]; ok {
		return known, nil
	}
	engine, err := b.Oracle(task.config())
	if err != nil {
		return answer, err
	}
	defer func() { err = errors.Join(err, engine.Close()) }()
	run := task.run()
	run.Effort = oracleEffort
	if _, err := verify.Check(ctx, engine, run); err != nil {
		return answer, fmt.Errorf("finding the right answer: %w", err)
	}
	if answer, err = engine.Census(ctx, engine.Universe().Bounds()); err != nil {
		return answer, err
	}
	if b.answers == nil {
		b.answers = map[Task]life.Census{}
	}
	b.answers[task] = answer
	return answer, nil
}

func compare(got, want life.Census) error {
	if got != want {
		return fmt.Errorf("%w: population %d and checksum %016x, not %d and %016x", errWrong, got.Population, got.Checksum, want.Population, want.Checksum)
	}
	return nil
}

// Engine times an engine on a task. A first run, which compiles its shaders
// and warms its caches, is left out.
func (b *Bench) Engine(ctx context.Context, newEngine Constructor, task Task) (timing Timing, err error) {
	want, err := b.answer(ctx, task)
	if err != nil {
		return timing, err
	}
	engine, err := newEngine(task.config())
	if err != nil {
		return timing, err
	}
	defer func() { err = errors.Join(err, engine.Close()) }()
	timing.Task = task
	for range b.Repeats + 1 {
		seconds, err := sample(ctx, engine, task, want)
		if err != nil {
			return Timing{}, err
		}
		timing.Seconds = append(timing.Seconds, seconds)
	}
	timing.Seconds = timing.Seconds[1:]
	return timing, nil
}

// Shorten cuts a task to as many generations as a slow engine makes in a moment.
func Shorten(ctx context.Context, newEngine Constructor, task Task) (shorter Task, err error) {
	engine, err := newEngine(task.config())
	if err != nil {
		return task, err
	}
	defer func() { err = errors.Join(err, engine.Close()) }()
	shorter = task
	shorter.Generations = 1
	var took time.Duration
	for range 2 { // The first compiles.
		if took, err = timeRun(ctx, engine, shorter); err != nil {
			return task, err
		}
	}
	for ; 2*took <= slowSample && 2*shorter.Generations <= task.Generations; took *= 2 {
		shorter.Generations *= 2
	}
	return shorter, nil
}

// sample returns the mean seconds of enough checked runs to measure.
func sample(ctx context.Context, engine life.Engine, task Task, want life.Census) (float64, error) {
	var total time.Duration
	runs := 0
	for ; total < shortestSample && runs < mostRunsASample; runs++ {
		took, err := timeRun(ctx, engine, task)
		if err != nil {
			return 0, err
		}
		got, err := engine.Census(ctx, engine.Universe().Bounds())
		if err != nil {
			return 0, err
		}
		if err := compare(got, want); err != nil {
			return 0, err
		}
		total += took
	}
	return total.Seconds() / float64(runs), nil
}

// timeRun relies on Step returning only when the device has finished.
func timeRun(ctx context.Context, engine life.Engine, task Task) (time.Duration, error) {
	if err := task.run().Load(ctx, engine); err != nil {
		return 0, err
	}
	// A census waits for the fill, which would otherwise be timed.
	if _, err := engine.Census(ctx, engine.Universe().Bounds()); err != nil {
		return 0, err
	}
	start := time.Now()
	err := engine.Step(ctx, task.Generations)
	return time.Since(start), err
}
