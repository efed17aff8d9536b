package document

import (
	"context"
	"errors"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// SoupSymmetry is the symmetry of a random fill.
type SoupSymmetry int

// The symmetries, by the names of their groups.
const (
	C1 SoupSymmetry = iota // none
	C2                     // a half turn
	C4                     // a quarter turn
	D2                     // a mirror, left to right
	D4                     // both mirrors
	D8                     // every turn and mirror
)

// original returns the cell that another is an image of, in a rectangle from (0, 0) to last.
func (s SoupSymmetry) original(at, last Cell) Cell {
	opposite := Cell{last.X - at.X, last.Y - at.Y}
	folded := Cell{min(at.X, opposite.X), min(at.Y, opposite.Y)}
	switch s {
	case C2:
		return firstOf(at, opposite)
	case C4:
		return firstOf(firstOf(at, opposite), firstOf(Cell{opposite.Y, at.X}, Cell{at.Y, opposite.X}))
	case D2:
		return Cell{folded.X, at.Y}
	case D4:
		return folded
	case D8:
		return firstOf(folded, Cell{folded.Y, folded.X})
	}
	return at
}

func firstOf(a, b Cell) Cell {
	if a.Y < b.Y || a.Y == b.Y && a.X < b.X {
		return a
	}
	return b
}

// SymmetricSoup returns a soup for an area. A symmetry with quarter turns gets the
// largest square in the area's middle.
func (d *Document) SymmetricSoup(
	ctx context.Context, area life.Rect, soup life.Soup, symmetry SoupSymmetry,
) (*life.Bitmap, error) {
	if symmetry == C4 || symmetry == D8 {
		side := min(area.Width, area.Height)
		area = life.Rect{X: area.X + (area.Width-side)/2, Y: area.Y + (area.Height-side)/2, Width: side, Height: side}
	}
	if !fitsWhenFull(area, d.CopyLimit()) {
		return nil, errors.New("that is too large for a symmetric fill; select a smaller part, or choose C1")
	}
	cells, err := life.NewBitmap(area)
	if err != nil {
		return nil, err
	}
	soup.Fill(cells)
	local, last := cells.Translate(-area.X, -area.Y), Cell{area.Width - 1, area.Height - 1}
	for y := int64(0); y < area.Height && ctx.Err() == nil; y++ {
		for x := range area.Width {
			from := symmetry.original(Cell{x, y}, last)
			local.Set(x, y, local.Get(from.X, from.Y))
		}
	}
	return cells, ctx.Err()
}

// FillSymmetric is Fill with a SymmetricSoup. What that leaves of the area is cleared.
func (d *Document) FillSymmetric(ctx context.Context, area life.Rect, soup life.Soup, symmetry SoupSymmetry) error {
	area = area.Intersect(d.config.Universe.Bounds())
	if symmetry == C1 || area.Empty() {
		return d.Fill(ctx, area, soup)
	}
	cells, err := d.SymmetricSoup(ctx, area, soup, symmetry)
	if err != nil {
		return err
	}
	return d.edit(entry{bytes: sparse.PackedBytes(cells.Area()), apply: func(ctx context.Context, d *Document) error {
		if err := d.engine.Fill(ctx, area, life.Soup{}); err != nil {
			return err
		}
		return d.engine.Write(ctx, cells)
	}})
}
