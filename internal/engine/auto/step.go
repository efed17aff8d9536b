package auto

import (
	"context"
	"errors"
	"math"
	"math/bits"

	"gpulife/internal/cells/quadtree"
	"gpulife/internal/engine/stepping"
	"gpulife/internal/engine/tiles"
	"gpulife/internal/engine/tiny"
	"gpulife/life"
)

const (
	// longestTinyStep takes about as long as moving to an engine that can skip or leap.
	longestTinyStep = 1 << 12
	// leastLeapingStride is the closest that samples can be and leave HashLife long leaps.
	leastLeapingStride = 1 << 16
)

// Step advances by the given number of generations.
func (e *Engine) Step(ctx context.Context, generations int64) error {
	return e.advance(ctx, generations, tiles.Sampling{})
}

// StepSampling implements tiles.Sampler. Tiles keep the cells if the samples are close together.
func (e *Engine) StepSampling(ctx context.Context, generations int64, sampling tiles.Sampling) error {
	if _, samples := e.Engine.(tiles.Sampler); !samples && !e.isTiny() || sampling.Every >= leastLeapingStride {
		return stepping.SampleByCensus(ctx, e, generations, sampling)
	}
	return e.advance(ctx, generations, sampling)
}

func (e *Engine) advance(ctx context.Context, generations int64, sampling tiles.Sampling) error {
	if generations <= 0 || e.Generation() > math.MaxInt64-generations {
		return e.Engine.Step(ctx, generations)
	}
	if e.account.generations > math.MaxInt64-generations {
		e.account = account{}
	}
	for goal := e.Generation() + generations; e.Generation() < goal; {
		before, place := e.Generation(), e.place
		err := e.advanceSome(ctx, goal-before, sampling)
		e.made[place] += float64(e.Generation() - before)
		e.account.generations += e.Generation() - before
		if err != nil {
			return err
		}
	}
	return nil
}

// advanceSome steps, or else decides where to.
func (e *Engine) advanceSome(ctx context.Context, left int64, sampling tiles.Sampling) error {
	switch {
	case e.isTiny() && left <= longestTinyStep && sampling.Every <= 0:
		if err := e.Engine.Step(ctx, left); !errors.Is(err, tiny.ErrUnfit) {
			return err
		}
		return e.moveTo(ctx, OnCPU)
	case e.isTiny():
		return e.moveTo(ctx, OnCPU)
	case e.choice != Either:
		return e.stepHere(ctx, left, sampling)
	case e.place == OnHash:
		return e.leap(ctx, left)
	case e.account.generations >= e.account.nextReview:
		return e.reviewTiles(ctx, left, sampling.Every <= 0)
	}
	return e.stepHere(ctx, min(left, e.account.nextReview-e.account.generations), sampling)
}

func (e *Engine) stepHere(ctx context.Context, generations int64, sampling tiles.Sampling) error {
	if sampling.Every > 0 {
		return stepping.Sample(ctx, e.Engine, generations, sampling)
	}
	return e.Engine.Step(ctx, generations)
}

// tryMove reports whether the other engine had room. A move cannot be resumed, so
// a slice's deadline does not end it, but cancelling does.
func (e *Engine) tryMove(ctx context.Context, place Place) (moved bool, err error) {
	if errors.Is(ctx.Err(), context.Canceled) {
		return false, ctx.Err()
	}
	moving, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() {
		if errors.Is(ctx.Err(), context.Canceled) {
			cancel()
		}
	})()
	err = e.moveTo(moving, place)
	if isFull(err) || errors.Is(err, quadtree.ErrTooManyTiles) {
		return false, nil
	}
	return err == nil, err
}

func isFull(err error) bool {
	_, full := errors.AsType[*life.MemoryError](err)
	return full
}

// powerOfTwoWithin takes a positive number.
func powerOfTwoWithin(n int64) int64 { return 1 << (bits.Len64(uint64(n)) - 1) }
