package identify

import (
	"context"
	"iter"
	"maps"
	"slices"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// point is a cell, a move, or a square of some lattice.
type point struct{ x, y int64 }

func (p point) plus(q point) point  { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point { return point{p.x - q.x, p.y - q.y} }
func (p point) times(n int64) point { return point{p.x * n, p.y * n} }
func (p point) over(n int64) point  { return point{p.x / n, p.y / n} }
func (p point) dot(q point) int64   { return p.x*q.x + p.y*q.y }

// length is in king's moves.
func (p point) length() int64 { return max(p.x, -p.x, p.y, -p.y) }

func (p point) rect() life.Rect { return life.Rect{X: p.x, Y: p.y, Width: 1, Height: 1} }

// around yields the square of points within a distance, in reading order.
func (p point) around(distance int64) iter.Seq[point] {
	return func(yield func(point) bool) {
		for y := p.y - distance; y <= p.y+distance; y++ {
			for x := p.x - distance; x <= p.x+distance; x++ {
				if !yield(point{x, y}) {
					return
				}
			}
		}
	}
}

// livesNext applies a rule to one cell.
func livesNext(rule life.Rule, cell point, alive func(point) bool) bool {
	var cells life.Neighbourhood
	for neighbour := range cell.around(1) {
		cells <<= 1
		if alive(neighbour) {
			cells |= 1
		}
	}
	return rule.Lives(cells)
}

// cellSet is live cells on the plane, in tiles. It is a [life.Reader].
type cellSet struct {
	tiles map[point]*life.Bitmap
	// last is the tile that was last asked for, which is nil if it is empty.
	last   *life.Bitmap
	lastAt point
}

func newCellSet() *cellSet { return &cellSet{tiles: map[point]*life.Bitmap{}} }

func readCells(ctx context.Context, from life.Reader) (*cellSet, error) {
	pieces, err := sparse.Pieces(ctx, from)
	if err != nil {
		return nil, err
	}
	set := newCellSet()
	for _, piece := range pieces {
		bitmap, err := from.Read(ctx, piece)
		if err != nil {
			return nil, err
		}
		for cell := range cellsOf(bitmap) {
			set.add(cell)
		}
	}
	return set, nil
}

func cellsOf(bitmap *life.Bitmap) iter.Seq[point] {
	return func(yield func(point) bool) {
		for y := bitmap.Area().Y; y < bitmap.Area().Bottom(); y++ {
			for start, length := range bitmap.Runs(y) {
				for x := start; x < start+length; x++ {
					if !yield(point{x, y}) {
						return
					}
				}
			}
		}
	}
}

func (c *cellSet) tileOf(cell point) *life.Bitmap {
	if corner := (point{cell.x &^ (sparse.TileSide - 1), cell.y &^ (sparse.TileSide - 1)}); corner != c.lastAt {
		c.last, c.lastAt = c.tiles[corner], corner
	}
	return c.last
}

func (c *cellSet) has(cell point) bool {
	tile := c.tileOf(cell)
	return tile != nil && tile.Get(cell.x, cell.y)
}

func (c *cellSet) add(cell point) {
	if c.tileOf(cell) == nil {
		area := life.Rect{X: c.lastAt.x, Y: c.lastAt.y, Width: sparse.TileSide, Height: sparse.TileSide}
		// One tile, in any universe, always fits a bitmap.
		c.last, _ = life.NewBitmap(area)
		c.tiles[c.lastAt] = c.last
	}
	c.last.Set(cell.x, cell.y, true)
}

func (c *cellSet) sortedTiles() []*life.Bitmap {
	return slices.SortedFunc(maps.Values(c.tiles), func(a, b *life.Bitmap) int {
		return sparse.Compare(a.Area(), b.Area())
	})
}

// within lists the live cells of an area, always in the same order.
func (c *cellSet) within(area life.Rect) (cells []point) {
	for _, tile := range c.sortedTiles() {
		if tile.Area().Intersect(area).Empty() {
			continue
		}
		for cell := range cellsOf(tile) {
			if area.Contains(cell.x, cell.y) {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

// Occupied implements [life.Reader].
func (c *cellSet) Occupied(context.Context) (areas []life.Rect, _ error) {
	for _, tile := range c.sortedTiles() {
		areas = append(areas, tile.Area())
	}
	return areas, nil
}

// Read implements [life.Reader].
func (c *cellSet) Read(_ context.Context, area life.Rect) (*life.Bitmap, error) {
	cells, err := life.NewBitmap(area)
	if err != nil {
		return nil, err
	}
	for _, tile := range c.tiles {
		cells.Copy(tile)
	}
	return cells, nil
}
