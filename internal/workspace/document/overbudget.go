package document

import (
	"context"

	"gpulife/internal/cells/ability"
	"gpulife/internal/engine/tiles"
	"gpulife/life"
)

// frontier is the furthest generation that some cells have been run to. It outlives the
// entries of that run, which the first step after going back drops.
type frontier struct {
	lineage    Lineage
	generation int64
}

func allowOverBudget(engine life.Engine, allowed bool) {
	if limited, ok := ability.Find[tiles.OverBudget](engine); ok {
		limited.AllowOverBudget(allowed)
	}
}

func (d *Document) setReplaying(replaying bool) {
	d.replaying = replaying
	allowOverBudget(d.engine, replaying)
}

// stepWithinBudget steps. Generations that have fitted before are a replay, whatever
// key asks for them, so only those beyond are held to the budget.
func (d *Document) stepWithinBudget(ctx context.Context, generations int64) (done int64, err error) {
	if again := min(generations, d.furthest()-d.engine.Generation()); again > 0 {
		d.setReplaying(true)
		done, err = d.timedStep(ctx, again)
		d.setReplaying(false)
		if err != nil || done == generations {
			return done, err
		}
	}
	more, err := d.timedStep(ctx, generations-done)
	return done + more, err
}

// furthest returns the last generation that the present cells are known to reach.
func (d *Document) furthest() int64 {
	if lineage := d.Lineage(); d.frontier.lineage != lineage {
		d.frontier = frontier{lineage, d.engine.Generation()}
	}
	for _, later := range d.entries[d.leadingTo(d.now+1):] {
		if !later.isRun {
			break
		}
		d.frontier.generation = max(d.frontier.generation, later.generation+later.end-later.start)
	}
	return d.frontier.generation
}
