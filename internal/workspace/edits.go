package workspace

import (
	"cmp"
	"context"

	"gpulife/internal/engine/auto"
	"gpulife/internal/workspace/document"
	"gpulife/life"
	"gpulife/pattern"
)

// BeginStroke paints with a state, or erases if the cell has that state already.
type BeginStroke struct {
	At    document.Cell
	State uint8
}

func (c BeginStroke) apply(_ context.Context, w *Workspace) error {
	return w.doc.BeginStroke(c.At, c.State)
}

// ContinueStroke paints on to a cell, in the same undo step.
type ContinueStroke document.Cell

func (c ContinueStroke) apply(_ context.Context, w *Workspace) error {
	return w.doc.ContinueStroke(document.Cell(c))
}

// DrawLine is a whole stroke.
type DrawLine struct {
	From, To document.Cell
	State    uint8
}

func (c DrawLine) apply(_ context.Context, w *Workspace) error {
	return w.doc.DrawLine(c.From, c.To, c.State)
}

// Fill puts a soup in Area, or in the selection if Area is zero.
type Fill struct {
	Area     life.Rect
	Soup     life.Soup
	Symmetry document.SoupSymmetry
}

func (c Fill) apply(ctx context.Context, w *Workspace) error {
	return w.doc.FillSymmetric(ctx, cmp.Or(c.Area, w.selection.Area), c.Soup, c.Symmetry)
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
