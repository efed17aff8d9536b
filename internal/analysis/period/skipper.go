package period

import (
	"context"
	"errors"
	"math"
	"time"

	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/hashlife"
	"gpulife/internal/engine/stepping"
	"gpulife/internal/platform/clock"
	"gpulife/life"
)

const (
	// A look costs a few generations, so looks are at least leastGap generations
	// apart, and the steps between two take stepsPerLook times as long as one.
	leastGap, stepsPerLook = 1024, 200
	// The wait between looks is also an eighth of the time so far, within these limits.
	shortestWait, longestWait = 5 * time.Millisecond, time.Second
)

// Skipper is an engine whose Step leaves out whole periods, once the universe has
// been seen to repeat cell for cell. It serves one undisturbed evolution, so make
// a new one after an edit. It leaves HashLife alone, which needs no such help.
type Skipper struct {
	life.Engine
	mostBytes int64

	watcher Watcher
	// lookedAt is the generation of the last look, which took lookTime.
	lookedAt int64
	lookTime time.Duration
	// spent is the time put into steps, and the next look is when that reaches due.
	spent, due time.Duration

	trial   *trial
	cycle   *Result
	gaveUp  bool
	skipped int64
}

// trial is a candidate that the engine's own next steps will prove or refute.
type trial struct {
	*Candidate
	from *State
	// periods are still to be tried, the shortest first.
	periods []int64
}

// NewSkipper skips nothing if a copy of the cells would take more than mostBytes.
func NewSkipper(engine life.Engine, mostBytes int64) *Skipper {
	return &Skipper{Engine: engine, mostBytes: mostBytes, lookedAt: engine.Generation(), due: shortestWait}
}

// Unwrap returns the engine that steps.
func (s *Skipper) Unwrap() life.Engine { return s.Engine }

// Skipped returns how many generations have been left out.
func (s *Skipper) Skipped() int64 { return s.skipped }

// Step advances by the given number of generations.
func (s *Skipper) Step(ctx context.Context, generations int64) error {
	if generations <= 0 || s.Generation() > math.MaxInt64-generations {
		return s.Engine.Step(ctx, generations)
	}
	for goal := s.Generation() + generations; s.Generation() < goal; {
		left := goal - s.Generation()
		err := ctx.Err()
		switch {
		case err != nil:
		case hashlife.Steps(s.Engine) || s.gaveUp:
			s.trial = nil
			err = s.Engine.Step(ctx, left)
		case s.cycle != nil:
			err = s.skipAndStep(ctx, goal)
		case s.trial != nil:
			err = s.continueTrial(ctx, left)
		case left < 2*leastGap:
			err = s.Engine.Step(ctx, left)
		case s.spent < s.due:
			err = s.stepUntilDue(ctx, left)
		default:
			err = s.look(ctx)
		}
		if errors.Is(err, sparse.ErrTooLarge) {
			s.gaveUp = true
		} else if err != nil {
			return err
		}
	}
	return nil
}

// stepUntilDue asks for the whole step, as engines choose their kernels by its length.
func (s *Skipper) stepUntilDue(ctx context.Context, left int64) error {
	began := clock.Now()
	err := stepping.Within(ctx, s.due-s.spent, s.Engine.Step, left)
	s.spent += clock.Since(began)
	return err
}

func (s *Skipper) look(ctx context.Context) error {
	if s.Generation()-s.lookedAt < leastGap {
		s.due = s.spent + max(s.spent/8, shortestWait)
		return nil
	}
	began := clock.Now()
	// A look that every slice's deadline cut short would never end.
	err := s.startTrial(context.WithoutCancel(ctx))
	took := clock.Since(began)
	// One slow look may only have compiled a kernel.
	s.due = s.spent + max(min(s.spent/8, longestWait), shortestWait, stepsPerLook*min(took, s.lookTime))
	s.lookedAt, s.lookTime = s.Generation(), took
	return err
}

func (s *Skipper) startTrial(ctx context.Context) error {
	candidate, err := s.watcher.Observe(ctx, s.Engine)
	if candidate == nil || err != nil {
		return err
	}
	from, err := Capture(ctx, s.Engine, s.mostBytes)
	if err != nil {
		return err
	}
	s.trial = &trial{candidate, from, candidate.periods(s.Rule())}
	return nil
}

// continueTrial steps toward the next period that is possible, and tries it on arrival.
func (s *Skipper) continueTrial(ctx context.Context, left int64) (err error) {
	t := s.trial
	period := t.periods[0]
	if ahead := period - (s.Generation() - t.from.generation); ahead > 0 {
		return s.Engine.Step(ctx, min(ahead, left))
	}
	s.cycle, err = t.tryPeriod(context.WithoutCancel(ctx), s.Engine, t.from)
	if err != nil {
		return err
	}
	t.periods = t.periods[1:]
	if s.cycle != nil || len(t.periods) == 0 {
		s.trial = nil
	}
	return nil
}

func (s *Skipper) skipAndStep(ctx context.Context, goal int64) error {
	repeats := (goal - s.Generation()) / s.cycle.Period
	skipped := repeats * s.cycle.Period
	switch moves := s.cycle.DX != 0 || s.cycle.DY != 0; {
	case moves && skipped < leastGap:
		skipped = 0
	case moves:
		// Stopping halfway would lose cells.
		if err := s.cycle.move(context.WithoutCancel(ctx), s.Engine, repeats, s.mostBytes); err != nil {
			return err
		}
	}
	s.SetGeneration(s.Generation() + skipped)
	s.skipped += skipped
	return s.Engine.Step(ctx, goal-s.Generation())
}
