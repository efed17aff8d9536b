package workspace

import (
	"cmp"
	"context"

	"gpulife/internal/engine/auto"
	"gpulife/internal/workspace/document"
	"gpulife/life"
	"gpulife/pattern"
)

// BeginStroke toggles a cell, and takes its new state as the paint.
type BeginStroke document.Cell

func (c BeginStroke) apply(_ context.Context, w *Workspace) error {
	return w.doc.BeginStroke(document.Cell(c))
}

// ContinueStroke paints on to a cell, in the same undo step.
type ContinueStroke document.Cell

func (c ContinueStroke) apply(_ context.Context, w *Workspace) error {
	return w.doc.ContinueStroke(document.Cell(c))
}

// DrawLine is a whole stroke.
type DrawLine struct{ From, To document.Cell }

func (c DrawLine) apply(_ context.Context, w *Workspace) error { return w.doc.DrawLine(c.From, c.To) }

// Fill puts a soup in Area, or in the selection if Area is zero.
type Fill struct {
	Area     life.Rect
	Soup     life.Soup
	Symmetry document.SoupSymmetry
}

func (c Fill) apply(ctx context.Context, w *Workspace) error {
	return w.doc.FillSymmetric(ctx, cmp.Or(c.Area, w.selection.Area), c.Soup, c.Symmetry)
}

// SetRule keeps the generation, and the cells that fit the universe.
type SetRule struct {
	Rule     life.Rule
	Universe life.Universe
}

func (c SetRule) apply(_ context.Context, w *Workspace) error {
	dropped, err := w.doc.Reconfigure(c.Rule, c.Universe)
	if dropped {
		w.warn("The cells outside the new grid were dropped. Undo brings them back.")
	}
	return err
}

// Describe changes the name, author and comments.
type Describe pattern.Info

func (c Describe) apply(_ context.Context, w *Workspace) error {
	return w.doc.Describe(pattern.Info(c))
}

// ChooseEngine says which engine steps the plane.
type ChooseEngine auto.Choice

func (c ChooseEngine) apply(ctx context.Context, w *Workspace) error {
	return w.doc.Choose(ctx, auto.Choice(c))
}
