//go:build cgo && !egl

package app

import (
	"context"
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"gpulife/internal/cells/sparse"
	"gpulife/internal/gui/camera"
	"gpulife/internal/gui/panel"
	"gpulife/internal/workspace/document"
	"gpulife/life"
	"gpulife/pattern"
)

// unpinDistance is how far the pointer must go, in units, for a nudged paste to follow it again.
const unpinDistance = 12

// paste is some cells that are being placed.
type paste struct {
	// cells have their corner at the origin, and offset is where that lies from the anchor.
	cells  *sparse.Cells
	offset document.Cell
	phase  int64
	rule   life.Rule
	// pin, if not nil, holds the anchor still, so that a bump of the mouse does not undo a nudge.
	pin *pin
	// latest is the cells as the jobs so far have left them, with the anchor at the origin. Only the worker uses it.
	latest *sparse.Cells
}

type pin struct {
	anchor  document.Cell
	pointer mgl64.Vec2
}

// Stamp implements panel.Host.
func (a *app) Stamp(entry pattern.Entry) {
	a.startPaste(entry.Name, entry.Open)
}

// startPaste reads a pattern and starts placing it.
func (a *app) startPaste(stamp string, open func() (*pattern.Pattern, error)) {
	t := task{name: "Reading the pattern", stoppable: true}
	a.submit(t, func(ctx context.Context, doc *document.Document) (func(), error) {
		opened, err := open()
		if err != nil {
			return nil, err
		}
		// A paste leaves the file's grid behind.
		opened = opened.On(life.Universe{})
		clip, err := document.CapturePattern(ctx, opened, doc.CopyLimit())
		err = errors.Join(err, opened.Close())
		switch {
		case errors.Is(err, sparse.ErrTooLarge):
			return nil, errors.New("that pattern is too large to paste; open it as a file instead")
		case err != nil:
			return nil, err
		case clip.Empty():
			return nil, errors.New("that pattern has no live cells")
		}
		clip = clip.At(0, 0)
		middle := document.Cell{X: -(clip.Area().Width / 2), Y: -(clip.Area().Height / 2)}
		next := &paste{cells: clip, latest: clip.At(middle.X, middle.Y), offset: middle, rule: opened.Rule}
		return func() {
			a.setPaste(next, stamp)
			a.warn(opened.Warnings)
		}, nil
	})
}

func (a *app) setPaste(next *paste, stamp string) {
	a.paste = next
	a.state.Pasting = next != nil
	a.state.Stamping = stamp
}

func (p *paste) describe() panel.Paste {
	return panel.Paste{Width: p.cells.Area().Width, Height: p.cells.Area().Height, Phase: p.phase, Rule: p.rule}
}

// pasteAnchor is the cell under the pointer, or in the middle of the view while that is elsewhere.
func (a *app) pasteAnchor() document.Cell {
	if a.paste.pin != nil {
		return a.paste.pin.anchor
	}
	if at, over := a.pointer(); over {
		return a.cellAt(at)
	}
	return a.cellAt(a.camera.Middle())
}

func (a *app) pasteArea() life.Rect {
	anchor := a.pasteAnchor()
	return a.paste.cells.Area().Translate(anchor.X+a.paste.offset.X, anchor.Y+a.paste.offset.Y)
}

func (a *app) nudgePaste(dx, dy int64) {
	anchor := a.pasteAnchor()
	pointer, _ := a.pointer()
	a.paste.pin = &pin{document.Cell{X: anchor.X + dx, Y: anchor.Y + dy}, pointer}
}

// unpinPaste lets the paste follow a pointer that has clearly moved over the cells.
func (a *app) unpinPaste() {
	if a.paste == nil || a.paste.pin == nil {
		return
	}
	if at, over := a.pointer(); over && at.Sub(a.paste.pin.pointer).Len() > unpinDistance*a.window.Scale() {
		a.paste.pin = nil
	}
}

// pasteChange returns new cells for a paste. Their area says where they lie from the old corner.
type pasteChange func(context.Context, *document.Document, *sparse.Cells) (*sparse.Cells, error)

func (a *app) changePaste(name string, generations int64, change pasteChange) {
	p := a.paste
	a.submit(task{name: name}, func(ctx context.Context, doc *document.Document) (func(), error) {
		changed, err := change(ctx, doc, p.latest.At(0, 0))
		if err != nil {
			return nil, err
		}
		area := changed.Area().Translate(p.latest.Area().X, p.latest.Area().Y)
		p.latest = changed.At(area.X, area.Y)
		return func() {
			p.cells, p.offset = changed.At(0, 0), document.Cell{X: area.X, Y: area.Y}
			p.phase += generations
		}, nil
	})
}

func (a *app) transformPaste(symmetry sparse.Symmetry) {
	turn := func(_ context.Context, _ *document.Document, cells *sparse.Cells) (*sparse.Cells, error) {
		turned, err := cells.Transform(symmetry)
		if err != nil {
			return nil, err
		}
		from, to := cells.Area(), turned.Area()
		return turned.At(from.Width/2-to.Width/2, from.Height/2-to.Height/2), nil
	}
	a.changePaste("Turning the pattern", 0, turn)
}

func (a *app) advancePaste() {
	step := func(ctx context.Context, doc *document.Document, cells *sparse.Cells) (*sparse.Cells, error) {
		next, err := doc.NextPhase(ctx, cells, life.Universe{})
		if err == nil && next.Empty() {
			err = errors.New("the paste dies out in its next generation")
		}
		return next, err
	}
	a.changePaste("Advancing the pattern", 1, step)
}

// placePaste puts the cells down, after any turn that the preview has yet to show. It may keep them for placing again.
func (a *app) placePaste(keep bool) {
	if a.paste == nil {
		return
	}
	inside := a.pasteArea().Intersect(a.state.Config.Universe.Bounds())
	if inside.Empty() || inside.Intersect(camera.Reachable) != inside {
		a.panel.Warn("That is outside the universe.")
		return
	}
	p, anchor, mode := a.paste, a.pasteAnchor(), a.panel.PasteMode()
	a.submit(task{name: "Pasting", effect: edits}, func(_ context.Context, doc *document.Document) (func(), error) {
		area := p.latest.Area().Translate(anchor.X, anchor.Y)
		cropped := area.Intersect(doc.Config().Universe.Bounds()) != area
		return func() {
			if cropped {
				a.panel.Warn("The part of the pattern outside the grid was left out.")
			}
		}, doc.Paste(p.latest.At(area.X, area.Y), mode)
	})
	if !keep {
		a.setPaste(nil, "")
	}
}
