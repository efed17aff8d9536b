package quadtree

import (
	"context"
	"fmt"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// MostTiles is the most that a tree is ever expanded to. An engine would need over 256 GiB for them.
const MostTiles = 1 << 24

// MostSnapshotTiles take up to 128 MiB in a snapshot, where their tree may take a few kilobytes.
const MostSnapshotTiles = 1 << 14

// ErrTooManyTiles reports a tree that cannot be given tile by tile.
var ErrTooManyTiles = fmt.Errorf("the pattern is too large: it expands to more than %d occupied squares of %dx%[2]d "+
	"cells, which only --engine hash and macrocell files (.mc) can hold", MostTiles, sparse.TileSide)

// Read returns the cells of an area.
func (tree Tree) Read(ctx context.Context, area life.Rect) (*life.Bitmap, error) {
	cells, err := life.NewBitmap(area)
	if err != nil {
		return nil, err
	}
	leaves := planeCache{tree.Table, map[ID][]Leaf{}}
	for plane := range tree.Table.planes {
		var target *life.Bitmap
		tree.Walk(area, func(id ID, square life.Rect) bool {
			if square.Width > LeafSide {
				return true
			}
			rows := leaves.plane(id, plane)
			if target == nil && *rows != (Leaf{}) {
				target = cells.Plane(plane)
			}
			for y, row := range rows {
				if row != 0 {
					target.SetWord(square.X, square.Y+int64(y), uint64(row), uint64(row))
				}
			}
			return true
		})
	}
	return cells, ctx.Err()
}

// Occupied returns squares that together hold every live cell.
func (tree Tree) Occupied(ctx context.Context) ([]life.Rect, error) {
	count := tree.Tiles()
	if count > MostTiles {
		return nil, ErrTooManyTiles
	}
	occupied := make([]life.Rect, 0, count)
	tree.eachRow(func(row []life.Rect) { occupied = append(occupied, row...) })
	return occupied, ctx.Err()
}

// Pieces is sparse.Pieces in less memory. The tree must not have over MostTiles.
func (tree Tree) Pieces() (pieces []life.Rect) {
	tree.eachRow(func(row []life.Rect) { pieces = append(pieces, sparse.Join(row)...) })
	return pieces
}

// eachRow visits the rows of tiles from the top, so that they need no sorting.
func (tree Tree) eachRow(visit func(row []life.Rect)) {
	side := int64(1) << min(tree.Level, sparse.TileSideLog)
	var tiles []life.Rect
	_ = tree.eachBand(sparse.TileSideLog, func(y int64, band []stretch) error {
		tiles = tiles[:0]
		for _, s := range band {
			for i := range s.count {
				tiles = append(tiles, life.Rect{X: s.x + i*side, Y: y, Width: side, Height: side})
			}
		}
		visit(tiles)
		return nil
	})
}
