package pattern

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"gpulife/internal/cells/quadtree"
	"gpulife/internal/cells/raster"
	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// Place writes the cells into an empty engine and sets its generation.
//
// The engine's universe need not be the pattern's own. On a bounded grid the
// pattern is centred if it has no position or does not fit there, and one that
// is larger than the grid is a [*SizeError]. Triangles move one more cell if
// they would otherwise point the other way. Nor need the engine's rule be the
// pattern's: the states change as in [Pattern.Under].
func (p *Pattern) Place(ctx context.Context, engine life.Engine) error {
	return p.PlacePart(ctx, engine, engine.Universe())
}

// PlacePart is Place for an engine that holds only a [life.Universe.Band] of
// the whole universe. Cells outside the band are not read.
func (p *Pattern) PlacePart(ctx context.Context, engine life.Engine, whole life.Universe) error {
	p, err := p.Under(ctx, engine.Rule())
	if err != nil {
		return err
	}
	p = p.On(whole)
	dx, dy, err := p.offsetIn(whole)
	if err != nil {
		return err
	}
	if p.turnsTriangles(whole, dx, dy) {
		if dx, dy, err = p.offsetBeside(whole, dx, dy); err != nil {
			return err
		}
	}
	if err := p.write(ctx, engine, whole, dx, dy); err != nil {
		return err
	}
	engine.SetGeneration(p.Generation)
	return nil
}

// roomMaker is an engine that can change how it holds cells, so that more of them fit.
type roomMaker interface {
	MakeRoom(ctx context.Context, tiles int64) error
}

func (p *Pattern) write(ctx context.Context, engine life.Engine, whole life.Universe, dx, dy int64) error {
	if loader, loads := engine.(quadtree.Loader); loads && dx == 0 && dy == 0 {
		if tree, isTree := quadtree.Of(p.Compact(ctx)); isTree {
			return loader.LoadTree(ctx, tree)
		}
	}
	if flexible, ok := engine.(roomMaker); ok {
		if err := flexible.MakeRoom(ctx, p.leastTiles(whole)); err != nil {
			return err
		}
	}
	budget, budgeted := engine.(sparse.Budgeted)
	budgeted = budgeted && engine.Universe() == whole
	if budgeted && budget.CheckRoom(p.leastTiles(whole)) != nil {
		// The error gives the likely need, not the least.
		return budget.CheckRoom(p.tiles)
	}
	if err := p.checkExpansion(); err != nil {
		return err
	}
	transfer := sparse.Transfer{Read: p.readStore, Pieces: p.pieces(), DX: dx, DY: dy}
	if soup, ok := p.cells.(*raster.Soup); ok {
		transfer.Read = soup.ReusingReader()
	}
	err := transfer.To(ctx, engine)
	if _, full := errors.AsType[*life.MemoryError](err); full && budgeted {
		// The engine has seen only the first pieces, and so understates the need.
		return cmp.Or(budget.CheckRoom(max(p.tiles, sparse.CountTiles(p.pieces()))), err)
	}
	return err
}

// Compact returns the same cells in the form that is quickest to measure and to copy.
func (p *Pattern) Compact(ctx context.Context) life.Reader {
	if tree, isTree := p.tree(); isTree {
		return tree
	}
	if blocks, isText := p.cells.(*sparse.Blocks); isText {
		if tree, built := quadtree.OfLongRuns(ctx, blocks, sparse.Survey{Bounds: p.bounds, Tiles: p.tiles}); built {
			return tree
		}
	}
	return p
}

// Tiles returns about how many rectangles [Pattern.Occupied] has, without listing them.
// Where the file does not tell, it goes by the bounds.
func (p *Pattern) Tiles() int64 {
	if p.tiles > 0 {
		return p.tiles
	}
	covering := float64(p.bounds.Width/sparse.TileSide+2) * float64(p.bounds.Height/sparse.TileSide+2)
	return int64(min(covering, sparse.MostSurveyedTiles))
}

// leastTiles is sure to be needed for the cells in a universe.
func (p *Pattern) leastTiles(universe life.Universe) int64 {
	// On another lattice, one tile may hold cells from four of the pattern's.
	least := p.tiles / 4
	if !bounded(universe) {
		least = max(least, p.planeTiles)
	}
	return least
}

func (p *Pattern) offsetIn(universe life.Universe) (dx, dy int64, err error) {
	grid, own := universe.Bounds(), p.bounds
	switch {
	case own.Empty(), !bounded(universe), p.positioned && own.Intersect(grid) == own:
		return 0, 0, nil
	case own.Width > grid.Width || own.Height > grid.Height:
		return 0, 0, &SizeError{own.Width, own.Height, universe}
	}
	return grid.X + grid.Width/2 - own.Width/2 - own.X, grid.Y + grid.Height/2 - own.Height/2 - own.Y, nil
}

// turnsTriangles reports whether the cells are triangles that would point the other way after a move.
func (p *Pattern) turnsTriangles(universe life.Universe, dx, dy int64) bool {
	counting := p.Rule.Counting()
	_, isSoup := p.cells.(*raster.Soup)
	// Another program's image does not say which way they point, and may have to fit its grid exactly.
	isForeign := isSoup || p.raster != nil && !p.raster.Positioned
	if counting == nil || !counting.Triangular() || isForeign || p.bounds.Empty() {
		return false
	}
	x, y := p.bounds.X, p.bounds.Y
	return p.Universe.Parity(x, y) != universe.Parity(x+dx, y+dy)
}

// offsetBeside returns an offset that is one cell from the given one, and also fits.
func (p *Pattern) offsetBeside(universe life.Universe, dx, dy int64) (int64, int64, error) {
	for _, step := range []point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		moved := p.bounds.Translate(dx+step.x, dy+step.y)
		if moved.Intersect(universe.Bounds()) == moved {
			return dx + step.x, dy + step.y, nil
		}
	}
	return 0, 0, fmt.Errorf("the pattern's triangles would point the other way on a %s grid; use a larger one",
		gridSize(universe))
}

// AddTo adds the live cells to an engine, with the top-left corner of
// [Pattern.Bounds] at (x, y). The engine keeps its own live cells, its rule and
// its generation. The states change as in [Pattern.Under].
//
// Cells do not wrap around an edge. If any would fall outside the universe, or
// past [life.MaxCoordinate], nothing is added and the error wraps [ErrOutside].
// After any other error, some of the cells may have been added.
func (p *Pattern) AddTo(ctx context.Context, engine life.Engine, x, y int64) error {
	p, err := p.Under(ctx, engine.Rule())
	if err != nil {
		return err
	}
	own := p.bounds
	if own.Empty() {
		return nil
	}
	target := life.Rect{X: x, Y: y, Width: own.Width, Height: own.Height}
	allowed := engine.Universe().Bounds().Intersect(sparse.Range)
	if target.Intersect(allowed) != target {
		return fmt.Errorf("%w: the pattern is %dx%d at (%d, %d), and cells must be from (%d, %d) to (%d, %d)",
			ErrOutside, own.Width, own.Height, x, y, allowed.X, allowed.Y, allowed.Right()-1, allowed.Bottom()-1)
	}
	if err := p.checkExpansion(); err != nil {
		return err
	}
	transfer := sparse.Transfer{Read: p.readStore, Pieces: p.pieces(), DX: x - own.X, DY: y - own.Y}
	transfer.Merge = (*life.Bitmap).Add
	return transfer.To(ctx, engine)
}
