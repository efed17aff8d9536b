package verify

import (
	"context"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// probe is a reference engine and the cells that it stands for.
type probe struct {
	reference life.Engine
	// windows is empty when the reference holds the whole universe.
	windows []window
	// second is whether the second engine stands in for the reference.
	second bool
}

// window is an area of the engine that the reference holds, moved by (dx, dy).
type window struct {
	copied life.Rect
	// trusted is the part that the cells left behind cannot reach in a segment.
	trusted life.Rect
	dx, dy  int64
}

func (p probe) want(w window) Source { return Moved(p.reference, -w.dx, -w.dy) }

// compare returns a cell that the engine has wrong, or nil.
func (p probe) compare(ctx context.Context, engine life.Engine) (*sparse.Difference, error) {
	if len(p.windows) == 0 {
		return sparse.Diff(ctx, engine, p.reference)
	}
	for _, w := range p.windows {
		if cell, err := sparse.DiffArea(ctx, engine.Read, p.want(w), w.trusted); cell != nil || err != nil {
			return cell, err
		}
	}
	return nil, nil
}

// sameCensus reports whether the engine counts the probe's cells correctly.
func (p probe) sameCensus(ctx context.Context, engine life.Engine) (bool, error) {
	if len(p.windows) > 0 {
		first := p.windows[0]
		cells, err := p.want(first)(ctx, first.trusted)
		if err != nil {
			return false, err
		}
		got, err := engine.Census(ctx, cells.Area())
		return got == cells.Census(engine.Universe()), err
	}
	want, err := p.reference.Census(ctx, engine.Universe().Bounds())
	if err != nil {
		return false, err
	}
	got, err := engine.Census(ctx, engine.Universe().Bounds())
	if got.NoChecksum {
		want.Checksum, want.NoChecksum = 0, true
	}
	return got == want, err
}
