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
	leaf := make([]Leaf, tree.Table.planes)
	targets := []*life.Bitmap{cells}
	tree.Walk(area, func(id ID, square life.Rect) bool {
		if square.Width > LeafSide {
			return true
		}
		tree.Table.readPlanes(id, leaf)
		for plane := range leaf {
			for y, row := range &leaf[plane] {
				if row == 0 {
					continue
				}
				for len(targets) <= plane {
					targets = append(targets, cells.Plane(len(targets)))
				}
				targets[plane].SetWord(square.X, square.Y+int64(y), uint64(row), uint64(row))
			}
		}
		return true
	})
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
