package pattern

import (
	"context"
	"slices"
	"sync"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// Turn returns the pattern turned clockwise by a number of quarter turns. A
// negative number turns it anticlockwise. The rule is not turned.
//
// The top-left corner of [Pattern.Bounds] stays in place, unless the cells must
// move to stay inside the pattern's universe. If they no longer fit its grid,
// the result is on the unbounded plane, and has a warning.
//
// The result shares p's cells and does not change p. Close p after the last use
// of both.
func (p *Pattern) Turn(quarters int) *Pattern {
	var symmetry sparse.Symmetry
	for range quarters & 3 {
		symmetry = symmetry.Then(sparse.Clockwise)
	}
	return p.transform(symmetry)
}

// Mirror returns the pattern with left and right swapped. Mirror().Turn(2) swaps
// top and bottom. The result is placed, and shares p's cells, as with [Pattern.Turn].
func (p *Pattern) Mirror() *Pattern { return p.transform(sparse.MirrorX) }

func (p *Pattern) transform(symmetry sparse.Symmetry) *Pattern {
	result := *p
	result.closer = nil
	result.cropped = nil
	result.Comments = slices.Clone(p.Comments)
	result.Warnings = slices.Clone(p.Warnings)
	if p.bounds.Empty() {
		return &result
	}
	result.resize(symmetry.Rect(p.bounds))

	// Always start from the file's cells, so that many turns cost no more than one.
	view := transformed{source: p.cells, pieces: p.pieces, bounds: p.bounds}
	if earlier, ok := p.cells.(transformed); ok {
		view = earlier
	}
	view.symmetry = view.symmetry.Then(symmetry)
	turned := view.symmetry.Rect(view.bounds)
	view.dx, view.dy = result.bounds.X-turned.X, result.bounds.Y-turned.Y
	result.cells = view
	result.pieces = sync.OnceValue(view.Pieces)
	result.planeTiles = 0
	return &result
}

// resize gives the bounds a new width and height, and keeps them in the universe.
func (p *Pattern) resize(size life.Rect) {
	if grid := p.Universe.Bounds(); size.Width > grid.Width || size.Height > grid.Height {
		p.warn("the turned pattern is %dx%d and does not fit its %s grid, so it is on the unbounded plane",
			size.Width, size.Height, gridSize(p.Universe))
		p.Universe = life.Universe{}
	}
	p.bounds.Width, p.bounds.Height = size.Width, size.Height
	p.bounds = movedInside(p.bounds, sparse.Range)
	p.bounds = movedInside(p.bounds, p.Universe.Bounds())
}

// movedInside moves an area as little as it can to be inside a limit.
func movedInside(area, limit life.Rect) life.Rect {
	area.X = max(limit.X, min(area.X, limit.Right()-area.Width))
	area.Y = max(limit.Y, min(area.Y, limit.Bottom()-area.Height))
	return area
}

// transformed is a store that turns or mirrors another store's cells as they
// are read, and then moves them by (dx, dy).
type transformed struct {
	source store
	// pieces and bounds are in the source's coordinates.
	pieces   func() []life.Rect
	bounds   life.Rect
	symmetry sparse.Symmetry
	dx, dy   int64
}

func (t transformed) destination(area life.Rect) life.Rect {
	return t.symmetry.Rect(area).Translate(t.dx, t.dy)
}

func (t transformed) Pieces() []life.Rect {
	areas := make([]life.Rect, len(t.pieces()))
	for i, piece := range t.pieces() {
		areas[i] = t.destination(piece)
	}
	return sparse.Join(sparse.TilesOver(areas, t.destination(t.bounds)))
}

func (t transformed) Read(ctx context.Context, area life.Rect) (*life.Bitmap, error) {
	if area.Empty() {
		return life.NewBitmap(area)
	}
	cells, err := t.source.Read(ctx, t.symmetry.Inverse().Rect(area.Translate(-t.dx, -t.dy)))
	if err != nil {
		return nil, err
	}
	if cells, err = t.symmetry.Bitmap(cells); err != nil {
		return nil, err
	}
	return cells.Translate(t.dx, t.dy), nil
}
