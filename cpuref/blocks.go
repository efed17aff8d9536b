package cpuref

import (
	"iter"

	"gpulife/life"
)

// blockSide is a multiple of 32 so that the checksums of blocks add up.
const blockSide = 32

type point struct{ x, y int64 }

// block is a square of states, indexed by y and then x.
type block [blockSide][blockSide]uint8

// liveBounds is relative to the block's top-left cell.
func (b *block) liveBounds() (live life.Rect) {
	for y := range b {
		if b[y] == [blockSide]uint8{} {
			continue
		}
		for x, cell := range b[y] {
			if cell != 0 {
				live = live.Union(life.Rect{X: int64(x), Y: int64(y), Width: 1, Height: 1})
			}
		}
	}
	return live
}

// cornerOf returns the top-left cell of the block that holds a cell.
func (e *Engine) cornerOf(cell point) point {
	return point{cell.x - (cell.x-e.bounds.X)&(blockSide-1), cell.y - (cell.y-e.bounds.Y)&(blockSide-1)}
}

// areaOf returns the part of a block that is inside the universe.
func (e *Engine) areaOf(corner point) life.Rect {
	return e.bounds.Intersect(life.Rect{X: corner.x, Y: corner.y, Width: blockSide, Height: blockSide})
}

func (e *Engine) blockCount(area life.Rect) float64 {
	area = area.Intersect(e.bounds)
	if area.Empty() {
		return 0
	}
	first := e.cornerOf(point{area.X, area.Y})
	return float64((area.Right()-1-first.x)/blockSide+1) * float64((area.Bottom()-1-first.y)/blockSide+1)
}

// cornersIn yields every block that touches an area, empty or not.
func (e *Engine) cornersIn(area life.Rect) iter.Seq[point] {
	area = area.Intersect(e.bounds)
	first := e.cornerOf(point{area.X, area.Y})
	return func(yield func(point) bool) {
		for y := first.y; y < area.Bottom() && !area.Empty(); y += blockSide {
			for x := first.x; x < area.Right(); x += blockSide {
				if !yield(point{x, y}) {
					return
				}
			}
		}
	}
}

// liveCornersIn returns the blocks that touch an area and are not empty. It is
// quick however large the area.
func (e *Engine) liveCornersIn(area life.Rect) (corners []point) {
	if e.blockCount(area) < float64(len(e.blocks)) {
		for corner := range e.cornersIn(area) {
			if e.blocks[corner] != nil {
				corners = append(corners, corner)
			}
		}
		return corners
	}
	for corner := range e.blocks {
		if !e.areaOf(corner).Intersect(area).Empty() {
			corners = append(corners, corner)
		}
	}
	return corners
}
