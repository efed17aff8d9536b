package tiles

import (
	"context"

	"gpulife/life"
)

// LookAhead writes an area's cells of some generations later on the tiles' other
// side, and stays at the present. It returns false if no pass is that long.
//
// Those tiles and their neighbours lose their sleep for two passes.
func (e *Engine) LookAhead(ctx context.Context, area life.Rect, generations int) (bool, error) {
	if err := e.ready(ctx); err != nil || generations > e.topology.longestPass {
		return false, err
	}
	e.checks.possible = false
	pass, other := e.nextPass(generations), e.current.Other()
	chosen := e.alive(area.Intersect(e.topology.bounds))
	_, err := e.lookingAhead.Run(ctx, len(chosen), func(from, to int) error {
		batch := chosen[from:to]
		e.describeAll(batch, e.depthOf(generations))
		if err := e.store.Step(pass, e.current, e.jobs, Results{}); err != nil {
			return err
		}
		for _, t := range batch {
			e.record(t, other, Outcome{Everywhere, Everywhere})
			e.wake(t, other)
		}
		return nil
	})
	return err == nil, err
}
