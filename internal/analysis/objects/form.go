package objects

import (
	"image"
	"slices"
	"unsafe"

	"gpulife/internal/analysis/apgcode"
)

// form is what a cluster does by itself within a number of generations, its horizon.
type form struct {
	Shape
	reach reach
	// parts are its objects, placed relative to its corner. A form that does
	// not split, or does not recur, is its own only part.
	parts []Object
	// final says that a longer horizon would show nothing more.
	final bool
	// work is the sum of the populations that were stepped.
	work int64
}

func (f *form) bytes() int {
	const mapEntries = 96
	words := cap(f.cells) + cap(f.reach.cells) + cap(f.reach.rows) + cap(f.reach.halo) + 3*cap(f.parts)
	return int(unsafe.Sizeof(*f)) + mapEntries + 8*words
}

// study makes the form of cells whose corner is (0, 0), and keeps the cells.
func (c *Classifier) study(cells []cell, horizon int, within space) *form {
	bounds := boundsOf(cells)
	f := &form{Shape: Shape{
		Width: bounds.Width, Height: bounds.Height, Population: len(cells), NeedsEdge: !within.isPlane(), cells: cells,
	}}
	f.reach = newReach(c.follow(f, horizon, within), &c.nearRows)
	f.Envelope = f.reach.bounds
	if f.Settled() {
		f.parts = c.split(f, horizon, within)
	}
	if f.parts != nil {
		return f
	}
	f.parts = []Object{{Shape: &f.Shape}}
	if f.Settled() {
		f.Code = apgcode.Encode(func(yield func([]image.Point) bool) {
			c.eachPhase(f, within, func(phase []cell) bool { return yield(pointsOf(phase)) })
		}, f.Moves(), c.symmetries)
		f.Name = apgcode.Name(c.rule, f.Code)
	}
	return f
}

// follow steps a form until it recurs or clearly will not, and returns its envelope.
func (c *Classifier) follow(f *form, horizon int, within space) []cell {
	now, envelope := slices.Clone(f.cells), slices.Clone(f.cells)
	var next, wider, earlier []cell
	for generation := 1; generation <= horizon && !f.final; generation++ {
		next = c.table.step(next[:0], now, within)
		now, next = next, now
		wider = appendUnion(wider[:0], envelope, now)
		envelope, wider = wider, envelope
		f.work += int64(len(now))
		switch {
		case within.repeats(now, f.cells):
			moved := now[0] - f.cells[0]
			f.Period, f.DX, f.DY = generation, moved.x(), moved.y()
			f.final = true
		case len(now) == 0 || within.repeats(now, earlier) || f.outgrownBy(now, within) || c.interrupted():
			f.final = true
		case generation&(generation-1) == 0:
			// A copy at each power of two catches a later cycle of any period.
			earlier = append(earlier[:0], now...)
		}
	}
	return slices.Clone(envelope)
}

// outgrownBy reports whether a later generation has so many more cells, or has sent
// some so far, that it is taken not to recur. An explosion would cost the cube of the horizon.
func (f *form) outgrownBy(later []cell, within space) bool {
	const spareCells, spareExtent = 2048, 256
	bounds := boundsOf(later)
	return len(later) > 16*len(f.cells)+spareCells ||
		!within.wraps() && max(bounds.Width, bounds.Height) > 2*max(f.Width, f.Height)+spareExtent
}

// ignoresTorus reports whether a form of the plane recurs in just the same way on a torus.
func (c *Classifier) ignoresTorus(f *form, torus space) bool {
	if !f.Settled() {
		return false
	}
	same, now := true, torus.wrapAll(f.cells)
	c.eachPhase(f, space{}, func(phase []cell) bool {
		now = c.table.step(nil, now, torus)
		same = slices.Equal(now, torus.wrapAll(c.table.step(nil, phase, space{})))
		return same
	})
	return same
}

// eachPhase visits one period of a form, in a buffer that it reuses, until visit returns false.
func (c *Classifier) eachPhase(f *form, within space, visit func([]cell) bool) {
	now := slices.Clone(f.cells)
	var next []cell
	for phase := 1; ; phase++ {
		if more := visit(now); !more || phase >= f.Period {
			return
		}
		next = c.table.step(next[:0], now, within)
		now, next = next, now
	}
}
