// Package verify checks an engine while it runs.
//
// A run is cut into segments. Before a segment, the cells are copied to the
// reference, cpuref, and after it the two must agree. Where the reference would
// take too long over all of them, it checks patches in some short segments, each
// with the margin that can reach it. A fast second engine may make the whole run
// as well, and is compared cell for cell after every segment.
package verify

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/generation"
	"gpulife/internal/engine/hashlife"
	"gpulife/life"
)

// defaultEffort takes the reference about a quarter of a minute.
const defaultEffort = 2e9

// Run describes the run to check.
type Run struct {
	// Load puts the first generation into an engine, whatever it held.
	Load func(context.Context, life.Engine) error
	// Start is what Load should give.
	Start Source
	// Generations is how many are planned, and Effort is about how many cell
	// updates the reference may spend to check them whole. Patches get that
	// or less. Zero is the default effort.
	Generations int64
	Effort      float64
	// Second, if set, makes the empty engine to run alongside.
	Second func(life.Config) (life.Engine, error)
}

// Source gives the cells of any area.
type Source = sparse.ReadFunc

// Moved is the Source of a reader's cells, moved by (dx, dy).
func Moved(reader life.Reader, dx, dy int64) Source {
	return func(ctx context.Context, area life.Rect) (*life.Bitmap, error) {
		cells, err := reader.Read(ctx, area.Translate(-dx, -dy))
		if err != nil {
			return nil, err
		}
		return cells.Translate(dx, dy), nil
	}
}

// Engine is a life.Engine whose Step returns a *Mismatch when it goes wrong.
// After that its cells are of no use. It must not be edited.
type Engine struct {
	life.Engine
	run      Run
	first    int64
	coverage Coverage
	// second is nil if there is none, or no longer.
	second life.Engine
	// secondUpdates is about how many cell updates it has made.
	secondUpdates float64
	// pending survives a step that is interrupted.
	pending *segment
	// longSteps says that segments are those of longCycle.
	longSteps bool
	// HashLife is left to leap after segmentsUntil, and leapt says that it has been.
	segmentsUntil time.Time
	leapt         bool
}

// Watch checks the cells of an engine that has just been loaded, and returns
// the engine to step. Closing that closes the given one.
func Watch(ctx context.Context, engine life.Engine, run Run) (*Engine, error) {
	run.Effort = cmp.Or(run.Effort, defaultEffort)
	e := &Engine{Engine: engine, run: run, first: engine.Generation()}
	if err := e.checkStart(ctx); err != nil {
		return nil, errors.Join(err, e.closeSecond())
	}
	return e, nil
}

func (e *Engine) checkStart(ctx context.Context) error {
	if err := e.prepareForLeaps(ctx); err != nil {
		return err
	}
	if err := e.startSecond(ctx); err != nil {
		return err
	}
	start, err := e.plan(ctx, e.run.Start)
	if err != nil {
		return err
	}
	return e.check(ctx, start)
}

// Close frees the cells of both engines.
func (e *Engine) Close() error { return errors.Join(e.closeSecond(), e.Engine.Close()) }

// Unwrap returns the engine under test. Steps made on that are not checked.
func (e *Engine) Unwrap() life.Engine { return e.Engine }

// Coverage returns what the steps so far have checked.
func (e *Engine) Coverage() Coverage { return e.coverage }

// Step advances and checks.
func (e *Engine) Step(ctx context.Context, generations int64) error {
	target, err := generation.After(e.Generation(), generations)
	if err != nil {
		return err
	}
	// Only the engine under test can resume, so the rest ignores the context.
	steady := context.WithoutCancel(ctx)
	for e.Generation() < target {
		if e.pending == nil {
			if e.pending, err = e.plan(steady, e.Read); err != nil {
				return err
			}
		}
		left := e.pending.length - (e.Generation() - e.pending.start)
		if err := e.Engine.Step(ctx, min(left, target-e.Generation())); err != nil {
			return err
		}
		if err := e.CatchUp(steady); err != nil {
			return err
		}
	}
	return nil
}

// CatchUp checks the generations that an interrupted Step has left unchecked.
func (e *Engine) CatchUp(ctx context.Context) error {
	s := e.pending
	if s == nil || s.start == e.Generation() {
		return nil
	}
	e.pending = nil
	err := e.check(ctx, s)
	// A replay, segment by segment, could not come as far as leaps have.
	if found, ok := errors.AsType[*Mismatch](err); ok && !e.leapt {
		return e.locate(ctx, s.start, found)
	} else if err != nil {
		return err
	}
	e.coverage = e.coverage.Add(e.coverageOf(s))
	if e.second != nil && e.secondUpdates > mostUpdatesMade {
		return e.stopSecond(tooLong)
	}
	return nil
}

func (e *Engine) coverageOf(s *segment) Coverage {
	length := float64(e.Generation() - s.start)
	c := Coverage{
		Patches: len(s.patches), MissesEdges: len(s.patches) > 0 && edgesOutOfReach(e.Universe()),
		Total: s.cells * length, ByReference: min(s.checked, s.cells) * length,
	}
	if e.second != nil {
		c.BySecond = c.Total
	}
	if s.leap {
		c.Leapt = e.Generation() - s.start
	}
	c.Checked = max(c.ByReference, c.BySecond)
	return c
}

// check compares the engine's present generation with the references of the
// segment that led to it, and with the second engine.
func (e *Engine) check(ctx context.Context, s *segment) error {
	if err := e.advanceProbes(ctx, s); err != nil {
		return err
	}
	if err := e.advanceSecond(ctx); err != nil {
		return err
	}
	probes := s.probes
	if e.second != nil {
		probes = append(slices.Clone(probes), probe{reference: e.second, second: true})
	}
	var found []*Mismatch
	for _, p := range probes {
		mismatch, err := e.compare(ctx, p)
		if err != nil {
			return err
		}
		if mismatch != nil {
			found = append(found, mismatch)
		}
	}
	if len(found) == 0 {
		return nil
	}
	return slices.MinFunc(found, firstCell)
}

// compare returns nil if the engine agrees with the probe.
func (e *Engine) compare(ctx context.Context, p probe) (*Mismatch, error) {
	cell, err := p.compare(ctx, e.Engine)
	if err != nil {
		return nil, err
	}
	if cell == nil {
		if same, err := p.sameCensus(ctx, e.Engine); same || err != nil {
			return nil, err
		}
	}
	onHash := hashlife.Steps(e.Engine)
	return &Mismatch{
		Generation: e.Generation(), Steps: e.Generation() - e.first, Cell: cell, BySecond: p.second, OnHash: onHash,
	}, nil
}

// firstCell orders mismatches row by row, with wrong counts last.
func firstCell(a, b *Mismatch) int {
	switch {
	case a.Cell == nil && b.Cell == nil:
		return 0
	case a.Cell == nil:
		return 1
	case b.Cell == nil:
		return -1
	}
	return sparse.CompareDifferences(a.Cell, b.Cell)
}
