// Package verify checks an engine against cpuref while it runs.
//
// A run is cut into short segments. Before each, the cells are copied to the
// reference, and after it the two must agree. Where the reference would take
// too long over all of them, only patches are copied, each with the margin
// that can reach it within the segment.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"gpulife/internal/celldiff"
	"gpulife/life"
)

const (
	// segmentLength is a multiple of every engine's pass length.
	segmentLength = 32
	// defaultEffort takes the reference about a quarter of a minute.
	defaultEffort = 2e9
)

// Run describes the run to check.
type Run struct {
	// Load puts the first generation into an engine, whatever it held.
	Load func(context.Context, life.Engine) error
	// Start is what Load should give.
	Start Source
	// Generations is how many are planned, and Effort is about how many cell
	// updates the reference may spend on them. Zero is the default effort.
	Generations int64
	Effort      float64
}

// Source gives the cells of any area.
type Source func(context.Context, life.Rect) (*life.Bitmap, error)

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

// Mismatch is the error for an engine that disagrees with the reference.
type Mismatch struct {
	Generation int64
	// Steps is how far Generation is from the start of the run.
	Steps int64
	// Cell is the first wrong one. It is nil if the cells are right and the
	// engine's count of them is not.
	Cell *celldiff.Difference
}

func (m *Mismatch) Error() string {
	generation := humanize.Comma(m.Generation)
	if m.Cell == nil {
		return "mismatch at generation " + generation + ": the cells are right, but their population, bounds or checksum is wrong"
	}
	return fmt.Sprintf("mismatch at generation %s: %v", generation, m.Cell)
}

// Coverage says how much of a run was checked.
type Coverage struct {
	// Patches is zero if every cell was checked.
	Patches int
	// Checked and Total count cell updates.
	Checked, Total float64
	// MissesEdges says that no patch could lie across an edge.
	MissesEdges bool
}

// Share is the part of the run that was checked, from 0 to 1.
func (c Coverage) Share() float64 {
	if c.Patches == 0 {
		return 1
	}
	return min(1, c.Checked/c.Total)
}

func (c Coverage) String() string {
	if c.Patches == 0 {
		return "every cell"
	}
	text := fmt.Sprintf("%s sampled patches, %.2g%% of the cell updates", humanize.Comma(int64(c.Patches)), 100*c.Share())
	if c.MissesEdges {
		text += ", none at the edges of this shifted torus"
	}
	return text
}

// Engine is a life.Engine whose Step returns a *Mismatch when it goes wrong.
// After that its cells are of no use. It must not be edited.
type Engine struct {
	life.Engine
	run      Run
	first    int64
	coverage Coverage
	// pending survives a step that is interrupted.
	pending *segment
}

// Watch checks the cells of an engine that has just been loaded, and returns
// the engine to step.
func Watch(ctx context.Context, engine life.Engine, run Run) (*Engine, error) {
	run.Effort = cmp.Or(run.Effort, defaultEffort)
	e := &Engine{Engine: engine, run: run, first: engine.Generation()}
	e.coverage.MissesEdges = edgesOutOfReach(engine.Universe())
	start, err := e.plan(ctx, run.Start, 0)
	if err != nil {
		return nil, err
	}
	return e, e.check(ctx, start)
}

// Coverage returns what the steps so far have checked.
func (e *Engine) Coverage() Coverage { return e.coverage }

// Step advances and checks.
func (e *Engine) Step(ctx context.Context, generations int64) error {
	// Only the engine under test can resume, so the rest ignores the context.
	steady := context.WithoutCancel(ctx)
	for target := e.Generation() + generations; e.Generation() < target; e.pending = nil {
		if e.pending == nil || e.pending.end() > target {
			length := min(target-e.Generation(), segmentLength-(e.Generation()-e.first)%segmentLength)
			next, err := e.plan(steady, e.Read, length)
			if err != nil {
				return err
			}
			e.pending = next
		}
		if err := e.Engine.Step(ctx, e.pending.end()-e.Generation()); err != nil {
			return err
		}
		if err := e.check(steady, e.pending); err != nil {
			return e.locate(steady, err)
		}
		e.coverage.Patches += len(e.pending.patches)
		e.coverage.Checked += e.pending.checked * float64(e.pending.length)
		e.coverage.Total += e.pending.cells * float64(e.pending.length)
	}
	return nil
}

// locate replays the run to find the earliest generation of the failed segment
// that is wrong. A fault that does not come again stays as it was found.
func (e *Engine) locate(ctx context.Context, found error) error {
	if _, ok := errors.AsType[*Mismatch](found); !ok {
		return found
	}
	for length := int64(1); length < e.pending.length; length++ {
		err := e.replay(ctx, length)
		if _, ok := errors.AsType[*Mismatch](err); ok {
			return err
		} else if err != nil {
			return errors.Join(found, err)
		}
	}
	return found
}

func (e *Engine) replay(ctx context.Context, length int64) error {
	if err := e.run.Load(ctx, e.Engine); err != nil {
		return err
	}
	for e.Generation() < e.pending.start {
		if err := e.Engine.Step(ctx, min(segmentLength, e.pending.start-e.Generation())); err != nil {
			return err
		}
	}
	shorter, err := e.plan(ctx, e.Read, length)
	if err != nil {
		return err
	}
	if err := e.Engine.Step(ctx, length); err != nil {
		return err
	}
	return e.check(ctx, shorter)
}

// check compares the engine, at the end of a segment, with the reference.
func (e *Engine) check(ctx context.Context, s *segment) error {
	var wrong []*celldiff.Difference
	counted := true
	for _, p := range s.probes {
		if err := p.reference.Step(ctx, s.length); err != nil {
			return err
		}
		cell, err := p.compare(ctx, e.Engine)
		if err != nil {
			return err
		}
		if cell != nil {
			wrong = append(wrong, cell)
		} else if same, err := p.sameCensus(ctx, e.Engine); err != nil {
			return err
		} else {
			counted = counted && same
		}
	}
	if len(wrong) == 0 && counted {
		return nil
	}
	mismatch := &Mismatch{Generation: s.end(), Steps: s.end() - e.first}
	if len(wrong) > 0 {
		mismatch.Cell = slices.MinFunc(wrong, celldiff.Compare)
	}
	return mismatch
}
