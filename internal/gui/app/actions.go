//go:build cgo && !egl

package app

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"gpulife/input"
	"gpulife/internal/backends"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/auto"
	"gpulife/internal/gui/document"
	"gpulife/internal/gui/panel"
	"gpulife/internal/gui/widget"
	"gpulife/life"
)

// Do implements panel.Host.
func (a *app) Do(action input.Action) {
	flip := func(on *bool) func() { return func() { *on = !*on } }
	reveal := func(show func()) func() {
		return func() {
			a.hide(false)
			show()
		}
	}
	handlers := map[input.Action]func(){
		input.PlayPause: a.playPause,
		input.Step:      func() { a.stepBy(1) },
		input.StepBack:  func() { a.stepBy(-1) },
		input.Slower:    func() { a.changeSpeed(-1) },
		input.Faster:    func() { a.changeSpeed(1) },
		input.GoTo:      reveal(a.panel.ShowGoTo),
		input.Reset:     func() { a.goToGeneration("Going back to the start", (*document.Document).Earliest) },
		input.Identify:  reveal(a.identifyOrShow),

		input.ZoomIn:     func() { a.zoomBy(2, a.camera.Middle()) },
		input.ZoomOut:    func() { a.zoomBy(-2, a.camera.Middle()) },
		input.Fit:        a.fitPattern,
		input.Follow:     a.switchFollowing,
		input.Trails:     a.nextTrails,
		input.Palette:    a.nextPalette,
		input.Contrast:   a.switchContrast,
		input.GridLines:  flip(&a.state.GridLines),
		input.Activity:   flip(&a.state.Activity),
		input.Minimap:    flip(&a.state.Minimap),
		input.Theme:      a.switchTheme,
		input.HideUI:     func() { a.hide(!a.state.Hidden) },
		input.Fullscreen: func() { a.window.SetFullscreen(!a.window.Fullscreen()) },

		input.SelectAll: a.selectAll,
		input.Copy:      func() { a.copySelection(false) },
		input.Cut:       func() { a.copySelection(true) },
		input.Paste:     a.pasteClipboard,
		input.Delete:    a.deleteSelection,
		input.Rotate:    a.turnOrFollow,
		input.FlipX:     func() { a.transformPaste(sparse.MirrorX) },
		input.FlipY:     func() { a.transformPaste(sparse.MirrorY) },
		input.Randomize: a.randomize,
		input.Clear:     a.clear,
		input.Undo:      func() { a.moveInHistory("Undoing", (*document.Document).Undo) },
		input.Redo:      func() { a.moveInHistory("Redoing", (*document.Document).Redo) },

		input.Library:    reveal(a.panel.ShowLibrary),
		input.New:        reveal(a.panel.ShowUniverses),
		input.Open:       func() { a.panel.AskOpen(a.folder(), a.open) },
		input.Save:       func() { a.save(nil) },
		input.SaveAs:     func() { a.saveAs(nil) },
		input.Screenshot: a.screenshot,
		input.Record:     a.switchRecording,
		input.Help:       a.panel.ShowHelp,
		input.Cancel:     a.cancel,
		input.Quit:       a.quit,
	}
	if do := handlers[action]; do != nil {
		do()
	}
}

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
	a.submit(task{name: name, effect: changesGeneration, stoppable: true}, a.worker.GoTo(generation))
}

// moveInHistory undoes or redoes, and shows the cells anew if they are in another universe.
func (a *app) moveInHistory(name string, move func(*document.Document, context.Context) error) {
	a.setRunning(false)
	a.submit(task{name: name, stoppable: true}, func(ctx context.Context, doc *document.Document) (func(), error) {
		before := doc.Config().Universe
		if err := move(doc, ctx); err != nil || doc.Config().Universe == before {
			return nil, err
		}
		return func() { a.fitNewCells(!a.state.Config.Universe.Finite()) }, nil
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

func engineName(backend backends.Backend, engines document.Engines) string {
	switch {
	case engines.OnHash:
		return "HashLife"
	case backend.Engine == backends.CPU:
		return "CPU"
	case backend.Engine == backends.Ref:
		return "Reference"
	}
	return "Shader"
}

// suitSpeed slows a small board to a speed that the eye can follow, until the user chooses one.
func (a *app) suitSpeed() {
	const smallSide, smallSpeed = 128, 10
	if a.speedChosen {
		return
	}
	a.state.Speed = framesPerSecond
	if u := a.state.Config.Universe; u.Finite() && max(u.Width, u.Height) <= smallSide {
		a.state.Speed = smallSpeed
	}
}

// turnOrFollow gives T the meaning that it has in Golly, when there is nothing that it might turn.
func (a *app) turnOrFollow() {
	if a.paste == nil && a.state.Selection.Empty() {
		a.switchFollowing()
	} else {
		a.transformPaste(sparse.Clockwise)
	}
}

func (a *app) changeSpeed(direction int) {
	stop, exact := slices.BinarySearch(panel.Speeds, a.state.Speed)
	if exact || direction < 0 {
		stop += direction
	}
	a.SetSpeed(panel.Speeds[max(0, min(stop, len(panel.Speeds)-1))])
}

func (a *app) switchTheme() {
	if a.ui.Theme == widget.Dark {
		a.ui.Theme = widget.Light
	} else {
		a.ui.Theme = widget.Dark
	}
}

// cancel ends the most recent kind of thing that can be ended.
func (a *app) cancel() {
	switch {
	case len(a.tasks) > 0 && a.tasks[0].stoppable:
		a.worker.Interrupt()
	case a.paste != nil:
		a.setPaste(nil, "")
	case !a.state.Selection.Empty():
		a.state.Selection = life.Rect{}
	case a.showsIdentification():
		a.closeIdentification()
	default:
		a.window.SetFullscreen(false)
	}
}

func (a *app) quit() {
	closeNow := func() { a.closing = true }
	discard := func() {
		a.keeper.DiscardEdits()
		closeNow()
	}
	switch {
	case a.pending(saves):
		quitAgain := func(context.Context, *document.Document) (func(), error) { return a.quit, nil }
		a.submit(task{name: "Closing"}, quitAgain)
	case a.state.Modified || a.pending(edits):
		a.panel.Ask("Save your edits?", a.state.Name+" has edits that have not been saved.",
			panel.Answer{Label: "Save", Then: func() { a.save(closeNow) }},
			panel.Answer{Label: "Discard", Key: "D", Then: discard})
	default:
		closeNow()
	}
}
