package auto

import (
	"context"

	"gpulife/internal/cells/quadtree"
	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

const (
	// fewTiles of Life load into either engine in a moment, and are quick to step.
	fewTiles = 1024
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

// LoadTree keeps a tree whole if it is large and regular, or too large for tiles.
func (e *Engine) LoadTree(ctx context.Context, tree quadtree.Tree) error {
	if e.OnHash() {
		return e.hash.LoadTree(ctx, tree)
	}
	if err := e.Fill(ctx, e.Universe().Bounds(), life.Soup{}); err != nil {
		return err
	}
	tileCount := tree.Tiles()
	noRoom := sparse.CheckRoom(e.Engine, tileCount)
	regular := float64(tileCount)*e.costs.step > fewTiles && tree.Table.Bytes()/tileCount < e.costs.regularBytes
	if e.choice == Either && (regular || noRoom != nil) {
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

// CheckRoom implements sparse.Budgeted, for the engine that holds the cells now.
func (e *Engine) CheckRoom(tileCount int64) error { return sparse.CheckRoom(e.Engine, tileCount) }

// MakeRoom moves to HashLife if tiles have no room for a file, as HashLife may.
func (e *Engine) MakeRoom(ctx context.Context, tileCount int64) error {
	if e.CheckRoom(tileCount) == nil || e.choice != Either || tileCount > mostWrittenTiles {
		return nil
	}
	return e.moveToHash(ctx)
}
