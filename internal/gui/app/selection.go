//go:build cgo && !egl

package app

import (
	"context"

	"gpulife/input"
	"gpulife/internal/cells/frozen"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/workspace/document"
	"gpulife/life"
)

// farNudge is in cells.
const farNudge = 8

// selectionJob runs on the worker, with the selection as earlier jobs have left it.
type selectionJob func(context.Context, *document.Document, *document.Selection) (reply func(), err error)

func (a *app) setSelection(area life.Rect) {
	a.selected = &document.Selection{Area: area}
	a.state.Selection = area
}

// selectAll starts from the last picture's bounds. The worker then corrects them,
// as a step or an edit just before may not be in that picture.
func (a *app) selectAll() {
	running := a.state.Running
	a.setSelection(areaOfAll(a.state.Config.Universe, a.status.Census.Bounds, running))
	selected := a.selected
	a.submit(task{name: "Selecting"}, func(ctx context.Context, doc *document.Document) (func(), error) {
		universe := doc.Config().Universe
		census, err := frozen.OutlineIn(ctx, doc.Engine(), universe.Bounds())
		if err != nil {
			return nil, err
		}
		area := areaOfAll(universe, census.Bounds, running)
		selected.Area = area
		return func() {
			if a.selected == selected {
				a.state.Selection = area
			}
			if area.Empty() {
				a.panel.Note("There are no live cells to select.")
			}
		}, nil
	})
}

// areaOfAll is the live cells' bounds, or all of a grid that is empty or running.
func areaOfAll(universe life.Universe, live life.Rect, running bool) life.Rect {
	if universe.Finite() && (running || live.Empty()) {
		return universe.Bounds()
	}
	return live
}

// onSelection submits a job, or says that nothing is selected.
func (a *app) onSelection(t task, job selectionJob) {
	if a.state.Selection.Empty() {
		selectAll := input.SelectAll.Binding().Inputs[0]
		a.panel.Note("Nothing is selected. Shift+drag selects, and so does " + selectAll + ".")
		return
	}
	selected := a.selected
	a.submit(t, func(ctx context.Context, doc *document.Document) (func(), error) {
		selected.Area = selected.Area.Intersect(doc.Config().Universe.Bounds())
		reply, err := job(ctx, doc, selected)
		area := selected.Area
		return func() {
			if a.selected == selected {
				a.state.Selection = area
			}
			if reply != nil {
				reply()
			}
		}, err
	})
}

func (a *app) editSelection(name string, edit func(*document.Document, context.Context, *document.Selection) error) {
	job := func(ctx context.Context, doc *document.Document, s *document.Selection) (func(), error) {
		return nil, edit(doc, ctx, s)
	}
	a.onSelection(task{name: name, effect: edits}, job)
}

func (a *app) deleteSelection() {
	a.editSelection("Deleting", func(doc *document.Document, _ context.Context, s *document.Selection) error {
		return doc.Erase(s.Area)
	})
}

var nudges = map[input.Action]document.Cell{
	input.NudgeLeft: {X: -1}, input.NudgeRight: {X: 1}, input.NudgeUp: {Y: -1}, input.NudgeDown: {Y: 1},
}

// nudge moves the paste, or else the selection.
func (a *app) nudge(action input.Action, cells int64) {
	dx, dy := nudges[action].X*cells, nudges[action].Y*cells
	if a.paste != nil {
		a.nudgePaste(dx, dy)
	} else {
		a.moveSelection(dx, dy)
	}
}

func (a *app) moveSelection(dx, dy int64) {
	t := task{name: "Moving the selection", effect: edits}
	a.onSelection(t, func(ctx context.Context, doc *document.Document, s *document.Selection) (func(), error) {
		stoppedShort, err := doc.Move(ctx, s, dx, dy)
		return a.noteIf(stoppedShort, "The selection stopped at the edge, so that no cell is lost."), err
	})
}

// transform turns or mirrors the paste, or else the selection.
func (a *app) transform(symmetry sparse.Symmetry) {
	if a.paste != nil {
		a.transformPaste(symmetry)
		return
	}
	t := task{name: "Turning the selection", effect: edits}
	a.onSelection(t, func(ctx context.Context, doc *document.Document, s *document.Selection) (func(), error) {
		shifted, err := doc.Transform(ctx, s, symmetry)
		return a.noteIf(shifted, "The selection moved in from the edge, so that no cell is lost."), err
	})
}

// advance steps the paste, or else the selection.
func (a *app) advance() {
	if a.paste != nil {
		a.advancePaste()
	} else {
		a.editSelection("Advancing the selection", (*document.Document).Advance)
	}
}

// noteIf returns a job's reply.
func (a *app) noteIf(holds bool, text string) func() {
	if !holds {
		return nil
	}
	return func() { a.panel.Note(text) }
}
