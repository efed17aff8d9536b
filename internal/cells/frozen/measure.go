package frozen

import (
	"context"
	"hash/maphash"

	"gpulife/internal/cells/quadtree"
	"gpulife/life"
)

// mostReadTiles can be read cell by cell in some seconds.
const mostReadTiles = 1 << 18

var hashSeed = maphash.MakeSeed()

// Outline is the census of a whole engine, without the checksum where that would be slow.
func Outline(ctx context.Context, engine life.Engine) (life.Census, error) {
	if tree, isTree := quadtree.Of(engine); isTree {
		return tree.Outline(), ctx.Err()
	}
	return engine.Census(ctx, engine.Universe().Bounds())
}

// OutlineIn is Outline for an area.
func OutlineIn(ctx context.Context, engine life.Engine, area life.Rect) (life.Census, error) {
	if tree, isTree := quadtree.Of(engine); isTree {
		return tree.Crop(area).Outline(), nil
	}
	return engine.Census(ctx, area)
}

// Readable is false if the cells stand for so many tiles that reading each would take too long.
func Readable(cells life.Reader) bool {
	tree, isTree := quadtree.Of(cells)
	return !isTree || tree.Tiles() <= mostReadTiles
}

// QuickEqual compares a copy from Capture with other cells, if that is possible without reading them.
func QuickEqual(captured, other life.Reader) (equal, known bool) {
	then, wasTree := quadtree.Of(captured)
	now, isTree := quadtree.Of(other)
	if !wasTree || !isTree {
		return false, false
	}
	// Within one table, equal cells are one node.
	return now.CopyTo(then.Table).Shrunk() == then, true
}

// Fingerprint returns the checksum of the cells' outline, or something to stand in for it.
func Fingerprint(cells life.Reader, outline life.Census) uint64 {
	tree, isTree := quadtree.Of(cells)
	if !isTree {
		return outline.Checksum
	}
	known := map[quadtree.ID]uint64{0: 0}
	var hash func(id quadtree.ID, level int) uint64
	hash = func(id quadtree.ID, level int) uint64 {
		sum, seen := known[id]
		switch {
		case seen:
			return sum
		case level == quadtree.LeafLevel && tree.Table.HasStates(id):
			return maphash.Comparable(hashSeed, tree.Table.States(id))
		case level == quadtree.LeafLevel:
			return maphash.Comparable(hashSeed, *tree.Table.Leaf(id))
		}
		var quarters [4]uint64
		for i, quarter := range tree.Table.Node(id).Array() {
			quarters[i] = hash(quarter, level-1)
		}
		known[id] = maphash.Comparable(hashSeed, quarters)
		return known[id]
	}
	return hash(tree.Root, tree.Level)
}

// QuickSketch calls mark with a corner of each square, of at most some side, that has live cells.
// It returns false if that is not possible without reading them.
func QuickSketch(cells life.Reader, side int64, mark func(x, y int64)) bool {
	tree, isTree := quadtree.Of(cells)
	if !isTree || side < quadtree.LeafSide {
		return false
	}
	bounds := tree.Bounds()
	tree.Walk(bounds, func(_ quadtree.ID, square life.Rect) bool {
		if square.Width <= side {
			mark(max(square.X, bounds.X), max(square.Y, bounds.Y))
		}
		return square.Width > side
	})
	return true
}
