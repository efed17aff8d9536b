//go:build cgo && !egl

package app

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"gpulife/internal/engine/auto"
	"gpulife/internal/gui/panel"
	"gpulife/internal/machine"
	"gpulife/internal/workspace/document"
)

func (a *app) setRunning(running bool) {
	if a.state.Running && !running {
		a.pausedAt = time.Now()
	}
	a.state.Running = running
	a.frameClock.credit = 0.999 // the first generation comes at once, however slow the speed
}

// playPause also stops a long move to another generation, which looks like a run.
func (a *app) playPause() {
	if a.changingGeneration() {
		a.worker.Interrupt()
		return
	}
	a.setRunning(!a.state.Running)
}

func (a *app) changingGeneration() bool {
	return a.busy().effect == changesGeneration && a.status.Running && !a.state.Running
}

func (a *app) stepBy(generations int64) {
	a.goToGeneration("Stepping", func(doc *document.Document) int64 {
		return min(doc.Engine().Generation(), math.MaxInt64-1) + generations
	})
}

// GoTo implements panel.Host.
func (a *app) GoTo(generation int64) {
	name := "Going to generation " + humanize.Comma(generation)
	a.goToGeneration(name, func(*document.Document) int64 { return generation })
}

func (a *app) goToGeneration(name string, generation func(*document.Document) int64) {
	a.setRunning(false)
	t := task{name: name, effect: changesGeneration, stoppable: true}
	passesEdits := func(doc *document.Document) bool { return doc.PassesEdits(generation(doc)) }
	a.leaveEdits(t, passesEdits, func(ctx context.Context, doc *document.Document) (func(), error) {
		before := doc.Lineage()
		_, err := a.worker.GoTo(generation)(ctx, doc)
		if doc.Lineage() == before || err != nil && !errors.Is(err, context.Canceled) {
			return nil, err
		}
		return func() {
			a.panel.Warn("That went back past your edits. Redo brings them back, or Undo once you have gone on.")
		}, nil
	})
}

// moveInHistory undoes or redoes, and shows the cells anew if they are in another universe.
func (a *app) moveInHistory(name string, move func(*document.Document, context.Context) error) {
	a.setRunning(false)
	a.submit(task{name: name, stoppable: true}, func(ctx context.Context, doc *document.Document) (func(), error) {
		before := doc.Config().Universe
		err := move(doc, ctx)
		moved, selection := doc.Config().Universe != before, doc.Reselected()
		return func() {
			if moved {
				a.fitNewCells(!a.state.Config.Universe.Finite())
			}
			if !selection.Area.Empty() {
				a.state.Selection, a.selected = selection.Area, &selection
			}
		}, err
	})
}

// SetSpeed implements panel.Host.
func (a *app) SetSpeed(speed float64) {
	a.state.Speed, a.speedChosen = speed, true
	a.rate = meter{}
}

// ChooseEngine implements panel.Host.
func (a *app) ChooseEngine(choice auto.Choice) {
	t := task{name: "Changing the engine", stoppable: true}
	a.submit(t, func(ctx context.Context, doc *document.Document) (func(), error) {
		return nil, doc.Choose(ctx, choice)
	})
}

func engineName(backend machine.Backend, engines document.Engines) string {
	switch {
	case engines.OnHash:
		return "HashLife"
	case backend.Engine == machine.CPU:
		return "CPU"
	case backend.Engine == machine.Ref:
		return "Reference"
	}
	return "Shader"
}

// setDefaultSpeed slows a small board to a speed that the eye can follow, until the user chooses one.
func (a *app) setDefaultSpeed() {
	const smallSide, smallSpeed = 128, 10
	if a.speedChosen {
		return
	}
	a.state.Speed = framesPerSecond
	if u := a.state.Config.Universe; u.Finite() && max(u.Width, u.Height) <= smallSide {
		a.state.Speed = smallSpeed
	}
}

func (a *app) changeSpeed(direction int) {
	stop, exact := slices.BinarySearch(panel.Speeds, a.state.Speed)
	if exact || direction < 0 {
		stop += direction
	}
	a.SetSpeed(panel.Speeds[max(0, min(stop, len(panel.Speeds)-1))])
}
