package worker

import (
	"context"

	"gpulife/internal/workspace/document"
)

// outlive makes the present again on the standby engine, if the cause is a lost GPU.
// Otherwise it returns the cause, which may be nil.
func (w *Worker) outlive(cause error) error {
	mark := w.doc.Mark()
	if !w.doc.GiveUpGPU(cause) {
		return cause
	}
	return w.rebuild(mark)
}

// rebuild can be interrupted, and then pauses at an earlier point of history.
func (w *Worker) rebuild(mark document.Mark) error {
	ctx, cancel := context.WithCancel(w.lifetime)
	defer cancel()
	w.mutex.Lock()
	interruptJob := w.interrupt
	w.interrupt = cancel
	w.rebuilding = true
	w.closeUp.end()
	w.mutex.Unlock()
	w.tellOfLoss()
	err := w.doc.Rebuild(ctx, mark)
	w.post(func(*Update) {
		w.interrupt = interruptJob
		w.rebuilding = false
	})
	if err != nil && w.doc.Intact() {
		// Running on would drop the rest of history.
		w.halt(errRebuildStopped)
		return errRebuildStopped
	}
	return err
}

// tellOfLoss acts once on a document that has given up its GPU.
func (w *Worker) tellOfLoss() {
	loss := w.doc.Loss()
	if loss == nil || w.toldOfLoss {
		return
	}
	w.toldOfLoss = true
	w.imager = w.config.StandbyImager
	w.post(func(u *Update) { u.Lost = loss })
}
