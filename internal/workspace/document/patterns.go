package document

import (
	"context"
	"errors"

	"gpulife/internal/cells/quadtree"
	"gpulife/internal/cells/sparse"
	"gpulife/life"
	"gpulife/pattern"
)

// PatternBytes returns about how much memory an open pattern takes.
func PatternBytes(ctx context.Context, opened *pattern.Pattern) (int64, error) {
	if tree, isTree := treeOf(ctx, opened); isTree {
		return tree.Table.Bytes(), nil
	}
	return sparse.EstimateBytes(ctx, opened)
}

// CapturePattern is Capture for the whole of a pattern.
func CapturePattern(ctx context.Context, opened *pattern.Pattern, limit int64) (*sparse.Cells, error) {
	if tree, isTree := treeOf(ctx, opened); isTree {
		return captureTree(ctx, tree, limit)
	}
	return sparse.Capture(ctx, opened, opened.Bounds(), limit)
}

// treeOf returns a macrocell file's tree, which a pattern gives only to an engine.
func treeOf(ctx context.Context, opened *pattern.Pattern) (quadtree.Tree, bool) {
	var taker treeTaker
	err := opened.Place(ctx, &taker)
	return taker.tree, err == nil
}

// treeTaker is as much of an engine as takes a tree, and it has no room for tiles.
type treeTaker struct {
	life.Engine
	tree quadtree.Tree
}

func (*treeTaker) Universe() life.Universe { return life.Universe{} }
func (*treeTaker) SetGeneration(int64)     {}
func (*treeTaker) CheckRoom(int64) error   { return errors.ErrUnsupported }

func (t *treeTaker) LoadTree(_ context.Context, tree quadtree.Tree) error {
	t.tree = tree
	return nil
}
