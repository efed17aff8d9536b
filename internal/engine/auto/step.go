package auto

import (
	"context"
	"errors"
	"math"
	"time"

	"gpulife/internal/cells/quadtree"
	"gpulife/internal/engine/stepping"
	"gpulife/internal/engine/tiles"
	"gpulife/internal/platform/clock"
	"gpulife/life"
)

const (
	// firstSteps are few enough that a software driver does not compile its long
	// kernel for a small pattern that may be about to leave it.
	firstSteps = 512
	// leastLeapingStride is the closest that samples can be and leave HashLife long leaps.
	leastLeapingStride = 1 << 16
)

// Step advances by the given number of generations.
func (e *Engine) Step(ctx context.Context, generations int64) error {
	if generations <= 0 || e.Generation() > math.MaxInt64-generations || e.choice != Either {
		return e.timedStep(ctx, generations)
	}
	for goal := e.Generation() + generations; e.Generation() < goal; {
		err := ctx.Err()
		switch {
		case err != nil:
		case e.trial != nil:
			err = e.continueTrial(ctx, goal)
		case e.meter.due() && e.OnHash():
			err = e.considerTiles(ctx)
		case e.meter.due():
			err = e.considerHash(ctx, goal-e.Generation())
		default:
			err = e.stepUntilComparison(ctx, goal-e.Generation())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// StepSampling implements tiles.Sampler. Tiles keep the cells if the samples are close together.
func (e *Engine) StepSampling(ctx context.Context, generations int64, sampling tiles.Sampling) error {
	e.endTrial()
	if sampler, ok := e.Engine.(tiles.Sampler); ok && sampling.Every < leastLeapingStride {
		before := e.Generation()
		defer func() { e.madeOnTiles += float64(e.Generation() - before) }()
		return sampler.StepSampling(ctx, generations, sampling)
	}
	return stepping.SampleByCensus(ctx, e, generations, sampling)
}

func (e *Engine) timedStep(ctx context.Context, generations int64) error {
	before := e.Generation()
	compiled := e.Usage().Compiling
	began := clock.Now()
	err := e.Engine.Step(ctx, generations)
	made := e.Generation() - before
	e.meter.add(clock.Since(began)-(e.Usage().Compiling-compiled), made)
	if e.OnHash() {
		e.madeOnHash += float64(made)
	} else {
		e.madeOnTiles += float64(made)
	}
	return err
}

func (e *Engine) stepUntilComparison(ctx context.Context, left int64) error {
	if !e.OnHash() && e.meter.total < firstComparison && e.meter.wait == firstComparison {
		left = min(left, firstSteps)
	}
	err := stepping.Within(ctx, e.meter.wait-e.meter.spent, e.timedStep, left)
	// Chaos takes a tree more memory than it takes tiles.
	if _, full := errors.AsType[*life.MemoryError](err); full && e.OnHash() {
		moving, done := uninterrupted(ctx)
		defer done()
		if e.moveToTiles(moving) == nil {
			return nil
		}
	}
	return err
}

// uninterrupted is for moving cells, which cannot be resumed. A slice's deadline
// does not end it, but cancelling does.
func uninterrupted(ctx context.Context) (context.Context, func()) {
	moving, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		if errors.Is(ctx.Err(), context.Canceled) {
			cancel()
		}
	})
	return moving, func() {
		stop()
		cancel()
	}
}

// considerTiles leaves HashLife if even tiles that never sleep would be clearly faster.
func (e *Engine) considerTiles(ctx context.Context) error {
	tileCount := float64(e.hash.Tree().Tiles())
	// A leap that is under way may be about to end.
	best := (e.meter.made + float64(e.hash.Unfinished())) / e.meter.spent.Seconds()
	onTiles := e.tileRate(tileCount)
	worthwhile := e.meter.spent.Seconds() > max(worthMoving.Seconds()/4, tileCount*e.costs.move.Seconds())
	if !worthwhile || onTiles < clearlyFaster*best {
		e.meter.restart()
		return nil
	}
	moving, done := uninterrupted(ctx)
	defer done()
	err := e.moveToTiles(moving)
	if _, tooLarge := errors.AsType[*life.MemoryError](err); tooLarge || errors.Is(err, quadtree.ErrTooManyTiles) {
		e.meter.restart()
		return nil
	}
	return err
}

// tileRate is the generations per second that so many tiles make when none sleeps.
func (e *Engine) tileRate(tileCount float64) float64 {
	// A generation has a fixed cost too, on the device and in waiting for it.
	const leastTiles, leastTime = 8, time.Microsecond
	return 1 / (max(tileCount*e.costs.step, leastTiles)*e.options.TileTime.Seconds() + leastTime.Seconds())
}
