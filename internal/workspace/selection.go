package workspace

import (
	"context"
	"errors"

	"gpulife/internal/cells/frozen"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/workspace/document"
	"gpulife/life"
)

// ErrNoSelection refuses a command that needs one.
var ErrNoSelection = errors.New("nothing is selected")

// Select replaces the selection. An empty area deselects.
type Select life.Rect

func (c Select) apply(_ context.Context, w *Workspace) error {
	w.selection = document.Selection{Area: life.Rect(c)}
	return nil
}

// SelectAll selects the live cells' bounds, or all of a grid that is empty or running.
type SelectAll struct{ Running bool }

// Area returns what is selected, given the live cells' bounds.
func (c SelectAll) Area(universe life.Universe, live life.Rect) life.Rect {
	if universe.Finite() && (c.Running || live.Empty()) {
		return universe.Bounds()
	}
	return live
}

func (c SelectAll) apply(ctx context.Context, w *Workspace) error {
	universe := w.doc.Config().Universe
	census, err := frozen.OutlineIn(ctx, w.doc.Engine(), universe.Bounds())
	if err != nil {
		return err
	}
	w.selection = document.Selection{Area: c.Area(universe, census.Bounds)}
	if w.selection.Area.Empty() {
		w.result.Note = "There are no live cells to select."
	}
	return nil
}

// SelectionEdit is an edit that needs only the selection. The document's methods say what each does.
type SelectionEdit int

// The edits of a selection.
const (
	Erase SelectionEdit = iota
	EraseOutside
	Invert
	Shrink
	Advance
)

func (c SelectionEdit) apply(ctx context.Context, w *Workspace) error {
	if w.selection.Area.Empty() {
		return ErrNoSelection
	}
	switch c {
	case EraseOutside:
		return w.doc.EraseOutside(ctx, &w.selection)
	case Invert:
		return w.doc.Invert(ctx, &w.selection)
	case Shrink:
		return w.doc.Shrink(ctx, &w.selection)
	case Advance:
		return w.doc.Advance(ctx, &w.selection)
	}
	return w.doc.Erase(w.selection.Area)
}

// Move carries the selected cells by X and Y.
type Move document.Cell

func (c Move) apply(ctx context.Context, w *Workspace) error {
	if w.selection.Area.Empty() {
		return ErrNoSelection
	}
	stoppedShort, err := w.doc.Move(ctx, &w.selection, c.X, c.Y)
	if stoppedShort {
		w.result.Note = "The selection stopped at the edge, so that no cell is lost."
	}
	return err
}

// Turn turns or mirrors the selected cells.
type Turn sparse.Symmetry

func (c Turn) apply(ctx context.Context, w *Workspace) error {
	if w.selection.Area.Empty() {
		return ErrNoSelection
	}
	shifted, err := w.doc.Transform(ctx, &w.selection, sparse.Symmetry(c))
	if shifted {
		w.result.Note = "The selection moved in from the edge, so that no cell is lost."
	}
	return err
}

// Movable returns the cells that Move would carry, with the selection's corner at the origin.
// They are nil if there are none or too many, which Move will say.
func (w *Workspace) Movable(ctx context.Context) (*sparse.Cells, error) {
	cells, err := w.doc.Selected(ctx, &w.selection)
	if errors.Is(err, document.ErrNoCells) || errors.Is(err, sparse.ErrTooLarge) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return cells.At(cells.Area().X-w.selection.Area.X, cells.Area().Y-w.selection.Area.Y), nil
}
