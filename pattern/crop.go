package pattern

import (
	"context"
	"slices"
	"sync"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// cropping is what a pattern had before it was cut down to its own grid.
type cropping struct {
	whole   extent
	warning string
}

// fitOwnGrid drops the cells outside a grid that is too small for them, as
// Golly does. Cells that are only in the wrong place are left for Place to centre.
func (p *Pattern) fitOwnGrid() (err error) {
	whole, grid := p.extent, p.Universe.Bounds()
	if whole.bounds.Width <= grid.Width && whole.bounds.Height <= grid.Height {
		return nil
	}
	p.warn("the pattern is %dx%d at (%d, %d) and does not fit its %s grid; "+
		"the cells outside were dropped, and a larger grid or the plane keeps them",
		whole.bounds.Width, whole.bounds.Height, whole.bounds.X, whole.bounds.Y, gridSize(p.Universe))
	p.leaveUnread("the cells outside its grid")
	p.cropped = &cropping{whole, p.Warnings[len(p.Warnings)-1]}
	p.extent = extent{pieces: sync.OnceValue(func() []life.Rect { return sparse.Within(whole.pieces(), grid) })}
	p.bounds, err = sparse.LiveBounds(context.Background(), p.cells.Read, p.pieces())
	return err
}

// On returns the pattern as [Pattern.Place] puts it in a universe. One that is
// too large for its own grid is cropped on a grid of that size, and whole on any
// other. Close only one of the two patterns.
func (p *Pattern) On(universe life.Universe) *Pattern {
	if p.cropped == nil || universe.Bounds() == p.Universe.Bounds() {
		return p
	}
	whole := *p
	whole.extent = p.cropped.whole
	whole.cropped = nil
	whole.Warnings = slices.DeleteFunc(slices.Clone(p.Warnings), func(w string) bool { return w == p.cropped.warning })
	return &whole
}
