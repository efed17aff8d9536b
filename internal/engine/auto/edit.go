package auto

import (
	"context"

	"gpulife/internal/cells/quadtree"
	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

const (
	// fewTiles load into either engine in a moment.
	fewTiles = 1024
	// These are a quarter of what a tile of soup takes in a tree, with two states and with more.
	regularBytesPerTile, regularBytesWithStates = 3500, 12_000
	// mostWrittenTiles take HashLife some seconds to be given one by one.
	mostWrittenTiles = 1 << 18
)

// SetGeneration renumbers the present.
func (e *Engine) SetGeneration(generation int64) {
	if generation != e.Generation() {
		e.endTrial()
	}
	e.Engine.SetGeneration(generation)
}

// Write replaces the cells of the bitmap's area.
func (e *Engine) Write(ctx context.Context, cells *life.Bitmap) error {
	e.endTrial()
	return e.Engine.Write(ctx, cells)
}

// Fill replaces an area with a soup. Clearing everything returns to tiles, and
// forgets what was measured.
func (e *Engine) Fill(ctx context.Context, area life.Rect, soup life.Soup) error {
	e.endTrial()
	if err := e.Engine.Fill(ctx, area, soup); err != nil {
		return err
	}
	plane := e.Universe().Bounds()
	switch {
	case soup.Density > 0 && !area.Empty():
		e.meter.noteSoup()
	case area.Intersect(plane) == plane:
		e.meter = newMeter()
		if e.OnHash() && e.choice == Either {
			return e.moveToTiles(ctx)
		}
	}
	return nil
}

// LoadTree keeps a tree whole if it suits HashLife, or is too large for tiles.
func (e *Engine) LoadTree(ctx context.Context, tree quadtree.Tree) error {
	if e.OnHash() {
		return e.hash.LoadTree(ctx, tree)
	}
	if err := e.Fill(ctx, e.Universe().Bounds(), life.Soup{}); err != nil {
		return err
	}
	tileCount := tree.Tiles()
	noRoom := sparse.CheckRoom(e.Engine, tileCount)
	if e.choice == Either && (e.suitsHash(tree, tileCount) || noRoom != nil) {
		if err := e.moveToHash(ctx); err != nil {
			return err
		}
		return e.hash.LoadTree(ctx, tree)
	}
	if noRoom != nil {
		return noRoom
	}
	return sparse.Copy(ctx, e.Engine, tree)
}

// suitsHash takes a small tree with more states too, as it may well be done before a shader for it is compiled.
func (e *Engine) suitsHash(tree quadtree.Tree, tileCount int64) bool {
	if e.Rule().States() > 2 {
		return tileCount > 0 && tree.Table.Bytes()/max(tileCount, fewTiles) < regularBytesWithStates
	}
	return tileCount > fewTiles && tree.Table.Bytes()/tileCount < regularBytesPerTile
}

// CheckRoom implements sparse.Budgeted, for the engine that holds the cells now.
func (e *Engine) CheckRoom(tileCount int64) error { return sparse.CheckRoom(e.Engine, tileCount) }

// MakeRoom moves to HashLife if tiles have no room for a file, as HashLife may.
func (e *Engine) MakeRoom(ctx context.Context, tileCount int64) error {
	if e.CheckRoom(tileCount) == nil || e.choice != Either || tileCount > mostWrittenTiles {
		return nil
	}
	return e.moveToHash(ctx)
}
