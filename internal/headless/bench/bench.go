// Package bench measures engines on soups and patterns, and gives a figure only
// for a result that is right.
package bench

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gpulife/internal/cells/ability"
	"gpulife/internal/engine/tiles"
	"gpulife/internal/headless/progress"
	"gpulife/internal/headless/verify"
	"gpulife/internal/platform/clock"
	"gpulife/life"
)

const (
	// oracleEffort is about a second of the reference engine.
	oracleEffort = 1e8
	// mostCheckedGenerations is how far the reference follows the oracle on a soup. In
	// a long run on a small grid, it would take ten times as long as the oracle.
	mostCheckedGenerations = 8192
)

// Constructor makes an engine.
type Constructor func(life.Config) (life.Engine, error)

var errWrong = errors.New("wrong result")

// Bench times engines.
type Bench struct {
	// Oracle makes the fast engine that finds the right answers, while the
	// reference engine checks it.
	Oracle  Constructor
	Repeats int
	// SampleTime is how long each repeat steps for, in one run or several.
	SampleTime time.Duration
	// Progress, if set, shows a bar for each list of trials.
	Progress progress.Display

	// hashAnswers are for tasks beyond the oracle.
	answers, hashAnswers map[Task]life.Census
	lengthened           map[engineTask]Task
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
	if task.Pattern == nil {
		run.Generations = min(run.Generations, mostCheckedGenerations)
	}
	if _, err := verify.Check(ctx, engine, run); err != nil {
		return answer, fmt.Errorf("finding the right answer: %w", err)
	}
	if err := engine.Step(ctx, task.Generations-run.Generations); err != nil {
		return answer, err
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
		return fmt.Errorf("%w: population %d and checksum %016x, not %d and %016x",
			errWrong, got.Population, got.Checksum, want.Population, want.Checksum)
	}
	return nil
}

// Engine times an engine on a task. A first sample, which compiles its shaders
// and warms the device, is left out.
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
	run := func() (cost, error) { return checkedRun(ctx, engine, task, want) }
	if _, err := b.sample(run); err != nil {
		return timing, err
	}
	timing, err = repeat(task, want, b.Repeats, func() (cost, error) { return b.sample(run) })
	timing.kernel = usageOf(engine).Kernel
	return timing, err
}

// repeat takes some samples of a task, or none if one fails.
func repeat(task Task, result life.Census, count int, sample func() (cost, error)) (Timing, error) {
	timing := Timing{Task: task, result: result}
	for range count {
		took, err := sample()
		if err != nil {
			return Timing{}, err
		}
		timing.Seconds = append(timing.Seconds, took.wall.Seconds())
		timing.busySeconds = append(timing.busySeconds, took.busy.Seconds())
	}
	return timing, nil
}

// cost is the time of a run by the clock, and by the device's timer if it has one.
type cost struct{ wall, busy time.Duration }

// sample returns the mean cost of as many runs as fill SampleTime.
func (b *Bench) sample(run func() (cost, error)) (cost, error) {
	// A tiny run spends nearly all its time on loading and checking, and would take minutes to get there.
	patience := 4 * b.SampleTime
	began := clock.Now()
	var total cost
	var runs time.Duration
	// A coarse clock may not have ticked yet, and no time would give no rate.
	for total.wall == 0 || total.wall < b.SampleTime && clock.Since(began) < patience {
		took, err := run()
		if err != nil {
			return cost{}, err
		}
		total.wall += took.wall
		total.busy += took.busy
		runs++
	}
	return cost{max(total.wall/runs, time.Nanosecond), total.busy / runs}, nil
}

func checkedRun(ctx context.Context, engine life.Engine, task Task, want life.Census) (cost, error) {
	took, err := timeRun(ctx, engine, task)
	if err != nil {
		return cost{}, err
	}
	got, err := engine.Census(ctx, engine.Universe().Bounds())
	if err != nil {
		return cost{}, err
	}
	return took, compare(got, want)
}

// timeRun relies on Step returning only when the device has finished.
func timeRun(ctx context.Context, engine life.Engine, task Task) (cost, error) {
	if err := task.load(ctx, engine); err != nil {
		return cost{}, err
	}
	// A census waits for the fill, which would otherwise be timed.
	if _, err := engine.Census(ctx, engine.Universe().Bounds()); err != nil {
		return cost{}, err
	}
	before := usageOf(engine)
	began := clock.Now()
	err := engine.Step(ctx, task.Generations)
	wall := clock.Since(began)
	return cost{wall, usageOf(engine).Busy - before.Busy}, err
}

func usageOf(engine life.Engine) tiles.Usage {
	if metered, ok := ability.Find[tiles.Metered](engine); ok {
		return metered.Usage()
	}
	return tiles.Usage{}
}
