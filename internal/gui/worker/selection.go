package worker

import (
	"time"

	"gpulife/internal/cells/frozen"
	"gpulife/life"
)

// SelectionCount is the population of an area.
type SelectionCount struct {
	Area       life.Rect
	Population int64
}

// selectionCounter remembers what was last counted.
type selectionCounter struct {
	throttle
	area life.Rect
}

// countSelection posts the population of the selection when that or the cells have changed.
func (w *Worker) countSelection(request Request, now version, pending *pendingUpdate) error {
	counter, area := &w.selectionCounter, request.Selection
	if area.Empty() || area == counter.area && counter.last == now {
		return nil
	}
	if request.Running && !pending.reached(counter.nextAllowed(8, statusInterval)) {
		return nil
	}
	began := time.Now()
	census, err := frozen.OutlineIn(w.lifetime, w.doc.Engine(), area)
	if err != nil {
		return err
	}
	counter.finish(now, began)
	counter.area = area
	w.post(func(u *Update) { u.Selected = &SelectionCount{area, census.Population} })
	return nil
}
