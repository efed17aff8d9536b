//go:build cgo && !egl

package app

import (
	"context"
	"errors"
	"slices"
	"time"

	"gpulife/input"
	"gpulife/internal/gui/panel"
	"gpulife/internal/gui/worker"
	"gpulife/internal/workspace/document"
)

const (
	// eventWait is how long events wait for a task. Most tasks finish well
	// within it, so each event sees the result of the one before: a click just
	// after Ctrl+V places the paste.
	eventWait = 250 * time.Millisecond
	// eventWaitAtStart is longer: until the cells are in view, a click has no cell to hit.
	eventWaitAtStart = 2 * time.Second
	// busyDelay is how long a task runs before the user is told.
	busyDelay = 400 * time.Millisecond
)

// effect is what a task does to the document.
type effect int

const (
	readsOnly effect = iota
	edits
	saves
	changesGeneration
)

// task is the main thread's record of a job.
type task struct {
	name   string
	effect effect
	// stoppable says that the job ends when its context does.
	stoppable bool
	since     time.Time
}

func (a *app) submit(t task, job worker.Job) {
	t.since = time.Now()
	a.tasks = append(a.tasks, t)
	a.worker.SetRequest(a.request()) // the job must see a pause that came with it
	a.worker.Do(job)
}

// change submits an edit that has no reply.
func (a *app) change(name string, edit func(*document.Document) error) {
	job := func(_ context.Context, doc *document.Document) (func(), error) { return nil, edit(doc) }
	a.submit(task{name: name, effect: edits}, job)
}

func (a *app) finish(outcome worker.Outcome) {
	finished := a.tasks[0]
	a.tasks = slices.Delete(a.tasks, 0, 1)
	switch {
	case errors.Is(outcome.Err, document.ErrLeftEmpty):
		a.setRunning(false)
		a.panel.Warn(finished.name + " was stopped, so the area is empty. Undo brings back what was there.")
		if outcome.Reply != nil {
			outcome.Reply()
		}
	case errors.Is(outcome.Err, context.Canceled):
		a.panel.Note(finished.name + " was stopped.")
	case outcome.Err != nil:
		a.panel.Warn(outcome.Err.Error())
	case outcome.Reply != nil:
		outcome.Reply()
	}
}

// mustWait reports whether an event waits for the oldest task. The moves of a
// stroke and the end of a pan never do.
func (a *app) mustWait(event input.Event) bool {
	if len(a.tasks) == 0 || event.Kind == input.Move || event.Kind == input.KeyUp {
		return false
	}
	waited := time.Since(a.tasks[0].since)
	return waited < eventWait || !a.loaded && waited < eventWaitAtStart
}

func (a *app) pending(which effect) bool {
	return slices.ContainsFunc(a.tasks, func(t task) bool { return t.effect == which })
}

// busy returns the task under way if it has taken long enough to mention.
func (a *app) busy() task {
	if a.rebuilding {
		return task{name: "Making the cells again on the CPU", stoppable: true}
	}
	if len(a.tasks) == 0 || time.Since(a.tasks[0].since) < busyDelay {
		return task{}
	}
	return a.tasks[0]
}

// replace starts afresh from a source, which is made on the worker. It asks
// first if that puts edits at risk.
func (a *app) replace(name string, source func(context.Context, *document.Document) (*document.Source, func(), error)) {
	restart := func(ctx context.Context, doc *document.Document) (func(), error) {
		fresh, reply, err := source(ctx, doc)
		if err != nil {
			return nil, err
		}
		err = doc.Restart(ctx, fresh)
		if errors.Is(err, document.ErrLeftEmpty) {
			reply = func() { a.showNewCells(false) }
		}
		return reply, err
	}
	a.leaveEdits(task{name: name, stoppable: true}, func(*document.Document) bool { return true }, restart)
}

// leaveEdits submits a job that may take unsaved edits out of view. It asks first if no copy of them can be kept.
func (a *app) leaveEdits(t task, leaves func(*document.Document) bool, job worker.Job) {
	discard := func(ctx context.Context, doc *document.Document) (func(), error) {
		doc.DiscardEdits()
		return job(ctx, doc)
	}
	a.submit(t, func(ctx context.Context, doc *document.Document) (func(), error) {
		if !leaves(doc) {
			return job(ctx, doc)
		}
		safe, err := doc.CanSetAside()
		if safe && err == nil {
			return job(ctx, doc)
		}
		return func() {
			a.panel.Ask("Discard your edits?",
				"This grid is too large to keep a copy of, so Undo may not be able to bring them back.",
				panel.Answer{Label: "Discard", Then: func() { a.submit(t, discard) }})
		}, err
	})
}
