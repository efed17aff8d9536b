package tiles

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Step advances by the given number of generations. An interrupted pass keeps
// the tiles that it finished, for the next call to build on.
func (e *Engine) Step(ctx context.Context, generations int64) error {
	switch {
	case e.closed:
		return errClosed
	case generations < 0:
		return fmt.Errorf("cannot step %d generations: time only runs forward", generations)
	case e.generation > math.MaxInt64-generations:
		return fmt.Errorf("cannot step %d generations from generation %d: the count would overflow", generations, e.generation)
	}
	err := e.advance(ctx, e.generation+generations)
	if finishErr := e.store.Finish(); finishErr != nil {
		return errors.Join(err, finishErr)
	}
	return err
}

func (e *Engine) advance(ctx context.Context, goal int64) error {
	for e.generation < goal {
		if err := ctx.Err(); err != nil {
			return err
		}
		left := goal - e.generation
		length := e.store.PassLength(int(min(left, int64(e.shape.reach))), len(e.byPlace), left)
		if err := e.runPass(ctx, e.nextPass(length)); err != nil {
			return err
		}
		e.generation += int64(length)
		e.current = e.current.Other()
		e.prune()
		e.blindSpell.passEnded(float64(len(e.stale[e.current.Other()])) >= e.shape.tileCount())
		e.skipSettled(goal)
	}
	return nil
}

func (e *Engine) nextPass(length int) Pass {
	return Pass{length, int(e.generation & int64(e.phases-1))}
}

// skipSettled leaps over pairs of passes once every tile is asleep.
func (e *Engine) skipSettled(goal int64) {
	length := e.wrote[e.current].Generations
	if len(e.stale[0]) == 0 && len(e.stale[1]) == 0 && !e.stepSettled && e.wrote[e.current.Other()] == e.nextPass(length) {
		pair := 2 * int64(length)
		e.generation += (goal - e.generation) / pair * pair
	}
}

func (e *Engine) runPass(ctx context.Context, pass Pass) error {
	if err := e.spread(ctx); err != nil {
		return err
	}
	target := e.current.Other()
	full := float64(len(e.byPlace)) == e.shape.tileCount()
	blind := full && (e.stepSettled || e.blindSpell.left > 0)
	if pass != e.wrote[target] {
		e.wrote[target] = pass
		e.wakeAll(target)
	}
	if (blind || e.stepSettled) && len(e.stale[e.current]) < len(e.byPlace) {
		e.wakeAll(e.current)
	}
	if e.stepping[pass.Generations] == nil {
		e.stepping[pass.Generations] = &Pacer{}
	}
	queue := e.stale[target]
	done, err := e.stepping[pass.Generations].Run(ctx, len(queue), func(from, to int) error {
		return e.stepBatch(pass, queue[from:to], blind)
	})
	if e.stale[target] = queue[done:]; err == nil {
		e.stale[target] = queue[:0]
	}
	return err
}

func (e *Engine) stepBatch(pass Pass, batch []*tile, blind bool) error {
	e.jobs = slices.Grow(e.jobs[:0], len(batch))[:len(batch)]
	for i, t := range batch {
		e.describe(&e.jobs[i], t, pass.Generations)
	}
	var outcomes []Outcome
	if !blind {
		e.outcomes = slices.Grow(e.outcomes[:0], len(batch))[:len(batch)]
		outcomes = e.outcomes
	}
	if err := e.store.Step(pass, e.current, e.jobs, outcomes); err != nil {
		return err
	}
	target := e.current.Other()
	for i, t := range batch {
		t.stale[target] = false
		if blind {
			t.live[target], t.changing, t.counted[target] = Everywhere, true, false
		} else {
			e.record(t, target, outcomes[i])
		}
	}
	return nil
}

func (e *Engine) describe(job *Job, t *tile, depth int) {
	for i, neighbour := range t.around {
		job.Around[i] = neighbour.source(e.current)
	}
	job.Target, job.TargetBlank = t.slot, t.live[e.current.Other()] == 0
	job.Grid = e.shape.box(t.at, e.shape.bounds, Size)
	job.Patches = job.Patches[:0]
	if t.across == nil {
		return
	}
	for _, seam := range e.shape.seams(t.at, depth) {
		if seam.From = e.byPlace[seam.from].source(e.current); seam.From != Blank {
			job.Patches = append(job.Patches, seam.Patch)
		}
	}
}
