package verify

import (
	"context"
	"errors"

	"gpulife/internal/engine/hashlife"
	"gpulife/life"
)

const (
	// mostUpdatesPlanned is the most cell updates of Life for which a second engine is started.
	mostUpdatesPlanned = 1e13
	// mostUpdatesMade stops it in a run that has grown far beyond its plan.
	mostUpdatesMade = 10 * mostUpdatesPlanned
)

// The reasons for going on without the second engine.
const (
	tooLong     = "the run is too long for it"
	outOfMemory = "it ran out of memory"
)

func (e *Engine) startSecond(ctx context.Context) error {
	if e.run.Second == nil {
		return nil
	}
	if _, leaping := e.leapingTree(); leaping {
		return e.stopSecond(tooLong)
	}
	occupied, err := e.Occupied(ctx)
	if err != nil {
		return err
	}
	// It follows HashLife for a set time, however long the run.
	updates := cellsInAll(occupied) * float64(e.run.Generations) * secondCost(e.Rule())
	if !hashlife.Steps(e.Engine) && updates > mostUpdatesPlanned {
		return e.stopSecond(tooLong)
	}
	second, err := e.run.Second(life.Config{Rule: e.Rule(), Universe: e.Universe()})
	if err != nil {
		return e.secondFailed(err)
	}
	e.second = second
	return e.secondFailed(e.run.Load(ctx, second))
}

// advanceSecond brings the second engine to the present generation, from the
// start if a replay has gone back.
func (e *Engine) advanceSecond(ctx context.Context) error {
	if e.second == nil {
		return nil
	}
	occupied, err := e.second.Occupied(ctx)
	if err != nil {
		return err
	}
	if e.second.Generation() > e.Generation() {
		if err := e.run.Load(ctx, e.second); err != nil {
			return e.secondFailed(err)
		}
	}
	steps := e.Generation() - e.second.Generation()
	e.secondUpdates += cellsInAll(occupied) * float64(steps) * secondCost(e.Rule())
	return e.secondFailed(e.second.Step(ctx, steps))
}

// secondFailed goes on without a second engine that has run out of memory. It
// returns any other error.
func (e *Engine) secondFailed(err error) error {
	if _, ok := errors.AsType[*life.MemoryError](err); ok {
		return e.stopSecond(outOfMemory)
	}
	return err
}

func (e *Engine) stopSecond(reason string) error {
	e.coverage.SecondStopped = reason
	return e.closeSecond()
}

func (e *Engine) closeSecond() error {
	if e.second == nil {
		return nil
	}
	second := e.second
	e.second = nil
	return second.Close()
}
