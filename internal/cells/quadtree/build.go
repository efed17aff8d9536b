package quadtree

import (
	"context"
	"sort"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// mostBuiltBytes limits a table that no engine's budget covers.
const mostBuiltBytes = 256 << 20

// OfLongRuns returns cells as a tree if they are a few runs over many tiles, which would take
// far longer to copy. It returns false for any others, and once the context has ended.
func OfLongRuns(ctx context.Context, cells *sparse.Blocks, survey sparse.Survey) (Tree, bool) {
	if cells.HasStates() || survey.Tiles <= max(MostSnapshotTiles, cells.Parts()) {
		return Tree{}, false
	}
	blocks, runs := cells.Areas()
	tree := NewTable().Empty().covering(survey.Bounds)
	tree.Root = tree.Table.build(RootSquare(tree.Level), runs, false)
	for _, area := range blocks {
		block, err := cells.Read(ctx, area)
		if err != nil {
			return Tree{}, false
		}
		tree, _ = tree.Write(block, mostBuiltBytes)
	}
	return tree, tree.Table.Bytes() <= mostBuiltBytes && ctx.Err() == nil
}

// build makes a square from the runs that touch it, which are in order of rows.
// Where every run is known to cross the whole square, its right half is a copy of its left.
func (t *Table) build(square life.Rect, runs []life.Rect, crossed bool) ID {
	if len(runs) == 0 || t.Bytes() > mostBuiltBytes {
		return 0
	}
	if square.Width == LeafSide {
		var leaf Leaf
		for _, run := range runs {
			leaf[run.Y-square.Y] |= columnsOf(run.Intersect(square), square)
		}
		return t.AddLeaf(&leaf)
	}
	middle := sort.Search(len(runs), func(i int) bool { return runs[i].Y >= square.Y+square.Height/2 })
	halves := [2][]life.Rect{runs[:middle], runs[middle:]}
	var quarters [4]ID
	for i := range quarters {
		quarter := Quarter(square, i)
		switch {
		case crossed && i%2 == 1:
			quarters[i] = quarters[i-1]
		case crossed:
			quarters[i] = t.build(quarter, halves[i/2], true)
		default:
			touching, allCross := runsTouching(halves[i/2], quarter)
			quarters[i] = t.build(quarter, touching, allCross)
		}
	}
	return t.Join(QuadOf(quarters))
}

func runsTouching(runs []life.Rect, square life.Rect) (touching []life.Rect, allCross bool) {
	left, right := square.X, square.Right()
	allCross = true
	for _, run := range runs {
		if end := run.X + run.Width; run.X < right && end > left {
			touching = append(touching, run)
			allCross = allCross && run.X <= left && end >= right
		}
	}
	return touching, allCross
}
