package worker

import (
	"time"

	"gpulife/internal/cells/frozen"
	"gpulife/internal/workspace/document"
	"gpulife/life"
)

// SelectionCount is the population of an area.
type SelectionCount struct {
	Area       life.Rect
	Population int64
}

// PointedCell is the one under the pointer.
type PointedCell struct {
	Area  life.Rect
	State uint8
}

// areaWatch remembers what was last looked at.
type areaWatch struct {
	throttle
	area life.Rect
}

// due reports whether to look again, as the area or the cells have changed.
func (a *areaWatch) due(area life.Rect, running bool, now version, pending *pendingUpdate) bool {
	if area.Empty() || area == a.area && a.last == now {
		return false
	}
	return !running || pending.reached(a.nextAllowed(8, statusInterval))
}

// readPointed posts the state of the cell under the pointer.
func (w *Worker) readPointed(request Request, now version, pending *pendingUpdate) error {
	watch, area := &w.pointedWatch, request.Pointed
	if !watch.due(area, request.Running, now, pending) {
		return nil
	}
	began := time.Now()
	state, err := w.doc.StateAt(document.Cell{X: area.X, Y: area.Y})
	if err != nil {
		return err
	}
	watch.finish(now, began)
	watch.area = area
	w.post(func(u *Update) { u.Pointed = &PointedCell{area, state} })
	return nil
}

// countSelection posts the population of the selection when that or the cells have changed.
func (w *Worker) countSelection(request Request, now version, pending *pendingUpdate) error {
	watch, area := &w.selectionWatch, request.Selection
	if !watch.due(area, request.Running, now, pending) {
		return nil
	}
	began := time.Now()
	census, err := frozen.OutlineIn(w.lifetime, w.doc.Engine(), area)
	if err != nil {
		return err
	}
	watch.finish(now, began)
	watch.area = area
	w.post(func(u *Update) { u.Selected = &SelectionCount{area, census.Alive(w.doc.Config().Rule)} })
	return nil
}
