package document

import (
	"context"
	"fmt"

	"github.com/dustin/go-humanize"

	"gpulife/internal/cells/quadtree"
	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// mostExpandedTiles take some seconds to write one by one.
const mostExpandedTiles = 1 << 18

// CopyLimit returns the most bytes that one copy of cells may take.
func (d *Document) CopyLimit() int64 { return d.options.Budget / 4 }

// Copyable reports whether the cells are few enough for checkpoints. If not,
// going back replays everything since the source was loaded.
func (d *Document) Copyable() (bool, error) {
	var err error
	if tree, isTree := quadtree.Of(d.engine); isTree {
		d.copyBytes = tree.CopyTo(quadtree.NewTable()).Table.Bytes()
	} else {
		d.copyBytes, err = sparse.EstimateBytes(d.lifetime, d.engine)
	}
	return d.copyBytes <= d.CopyLimit(), err
}

// Copy returns the present cells, for any goroutine, and the bytes that they take. A tree
// stays a tree. If they take more than the limit, the error is sparse.ErrTooLarge.
func (d *Document) Copy(ctx context.Context, limit int64) (cells life.Reader, bytes int64, err error) {
	if tree, isTree := quadtree.Of(d.engine); isTree {
		tree = tree.CopyTo(quadtree.NewTable())
		bytes = tree.Table.Bytes()
		if bytes > limit {
			return nil, bytes, sparse.ErrTooLarge
		}
		return tree, bytes, nil
	}
	if bytes, err = sparse.EstimateBytes(ctx, d.engine); err != nil {
		return nil, 0, err
	}
	if bytes > limit {
		return nil, bytes, sparse.ErrTooLarge
	}
	captured, err := sparse.Capture(ctx, d.engine, d.config.Universe.Bounds(), limit)
	if err != nil {
		return nil, bytes, err
	}
	return captured, captured.Bytes(), nil
}

// Capture is sparse.Capture of the live cells of an area, within their bounds. It
// does not list the tiles of a tree that has too many.
func Capture(ctx context.Context, engine life.Engine, area life.Rect, limit int64) (*sparse.Cells, int64, error) {
	if tree, isTree := quadtree.Of(engine); isTree {
		tree = tree.Crop(area)
		cells, err := captureTree(ctx, tree, limit)
		return cells, tree.Population(), err
	}
	census, err := engine.Census(ctx, area)
	if err != nil {
		return nil, 0, err
	}
	cells, err := sparse.Capture(ctx, engine, census.Bounds, limit)
	return cells, census.Population, err
}

// captureTree is sparse.Capture of a whole tree, which it counts before it expands.
func captureTree(ctx context.Context, tree quadtree.Tree, limit int64) (*sparse.Cells, error) {
	if tooManyTiles(tree, limit) {
		return nil, sparse.ErrTooLarge
	}
	return sparse.Capture(ctx, tree, tree.Bounds(), limit)
}

// tooManyTiles allows for another lattice, on which one tile may hold cells from four of the tree's.
func tooManyTiles(tree quadtree.Tree, limit int64) bool {
	return tree.Tiles()/4 > limit/sparse.TileBytes
}

// copyInto writes cells into an empty engine, unless a tree would take too long to expand there.
func copyInto(ctx context.Context, engine life.Engine, cells life.Reader) error {
	_, loads := engine.(quadtree.Loader)
	tree, isTree := quadtree.Of(cells)
	if !isTree || loads {
		return quadtree.Copy(ctx, engine, cells)
	}
	tileCount := tree.Tiles()
	if tileCount > mostExpandedTiles {
		return fmt.Errorf("the pattern is too large to leave HashLife: it has cells in over %s squares of %dx%[2]d",
			humanize.Comma(mostExpandedTiles), sparse.TileSide)
	}
	if budgeted, ok := engine.(sparse.Budgeted); ok {
		if err := budgeted.CheckRoom(tileCount); err != nil {
			return err
		}
	}
	return sparse.Copy(ctx, engine, tree)
}
