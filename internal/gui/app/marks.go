//go:build cgo && !egl

package app

import (
	"image/color"
	"math"

	"gpulife/internal/cells/sparse"
	"gpulife/internal/gui/panel"
	"gpulife/internal/gui/widget"
	"gpulife/internal/gui/worker"
	"gpulife/internal/view/scene"
	"gpulife/internal/workspace/document"
	"gpulife/life"
)

// markEdits draws the selection, and whatever is about to land on the cells.
func (a *app) markEdits() (items []scene.Item) {
	accent, palette := a.ui.Theme.Accent[0], a.ui.Theme.Cells
	switch selection := a.state.Selection; {
	case selection.Empty():
	case a.drag.gesture == movingSelection:
		items = append(items, a.shadeCells(selection, widget.Fade(palette.Dead, 0.7))...)
		items = append(items, a.shadeCells(a.draggedSelection(), widget.Fade(accent, 0.14))...)
		items = append(items, a.outlineCells(a.draggedSelection(), accent)...)
	default:
		items = append(items, a.shadeCells(selection, widget.Fade(accent, 0.14))...)
		items = append(items, a.outlineCells(selection, accent)...)
	}
	items = append(items, a.markVisited()...)
	if a.drag.gesture == drawingLine {
		items = append(items, a.markLine(widget.Fade(palette.Changing, 0.7))...)
	}
	if a.paste != nil {
		if a.panel.PasteMode() == document.Copy {
			items = append(items, a.shadeCells(a.pasteArea(), widget.Fade(palette.Dead, 0.8))...)
		}
		items = append(items, a.outlineCells(a.pasteArea(), palette.Changing)...)
	}
	if preview := a.preview(); preview != nil && preview.Picture != nil {
		items = append(items, scene.Item{Layer: preview})
	}
	return items
}

func (a *app) shadeCells(cells life.Rect, colour color.RGBA) (items []scene.Item) {
	for _, strip := range a.camera.Strips(cells) {
		if area := strip.Intersect(a.camera.Area()); !area.Empty() {
			items = append(items, box(area, colour))
		}
	}
	return items
}

// markLine dots a diagonal whose cells are too small to draw one by one.
func (a *app) markLine(colour color.RGBA) (items []scene.Item) {
	const closest = 3 // pixels
	from, to := a.drag.from, a.drag.to
	span := from.Rect().Union(to.Rect())
	if span.Width == 1 || span.Height == 1 {
		return a.shadeCells(span, colour)
	}
	right, down := (to.X-from.X)/(span.Width-1), (to.Y-from.Y)/(span.Height-1)
	for i := int64(0); i < span.Width; i += int64(math.Ceil(closest / a.camera.Zoom())) {
		items = append(items, a.shadeCells(from.Rect().Translate(i*right, i*down), colour)...)
	}
	return items
}

// previewed returns the cells being pasted or dragged, if any, and where their origin is.
func (a *app) previewed() (*sparse.Cells, life.Rect) {
	if a.paste != nil {
		return a.paste.Cells, a.pasteArea()
	}
	return a.drag.cells, a.draggedSelection()
}

// preview returns the part of those cells that is in view, or nil. They stay
// at the origin and the view moves, so that one picture serves wherever they go.
func (a *app) preview() *scene.Layer {
	cells, area := a.previewed()
	if cells == nil {
		return nil
	}
	pixels := a.camera.Pixels(area)
	if a.camera.Hexagons() { // their tips reach into the next row
		pixels = pixels.Inset(-int(a.camera.Zoom() / 4))
	}
	pixels = pixels.Intersect(a.camera.Area())
	if pixels.Empty() {
		return nil
	}
	view := a.camera.Part(pixels)
	view.X, view.Y = view.X-area.X, view.Y-area.Y
	return &scene.Layer{
		Picture: a.pictures[worker.Preview], View: view, At: pixels.Min,
		Bounds: cells.Area(), Palette: a.ui.Theme.Cells, Preview: true,
	}
}

// describeEdits brings the panel's figures for the selection and the paste up to date.
func (a *app) describeEdits() {
	s := &a.state
	s.SelectionPixels = a.camera.Pixels(s.Selection)
	s.SelectedPopulation = -1
	if a.selectionCount.Area == s.Selection {
		s.SelectedPopulation = a.selectionCount.Population
	}
	s.Drag = a.drag.describe()
	s.Pasting = a.paste != nil
	if p := a.paste; p != nil {
		s.Paste = panel.Paste{Width: p.Cells.Area().Width, Height: p.Cells.Area().Height, Phase: p.Phase, Rule: p.Rule}
	}
}
