//go:build cgo && !egl

package app

import (
	"context"

	"github.com/go-gl/mathgl/mgl64"

	"gpulife/internal/gui/camera"
	"gpulife/internal/gui/worker"
	"gpulife/internal/workspace/document"
	"gpulife/life"
)

const untitled = "untitled"

// editState is the state of the edit under way.
type editState struct {
	// dragAt is the pointer during any drag on the cells, a pan included.
	dragAt mgl64.Vec2
	drag   drag
	// paste is nil unless one is being placed.
	paste *paste
	// selected belongs to the worker's jobs, which pass it from one to the next.
	// The main thread only replaces it, and shows state.Selection.
	selected       *document.Selection
	selectionCount worker.SelectionCount
}

// randomize fills the selection, or else a bounded grid, or else the view.
func (a *app) randomize() {
	soup, ok := a.panel.NextSoup()
	if !ok {
		return
	}
	symmetry := a.panel.SoupSymmetry()
	t := task{name: "Filling", effect: edits, stoppable: true}
	switch {
	case !a.state.Selection.Empty():
		a.onSelection(t, func(ctx context.Context, doc *document.Document, s *document.Selection) (func(), error) {
			return nil, doc.FillSymmetric(ctx, s.Area, soup, symmetry)
		})
	case a.state.Config.Universe.Finite():
		a.replace(t.name, func(ctx context.Context, doc *document.Document) (*document.Source, func(), error) {
			area := doc.Config().Universe.Bounds().Intersect(camera.Reachable)
			source, err := symmetricSource(ctx, doc, doc.Config(), area, soup, symmetry)
			return source, nil, err
		})
	default:
		area := a.camera.Visible().Intersect(camera.Reachable)
		a.submit(t, func(ctx context.Context, doc *document.Document) (func(), error) {
			return nil, doc.FillSymmetric(ctx, area, soup, symmetry)
		})
	}
}

// startHere also pauses, so that the new start is what the user sees.
func (a *app) startHere() {
	a.setRunning(false)
	t := task{name: "Starting from here", effect: edits}
	a.submit(t, func(_ context.Context, doc *document.Document) (func(), error) {
		return func() { a.panel.Tell("This is now generation 0, and the start to go back to.") }, doc.StartHere()
	})
}

// clear also pauses: cells drawn one by one on a running grid die at once.
func (a *app) clear() {
	a.setRunning(false)
	a.replace("Clearing", func(_ context.Context, doc *document.Document) (*document.Source, func(), error) {
		return soupSource(doc.Config(), life.Rect{}, life.Soup{}), nil, nil
	})
}

// SetRule implements panel.Host.
func (a *app) SetRule(rule life.Rule, universe life.Universe) {
	t := task{name: "Changing the rule", effect: edits}
	a.submit(t, func(_ context.Context, doc *document.Document) (func(), error) {
		moved := universe != doc.Config().Universe
		dropped, err := doc.Reconfigure(rule, universe)
		return func() {
			if moved {
				a.fitNewCells(true)
			}
			if dropped {
				a.panel.Warn("The cells outside the new grid were dropped. Undo brings them back.")
			}
		}, err
	})
}

// NewUniverse implements panel.Host.
func (a *app) NewUniverse(universe life.Universe, withSoup bool) {
	const patch = 256 // the side of a soup on the plane
	var area life.Rect
	var soup life.Soup
	if withSoup {
		next, ok := a.panel.NextSoup()
		if !ok {
			return
		}
		soup = next
		area = universe.Bounds()
		if !universe.Finite() {
			area = life.Universe{Width: patch, Height: patch}.Bounds()
		}
	}
	a.setRunning(false)
	symmetry := a.panel.SoupSymmetry()
	const name = "Making the universe"
	a.replace(name, func(ctx context.Context, doc *document.Document) (*document.Source, func(), error) {
		config := doc.Config()
		config.Universe = universe
		source, err := symmetricSource(ctx, doc, config, area, soup, symmetry)
		return source, func() {
			a.showNewCells(false)
			a.setRunning(withSoup)
		}, err
	})
}
