package sparse

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"

	"gpulife/life"
)

// A piece is at most MaxPieceWidth by MaxPieceHeight cells, which is 1 MiB.
const (
	MaxPieceWidth  = 32768
	MaxPieceHeight = TileSide
)

// Pieces returns pieces that hold every live cell, in the order of Occupied.
func Pieces(ctx context.Context, cells life.Reader) ([]life.Rect, error) {
	occupied, err := cells.Occupied(ctx)
	return Join(occupied), err
}

// Join merges sorted rectangles that lie side by side.
func Join(sorted []life.Rect) []life.Rect {
	var joined []life.Rect
	for _, next := range sorted {
		last := len(joined) - 1
		adjacent := last >= 0 && joined[last].Y == next.Y && joined[last].Right() == next.X
		if adjacent && joined[last].Width+next.Width <= MaxPieceWidth {
			joined[last].Width += next.Width
		} else {
			joined = append(joined, next)
		}
	}
	return joined
}

// Split yields the tiles of a piece, from left to right.
func Split(piece life.Rect) iter.Seq[life.Rect] {
	return func(yield func(life.Rect) bool) {
		for x := piece.X; x < piece.Right(); x += TileSide {
			if !yield(life.Rect{X: x, Y: piece.Y, Width: min(TileSide, piece.Right()-x), Height: piece.Height}) {
				return
			}
		}
	}
}

// CountTiles returns how many tiles the pieces split into.
func CountTiles(pieces []life.Rect) (tiles int64) {
	for _, piece := range pieces {
		tiles += (piece.Width + TileSide - 1) / TileSide
	}
	return tiles
}

// TilesOver divides an area into tiles from its top-left corner. It returns
// those that touch any of the parts, in the order of Compare.
func TilesOver(parts []life.Rect, area life.Rect) []life.Rect {
	tiles := make(map[life.Rect]bool, len(parts))
	for _, part := range Within(parts, area) {
		for y := part.Y - (part.Y-area.Y)%TileSide; y < part.Bottom(); y += TileSide {
			for x := part.X - (part.X-area.X)%TileSide; x < part.Right(); x += TileSide {
				tiles[area.Intersect(life.Rect{X: x, Y: y, Width: TileSide, Height: TileSide})] = true
			}
		}
	}
	return slices.SortedFunc(maps.Keys(tiles), Compare)
}

// Compare orders rectangles by Y and then X.
func Compare(a, b life.Rect) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

// Within returns the parts of the pieces that are inside an area.
func Within(all []life.Rect, area life.Rect) []life.Rect {
	var inside []life.Rect
	for _, piece := range all {
		if part := piece.Intersect(area); !part.Empty() {
			inside = append(inside, part)
		}
	}
	return inside
}

// PackedBytes returns the size of an area's cells, with each row in whole words.
func PackedBytes(area life.Rect) int64 { return (area.Width + 63) / 64 * 8 * area.Height }

// LiveBounds returns the smallest rectangle around the live cells in the
// pieces. It works inward from both ends, so most pieces are never read.
func LiveBounds(ctx context.Context, read ReadFunc, all []life.Rect) (life.Rect, error) {
	var bounds life.Rect
	for i := range all {
		piece := all[i/2]
		if i%2 == 1 {
			piece = all[len(all)-1-i/2]
		}
		if piece.Intersect(bounds) == piece {
			continue
		}
		cells, err := read(ctx, piece)
		if err != nil {
			return life.Rect{}, err
		}
		bounds = bounds.Union(cells.Bounds())
	}
	return bounds, nil
}
