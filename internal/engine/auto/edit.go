package auto

import (
	"context"
	"errors"

	"gpulife/internal/cells/quadtree"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/tiny"
	"gpulife/life"
)

const (
	// tinyTiles may hold no more than a tiny pattern.
	tinyTiles = 4
	// manyTiles go to a GPU as they are loaded.
	manyTiles = 4096
	// quickMove is the seconds in which a small tree becomes tiles.
	quickMove = 0.005
	// These are a quarter of what a tile of soup takes in a tree, with two states and with more.
	regularBytesPerTile, regularBytesWithStates = 3500, 12_000
	// mostWrittenTiles take HashLife some seconds to be given one by one.
	mostWrittenTiles = 1 << 18
)

// Write replaces the cells of the bitmap's area.
func (e *Engine) Write(ctx context.Context, cells *life.Bitmap) error {
	_, held := e.tileWork()
	if err := e.expect(ctx, held); err != nil {
		return err
	}
	err := e.Engine.Write(ctx, cells)
	if !errors.Is(err, tiny.ErrUnfit) {
		return err
	}
	if err := e.moveTo(ctx, OnCPU); err != nil {
		return err
	}
	return e.Engine.Write(ctx, cells)
}

// Fill replaces an area with a soup, which goes to the shader unless it is tiny.
// Clearing everything forgets what was counted.
func (e *Engine) Fill(ctx context.Context, area life.Rect, soup life.Soup) error {
	if e.isTiny() {
		if err := e.Engine.Fill(ctx, area, soup); !errors.Is(err, tiny.ErrUnfit) {
			return err
		}
	}
	isSoup := soup.Density != 0 && !area.Empty()
	if e.isTiny() || isSoup && e.place == OnCPU {
		if err := e.moveTo(ctx, e.placeForSoup()); err != nil {
			return err
		}
	}
	if err := e.Engine.Fill(ctx, area, soup); err != nil {
		return err
	}
	e.account.soup = e.account.soup || isSoup
	if all := e.Universe().Bounds(); isSoup || area.Intersect(all) != all {
		return nil
	}
	e.account = account{}
	switch {
	case e.choice != Either || e.place == OnShader:
		return nil
	case e.startsTiny():
		return e.switchTo(tiny.New(e.Rule()), OnCPU)
	}
	return e.moveTo(ctx, e.placeForFewTiles())
}

// expect moves to the engine of tiles that should be given so many.
func (e *Engine) expect(ctx context.Context, tileCount int64) error {
	switch {
	case e.place != OnCPU || tileCount <= tinyTiles:
		return nil
	case tileCount > manyTiles && e.openShader() != nil && !e.shader.Software:
		if moved, err := e.tryMove(ctx, OnShader); moved || err != nil {
			return err
		}
		// The CPU engine has more room, so do not try again.
		e.shader = nil
	}
	return e.moveTo(ctx, OnCPU)
}

// LoadTree keeps a tree whole if it suits HashLife, or is too large for tiles.
func (e *Engine) LoadTree(ctx context.Context, tree quadtree.Tree) error {
	if e.place == OnHash {
		return e.hash().LoadTree(ctx, tree)
	}
	if err := e.Fill(ctx, e.Universe().Bounds(), life.Soup{}); err != nil {
		return err
	}
	tileCount := tree.Tiles()
	if !e.mayHash() || !e.suitsHash(tree, tileCount) {
		if err := e.expect(ctx, tileCount); err != nil {
			return err
		}
		noRoom := e.CheckRoom(tileCount)
		if noRoom == nil {
			return sparse.Copy(ctx, e, tree)
		} else if !e.mayHash() {
			return noRoom
		}
	}
	if err := e.moveTo(ctx, OnHash); err != nil {
		return err
	}
	return e.hash().LoadTree(ctx, tree)
}

func (e *Engine) mayHash() bool { return e.choice == Either && e.CanChoose() }

func (e *Engine) suitsHash(tree quadtree.Tree, tileCount int64) bool {
	regular := int64(regularBytesPerTile)
	if e.Rule().States() > 2 {
		regular = regularBytesWithStates
	}
	// Even an empty table takes some bytes.
	const leastTiles = 1024
	return float64(tileCount)*e.cost().move > quickMove && tree.Table.Bytes()/max(tileCount, leastTiles) < regular
}

// CheckRoom implements sparse.Budgeted, for the engine that holds the cells now.
func (e *Engine) CheckRoom(tileCount int64) error {
	if !e.isTiny() || tileCount <= tinyTiles {
		return sparse.CheckRoom(e.Engine, tileCount)
	}
	next, err := e.options.NewCPU()
	if err != nil {
		return err
	}
	return errors.Join(sparse.CheckRoom(next, tileCount), next.Close())
}

// MakeRoom moves to the engine that should be given a file. That is HashLife if tiles have no room, as it may.
func (e *Engine) MakeRoom(ctx context.Context, tileCount int64) error {
	if err := e.expect(ctx, tileCount); err != nil {
		return err
	}
	if e.CheckRoom(tileCount) == nil || !e.mayHash() || tileCount > mostWrittenTiles {
		return nil
	}
	return e.moveTo(ctx, OnHash)
}
