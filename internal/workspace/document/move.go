package document

import (
	"context"
	"errors"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// ErrAtEdge reports a move or a turn that the grid has no room for. Nothing has changed.
var ErrAtEdge = errors.New("that would take live cells over the edge of the universe")

// placeable holds every cell that an edit may put down.
var placeable = life.Rect{}.Grow(life.MaxCoordinate)

// Move carries a selection's cells, and reports whether an edge stopped them short.
// A selection that goes all the way round a plain torus rolls round it.
func (d *Document) Move(ctx context.Context, s *Selection, dx, dy int64) (stoppedShort bool, err error) {
	u := d.config.Universe
	plainTorus := u.Edges == life.Torus && u.ShiftX == 0 && u.ShiftY == 0
	rollsAcross := dx == 0 || s.Area.Width == u.Width
	rollsDown := dy == 0 || s.Area.Height == u.Height
	if plainTorus && rollsAcross && rollsDown {
		return false, d.roll(ctx, s, dx, dy)
	}
	lifted, err := d.lift(ctx, s)
	if err != nil {
		return false, err
	}
	from := lifted.cells.Area()
	moved, stoppedShort, err := d.keptInside(ctx, lifted.cells.At(from.X+dx, from.Y+dy))
	if err != nil {
		return false, err
	}
	if moved.Area() == from {
		return false, ErrAtEdge
	}
	return stoppedShort, d.putDown(ctx, s, lifted, moved)
}

func (d *Document) roll(ctx context.Context, s *Selection, dx, dy int64) error {
	lifted, err := d.lift(ctx, s)
	if err != nil {
		return err
	}
	area, from := s.Area, lifted.cells.Area()
	dx = (dx%area.Width + area.Width) % area.Width
	dy = (dy%area.Height + area.Height) % area.Height
	rolled := &sparse.Cells{}
	backX, backY := dx-area.Width, dy-area.Height
	for _, by := range []Cell{{dx, dy}, {backX, dy}, {dx, backY}, {backX, backY}} {
		hole := area.Translate(by.X, by.Y).Intersect(area)
		if hole.Empty() {
			continue
		}
		part := lifted.cells.At(from.X+by.X, from.Y+by.Y)
		if rolled, err = sparse.Capture(ctx, patched{rolled, part, hole, area}, area, d.CopyLimit()); err != nil {
			return err
		}
	}
	return d.putDown(ctx, s, lifted, rolled)
}

// Transform turns or mirrors a selection about its middle, and reports whether it
// had to move away from an edge. Four quarter turns leave it where it began.
func (d *Document) Transform(ctx context.Context, s *Selection, symmetry sparse.Symmetry) (shifted bool, err error) {
	lifted, err := d.lift(ctx, s)
	if err != nil {
		return false, err
	}
	turned, err := lifted.cells.Transform(symmetry)
	if err != nil {
		return false, err
	}
	from, to := lifted.cells.Area(), turned.Area()
	turned = turned.At(from.X+(from.Width-to.Width)/2, from.Y+(from.Height-to.Height)/2)
	if turned, shifted, err = d.keptInside(ctx, turned); err != nil {
		return false, err
	}
	return shifted, d.putDown(ctx, s, lifted, turned)
}

// Advance steps a selection's cells as if there were no others. The selection
// grows to hold any that are born outside it.
func (d *Document) Advance(ctx context.Context, s *Selection) error {
	lifted, err := d.lift(ctx, s)
	if err != nil {
		return err
	}
	next, err := d.NextPhase(ctx, lifted.cells, d.config.Universe)
	if err != nil {
		return err
	}
	if next, err = sparse.Capture(ctx, next, next.Area().Union(s.Area), d.CopyLimit()); err != nil {
		return err
	}
	return d.putDown(ctx, s, lifted, next)
}

// keptInside moves cells as little as will bring all the live ones into the universe.
func (d *Document) keptInside(ctx context.Context, cells *sparse.Cells) (_ *sparse.Cells, moved bool, err error) {
	pieces, err := sparse.Pieces(ctx, cells)
	if err != nil {
		return nil, false, err
	}
	live, err := sparse.LiveBounds(ctx, cells.Read, pieces)
	if err != nil {
		return nil, false, err
	}
	if live.Empty() {
		return nil, false, ErrNoCells
	}
	room := d.config.Universe.Bounds().Intersect(placeable)
	if live.Width > room.Width || live.Height > room.Height {
		return nil, false, ErrAtEdge
	}
	dx := max(room.X, min(live.X, room.Right()-live.Width)) - live.X
	dy := max(room.Y, min(live.Y, room.Bottom()-live.Height)) - live.Y
	return cells.At(cells.Area().X+dx, cells.Area().Y+dy), dx != 0 || dy != 0, nil
}

// putDown replaces lifted cells with others, and selects those.
func (d *Document) putDown(ctx context.Context, s *Selection, lifted floating, cells *sparse.Cells) error {
	from, to := s.Area, cells.Area().Intersect(d.config.Universe.Bounds())
	around, err := d.captureArea(ctx, to)
	if err != nil {
		return err
	}
	under, err := sparse.Capture(ctx, patched{around, lifted.under, from, to}, to, d.CopyLimit())
	if err != nil {
		return err
	}
	after := Selection{to, &floating{cells, under}}
	apply := func(ctx context.Context, d *Document) error {
		if err := d.engine.Fill(ctx, from, life.Soup{}); err != nil {
			return err
		}
		if err := sparse.Add(ctx, d.engine, lifted.under); err != nil {
			return err
		}
		return sparse.Add(ctx, d.engine, cells)
	}
	change := entry{before: *s, after: after, bytes: cells.Bytes() + under.Bytes(), apply: apply}
	if err := d.edit(change); err != nil {
		return err
	}
	*s = after
	return nil
}

// patched reads as the cells do, but within hole as the patch does.
type patched struct {
	cells, patch *sparse.Cells
	hole, area   life.Rect
}

func (p patched) Occupied(context.Context) ([]life.Rect, error) {
	var parts []life.Rect
	for _, cells := range []*sparse.Cells{p.cells, p.patch} {
		for tile := range cells.Tiles() {
			parts = append(parts, tile.Area())
		}
	}
	return sparse.TilesOver(parts, p.area), nil
}

func (p patched) Read(ctx context.Context, area life.Rect) (*life.Bitmap, error) {
	cells, err := p.cells.Read(ctx, area)
	if err != nil {
		return nil, err
	}
	patch, err := p.patch.Read(ctx, area.Intersect(p.hole))
	if err != nil {
		return nil, err
	}
	cells.Copy(patch)
	return cells, nil
}
