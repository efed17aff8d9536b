package document

import (
	"context"

	"gpulife/internal/cells/frozen"
	"gpulife/internal/cells/sparse"
	"gpulife/life"
	"gpulife/pattern"
)

// mostShrunkTiles keeps Miniature to a fraction of a second.
const mostShrunkTiles = 8192

// Miniature returns a pattern within a square at the origin. A cell there stands for a square
// of the pattern's, and is alive if any of those is. A pattern that fits keeps its states.
// The error may be sparse.ErrTooLarge.
func Miniature(ctx context.Context, opened *pattern.Pattern, side int64) (*life.Bitmap, error) {
	bounds := opened.Bounds()
	factor := (max(bounds.Width, bounds.Height, 1)-1)/side + 1
	small, err := life.NewBitmap(life.Rect{Width: (bounds.Width-1)/factor + 1, Height: (bounds.Height-1)/factor + 1})
	if err != nil || bounds.Empty() {
		return small, err
	}
	if factor == 1 {
		cells, err := opened.Read(ctx, bounds)
		if err != nil {
			return nil, err
		}
		return cells.Translate(-bounds.X, -bounds.Y), nil
	}
	mark := func(x, y int64) { small.Set((x-bounds.X)/factor, (y-bounds.Y)/factor, true) }
	if frozen.QuickSketch(opened.Compact(ctx), factor, mark) {
		return small, nil
	}
	if opened.Tiles() > mostShrunkTiles {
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
