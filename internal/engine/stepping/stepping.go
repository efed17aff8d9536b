// Package stepping steps any engine under a deadline, or while counting its cells.
package stepping

import (
	"context"
	"errors"
	"time"

	"gpulife/internal/cells/frozen"
	"gpulife/internal/engine/tiles"
	"gpulife/life"
)

// Within calls an engine's Step, or the like, and stops it after a time. That is no error.
func Within(ctx context.Context, limit time.Duration, step func(context.Context, int64) error, length int64) error {
	slice, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := step(slice, length)
	if errors.Is(err, context.DeadlineExceeded) {
		return ctx.Err()
	}
	return err
}

// Sample steps, and reports populations on the way, as cheaply as the engine can.
func Sample(ctx context.Context, engine life.Engine, generations int64, sampling tiles.Sampling) error {
	// Not ability.Find, which would step round a wrapper that checks each step.
	if sampler, samples := engine.(tiles.Sampler); samples {
		return sampler.StepSampling(ctx, generations, sampling)
	}
	return SampleByCensus(ctx, engine, generations, sampling)
}

// SampleByCensus is Sample, but stops the engine for each population.
func SampleByCensus(ctx context.Context, engine life.Engine, generations int64, sampling tiles.Sampling) error {
	for left := generations; left > 0; {
		before := engine.Generation()
		untilSample := sampling.UntilNext(before)
		length := min(left, untilSample)
		stepErr := engine.Step(ctx, length)
		left -= length
		// A step that was only stopped leaves good cells. If it got there, no later step would give the sample.
		if engine.Generation()-before == untilSample && (stepErr == nil || errors.Is(stepErr, ctx.Err())) {
			census, err := frozen.Outline(context.WithoutCancel(ctx), engine)
			if err != nil {
				return err
			}
			sampling.Record(engine.Generation(), census.Population)
		}
		if stepErr != nil {
			return stepErr
		}
	}
	return nil
}
