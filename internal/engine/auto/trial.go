package auto

import (
	"context"
	"errors"
	"math"
	"time"

	"gpulife/internal/engine/hashlife"
	"gpulife/internal/engine/stepping"
	"gpulife/internal/platform/clock"
	"gpulife/life"
)

const (
	// leastLeap is the shortest step on which HashLife could gain.
	leastLeap = 64
	// A trial takes a quarter of the time measured before it, within these limits.
	shortestTrial, longestTrial = 100 * time.Millisecond, 2 * time.Second
)

// trial is HashLife running ahead of the tiles, to see how fast it is.
type trial struct {
	hash *hashlife.Engine
	// toBeat is in generations per second.
	toBeat float64
	// leap doubles up to mostLeap, which is as far as the caller asks for at once.
	leap, mostLeap int64
	left           time.Duration
	// goal is where the present leap ends, and spent is the time put into it.
	goal  int64
	spent time.Duration
}

// considerHash starts a trial, if there is enough work to repay it.
func (e *Engine) considerHash(ctx context.Context, left int64) error {
	m := &e.meter
	occupied, err := e.Occupied(ctx)
	if err != nil {
		return err
	}
	// The first passes are slow, and a long one may not have ended yet.
	tileCount := time.Duration(len(occupied))
	rate := max(m.rate(), e.tileRate(float64(tileCount)))
	work := m.total.Seconds() + float64(left)/rate
	if m.wait > firstComparison && m.made > 0 {
		// A few tiles go more slowly than their number suggests.
		work = m.total.Seconds() + float64(left)/m.rate()
	}
	length := min(max(m.spent/4, shortestTrial), longestTrial)
	move := tileCount * e.costs.move
	worthwhile := work > max(worthMoving, 8*move).Seconds() && move < longestTrial
	m.restart()
	if left < leastLeap || !worthwhile {
		return nil
	}
	moving, done := uninterrupted(ctx)
	defer done()
	hash, err := e.copyToHash(moving)
	if _, tooLarge := errors.AsType[*life.MemoryError](err); tooLarge {
		return nil
	} else if err != nil {
		return err
	}
	e.trial = &trial{hash: hash, toBeat: rate, leap: leastLeap, mostLeap: left, left: length, goal: e.Generation()}
	return nil
}

// continueTrial makes one leap, or a part of one. HashLife gets faster as it
// learns, so any leap that is clearly faster than the tiles wins.
func (e *Engine) continueTrial(ctx context.Context, goal int64) error {
	t := e.trial
	if t.hash.Generation() == t.goal {
		t.goal += min(t.leap, math.MaxInt64-t.goal)
		t.spent = 0
	}
	began := clock.Now()
	err := stepping.Within(ctx, t.left, t.hash.Step, t.goal-t.hash.Generation())
	t.spent += clock.Since(began)
	t.left -= clock.Since(began)
	arrived := err == nil && t.hash.Generation() == t.goal
	switch {
	case arrived && float64(t.leap) > clearlyFaster*t.toBeat*t.spent.Seconds():
		return e.acceptTrial(ctx, goal)
	case t.left <= 0 || err != nil && ctx.Err() == nil:
		e.endTrial()
	case arrived && 2*t.leap <= t.mostLeap:
		t.leap *= 2
	}
	return nil
}

// acceptTrial keeps the trial's generations too, unless it has gone past the goal.
func (e *Engine) acceptTrial(ctx context.Context, goal int64) error {
	hash := e.trial.hash
	e.trial = nil
	if hash.Generation() > goal {
		moving, done := uninterrupted(ctx)
		defer done()
		if err := hash.Fill(moving, e.Universe().Bounds(), life.Soup{}); err != nil {
			return errors.Join(err, hash.Close())
		}
		if err := e.copyInto(moving, hash); err != nil {
			return err
		}
	}
	e.madeOnHash += float64(hash.Generation() - e.Generation())
	return e.switchTo(hash, hash)
}

func (e *Engine) endTrial() {
	if e.trial != nil {
		_ = e.trial.hash.Close() // it only frees memory
		e.trial = nil
	}
}
