package sparse

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sort"

	"gpulife/life"
)

// tileOverhead is about what a tile costs in bytes besides its cells.
const tileOverhead = 96

// ErrTooLarge reports that a copy of some cells would pass its limit.
var ErrTooLarge = errors.New("there are too many cells to keep a copy of")

// Cells is a copy of an area, which never changes. It is a life.Reader.
type Cells struct {
	area life.Rect
	// tiles each hold a live cell. They line up in rows and columns, are cut
	// to the area, and are in the order of Compare.
	tiles []*life.Bitmap
}

// Capture copies an area, unless that would take more than limit bytes.
func Capture(ctx context.Context, from life.Reader, area life.Rect, limit int64) (*Cells, error) {
	occupied, err := from.Occupied(ctx)
	if err != nil {
		return nil, err
	}
	tiles := TilesOver(occupied, area)
	if bytesFor(planesOf(from), tiles...) > limit {
		return nil, ErrTooLarge
	}
	cells := &Cells{area: area}
	var bytes int64
	for _, piece := range Join(tiles) {
		bitmap, err := from.Read(ctx, piece)
		if err != nil {
			return nil, err
		}
		for area := range Split(piece) {
			if tile := bitmap.Crop(area); !tile.Bounds().Empty() {
				cells.tiles = append(cells.tiles, tile)
				bytes += bytesFor(tile.Planes(), area)
			}
		}
		if bytes > limit {
			return nil, ErrTooLarge
		}
	}
	return cells, nil
}

// EstimateBytes returns about how much memory a copy of all the cells takes.
func EstimateBytes(ctx context.Context, cells life.Reader) (int64, error) {
	occupied, err := cells.Occupied(ctx)
	return bytesFor(planesOf(cells), occupied...), err
}

// planesOf is 1 for cells that do not tell their rule.
func planesOf(cells life.Reader) int {
	if engine, ok := cells.(life.Engine); ok {
		return life.PlanesFor(engine.Rule().States())
	}
	return 1
}

func bytesFor(planes int, tiles ...life.Rect) (total int64) {
	for _, tile := range tiles {
		total += int64(planes)*PackedBytes(tile) + tileOverhead
	}
	return total
}

// Bytes returns about how much memory the copy takes.
func (c *Cells) Bytes() (total int64) {
	for _, tile := range c.tiles {
		total += bytesFor(tile.Planes(), tile.Area())
	}
	return total
}

// Area returns the rectangle that was copied.
func (c *Cells) Area() life.Rect { return c.area }

// Empty reports whether no cell is alive.
func (c *Cells) Empty() bool { return len(c.tiles) == 0 }

// Tiles yields the bitmaps that hold the live cells. Do not change them.
func (c *Cells) Tiles() iter.Seq[*life.Bitmap] { return slices.Values(c.tiles) }

// Occupied implements life.Reader.
func (c *Cells) Occupied(context.Context) ([]life.Rect, error) {
	areas := make([]life.Rect, len(c.tiles))
	for i, tile := range c.tiles {
		areas[i] = tile.Area()
	}
	return areas, nil
}

// Read implements life.Reader.
func (c *Cells) Read(_ context.Context, area life.Rect) (*life.Bitmap, error) {
	cells, err := life.NewBitmap(area)
	if err != nil {
		return nil, err
	}
	_, rest := cutBefore(c.tiles, func(tile life.Rect) bool { return tile.Bottom() > area.Y })
	for len(rest) > 0 && rest[0].Area().Y < area.Bottom() {
		top := rest[0].Area().Y
		row, below := cutBefore(rest, func(tile life.Rect) bool { return tile.Y > top })
		_, row = cutBefore(row, func(tile life.Rect) bool { return tile.Right() > area.X })
		row, _ = cutBefore(row, func(tile life.Rect) bool { return tile.X >= area.Right() })
		for _, tile := range row {
			cells.Copy(tile)
		}
		rest = below
	}
	return cells, nil
}

// cutBefore divides sorted tiles at the first one that passes the test.
func cutBefore(tiles []*life.Bitmap, test func(life.Rect) bool) (before, after []*life.Bitmap) {
	i := sort.Search(len(tiles), func(i int) bool { return test(tiles[i].Area()) })
	return tiles[:i], tiles[i:]
}

// At returns the same cells with the area's top-left corner at (x, y).
func (c *Cells) At(x, y int64) *Cells {
	dx, dy := x-c.area.X, y-c.area.Y
	moved := &Cells{area: c.area.Translate(dx, dy), tiles: make([]*life.Bitmap, len(c.tiles))}
	for i, tile := range c.tiles {
		moved.tiles[i] = tile.Translate(dx, dy)
	}
	return moved
}

// Transform returns the cells turned or mirrored, with the same top-left corner.
func (c *Cells) Transform(symmetry Symmetry) (*Cells, error) {
	result := &Cells{area: symmetry.Rect(c.area)}
	for _, tile := range c.tiles {
		turned, err := symmetry.Bitmap(tile)
		if err != nil {
			return nil, err
		}
		result.tiles = append(result.tiles, turned)
	}
	slices.SortFunc(result.tiles, func(a, b *life.Bitmap) int { return Compare(a.Area(), b.Area()) })
	return result.At(c.area.X, c.area.Y), nil
}
