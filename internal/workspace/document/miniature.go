package document

import (
	"context"

	"gpulife/internal/cells/quadtree"
	"gpulife/internal/cells/sparse"
	"gpulife/life"
	"gpulife/pattern"
)

// mostShrunkTiles keeps Miniature to a fraction of a second.
const mostShrunkTiles = 8192

// Miniature returns a pattern within a square at the origin. A cell there stands for a square
// of the pattern's, and is alive if any of those is. The error may be sparse.ErrTooLarge.
func Miniature(ctx context.Context, opened *pattern.Pattern, side int64) (*life.Bitmap, error) {
	bounds := opened.Bounds()
	factor := (max(bounds.Width, bounds.Height, 1)-1)/side + 1
	small, err := life.NewBitmap(life.Rect{Width: (bounds.Width-1)/factor + 1, Height: (bounds.Height-1)/factor + 1})
	if err != nil || bounds.Empty() {
		return small, err
	}
	mark := func(x, y int64) { small.Set((x-bounds.X)/factor, (y-bounds.Y)/factor, true) }
	var counter tileCounter
	isTree := opened.Place(ctx, &counter) == nil
	switch {
	case isTree && factor >= quadtree.LeafSide:
		counter.tree.Walk(bounds, func(_ quadtree.ID, square life.Rect) bool {
			if square.Width <= factor {
				mark(max(square.X, bounds.X), max(square.Y, bounds.Y))
			}
			return square.Width > factor
		})
		return small, nil
	case counter.atMost(bounds) > mostShrunkTiles:
		return nil, sparse.ErrTooLarge
	}
	return small, markCells(ctx, opened, factor, mark)
}

// markCells visits both ends of each run, and cells a step apart between them.
func markCells(ctx context.Context, cells life.Reader, step int64, mark func(x, y int64)) error {
	occupied, err := cells.Occupied(ctx)
	if err != nil {
		return err
	}
	for _, area := range occupied {
		part, err := cells.Read(ctx, area)
		if err != nil {
			return err
		}
		for y := area.Y; y < area.Bottom(); y++ {
			for first, length := range part.Runs(y) {
				for x := first; x < first+length-1; x += step {
					mark(x, y)
				}
				mark(first+length-1, y)
			}
		}
	}
	return nil
}

// tileCounter also notes how much room a pattern asks for, before any tile is listed.
type tileCounter struct {
	treeTaker
	tiles int64
}

func (t *tileCounter) CheckRoom(tiles int64) error {
	t.tiles = tiles
	return t.treeTaker.CheckRoom(tiles)
}

// atMost goes by the bounds of a pattern that did not say.
func (t *tileCounter) atMost(bounds life.Rect) float64 {
	if t.tiles > 0 {
		return float64(t.tiles)
	}
	return float64(bounds.Width/sparse.TileSide+2) * float64(bounds.Height/sparse.TileSide+2)
}
