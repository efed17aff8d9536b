package identify

import (
	"context"
	"math"
	"slices"
	"time"

	"gpulife/internal/analysis/period"
	"gpulife/internal/engine/stepping"
)

const (
	// keptStates is how many recent generations are kept to go back to, besides the first.
	keptStates     = 3
	progressPeriod = 200 * time.Millisecond
)

// keepState copies the present, for goTo to come back to.
func (s *identification) keepState(ctx context.Context) error {
	state, err := period.Capture(ctx, s.engine, math.MaxInt64)
	if err != nil {
		return err
	}
	if len(s.states) > keptStates {
		s.states = slices.Delete(s.states, 1, 2)
	}
	s.states = append(s.states, state)
	return nil
}

// goTo takes the engine to any generation from the first on.
func (s *identification) goTo(ctx context.Context, generation int64) error {
	for _, state := range slices.Backward(s.states) {
		if generation < s.engine.Generation() && state.Generation() <= generation {
			if err := state.Restore(ctx, s.engine); err != nil {
				return err
			}
		}
	}
	return s.stepTo(ctx, generation, s.engine.Step)
}

// stepTo steps in slices of time, and reports progress after each.
func (s *identification) stepTo(ctx context.Context, generation int64, step func(context.Context, int64) error) error {
	for s.engine.Generation() < generation {
		err := stepping.Within(ctx, progressPeriod, step, generation-s.engine.Generation())
		s.furthest = max(s.furthest, s.engine.Generation())
		if err != nil {
			return err
		}
		if s.Progress != nil {
			s.Progress(s.furthest)
		}
	}
	return nil
}
