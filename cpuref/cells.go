package cpuref

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"gpulife/life"
)

// Occupied returns rectangles that together hold every live cell.
func (e *Engine) Occupied(ctx context.Context) ([]life.Rect, error) {
	areas := make([]life.Rect, 0, len(e.blocks))
	for corner := range e.blocks {
		areas = append(areas, e.areaOf(corner))
	}
	slices.SortFunc(areas, func(a, b life.Rect) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) })
	return areas, ctx.Err()
}

// Read returns the cells of an area.
func (e *Engine) Read(ctx context.Context, area life.Rect) (*life.Bitmap, error) {
	cells, err := life.NewBitmap(area)
	if err != nil {
		return nil, err
	}
	for _, corner := range e.liveCornersIn(area) {
		for y, row := range e.blocks[corner] {
			var ones uint64
			for x, state := range row {
				if state == 1 {
					ones |= 1 << x
				} else if state > 1 {
					cells.SetState(corner.x+int64(x), corner.y+int64(y), state)
				}
			}
			cells.SetWord(corner.x, corner.y+int64(y), ones, ones)
		}
	}
	return cells, ctx.Err()
}

// Census summarises the live cells of an area.
func (e *Engine) Census(ctx context.Context, area life.Rect) (life.Census, error) {
	var total life.Census
	for _, corner := range e.liveCornersIn(area) {
		cells, err := e.Read(ctx, e.areaOf(corner).Intersect(area))
		if err != nil {
			return life.Census{}, err
		}
		total = total.Add(cells.Census(e.universe))
	}
	return total, nil
}

// Write replaces the cells of the bitmap's area.
func (e *Engine) Write(ctx context.Context, cells *life.Bitmap) error {
	if err := e.rule.CheckCells(cells); err != nil {
		return err
	}
	return e.replace(ctx, cells.Area(), e.cornersIn(cells.Area()), func(part *life.Bitmap) { part.Copy(cells) })
}

// Fill replaces an area with a soup.
func (e *Engine) Fill(ctx context.Context, area life.Rect, soup life.Soup) error {
	if soup.Density <= 0 {
		return e.replace(ctx, area, slices.Values(e.liveCornersIn(area)), soup.Fill)
	}
	if err := e.checkMemory(e.blockCount(area)); err != nil {
		return err
	}
	return e.replace(ctx, area, e.cornersIn(area), soup.Fill)
}

// replace calls paint for each given block's part of an area. Nothing changes
// unless all of it succeeds.
func (e *Engine) replace(ctx context.Context, area life.Rect, corners iter.Seq[point], paint func(*life.Bitmap)) error {
	changed := map[point]*block{}
	count := len(e.blocks)
	for corner := range corners {
		part, err := life.NewBitmap(e.areaOf(corner).Intersect(area))
		if err != nil {
			return err
		}
		paint(part)
		var cells block
		if old := e.blocks[corner]; old != nil {
			cells = *old
			changed[corner] = nil
			count--
		}
		cells.copyFrom(part.Translate(-corner.x, -corner.y))
		if cells != (block{}) {
			changed[corner] = &cells
			count++
		}
		if err := cmp.Or(ctx.Err(), e.checkMemory(float64(count))); err != nil {
			return err
		}
	}
	for corner, cells := range changed {
		e.blocks[corner] = cells
		if cells == nil {
			delete(e.blocks, corner)
		}
	}
	return nil
}

func (b *block) copyFrom(part *life.Bitmap) {
	area := part.Area()
	for y := area.Y; y < area.Bottom(); y++ {
		clear(b[y][area.X:area.Right()])
		for run := range part.StateRuns(y) {
			for x := range run.Length {
				b[y][run.X+x] = run.State
			}
		}
	}
}
