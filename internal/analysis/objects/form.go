package objects

import (
	"slices"
	"unsafe"

	"gpulife/internal/analysis/apgcode"
	"gpulife/internal/cells/sparse"
)

// Form is what a cluster, in one phase and orientation, does by itself within a number of
// generations, its horizon. It is shared, so never change it.
type Form struct {
	// Code is the apgcode or [Unclassified], and Name the common name if there is one.
	Code, Name string
	// Period is 0, and Code empty, for a cluster that does not recur: it has not settled.
	Period int
	// DX and DY are how far it moves in a period.
	DX, DY int64
	// Width, Height and Population are those of this phase.
	Width, Height int64
	Population    int

	cells []cell
	// table and within step the cells.
	table    *ruleTable
	within   space
	envelope envelope
	// parts are its objects, placed relative to its corner. A form that does
	// not split, or does not recur, is its own only part.
	parts []Object
	// final says that a longer horizon would show nothing more.
	final bool
	// work is the sum of the populations that were stepped.
	work int64
}

// Settled reports whether the form recurs.
func (f *Form) Settled() bool { return f.Period > 0 }

// Moves reports whether the form is a spaceship.
func (f *Form) Moves() bool { return f.DX != 0 || f.DY != 0 }

// Cells returns the live cells in reading order, relative to their top-left corner.
func (f *Form) Cells() []sparse.Point { return pointsOf(f.cells) }

// Phases yields the cells of each generation in one period, relative to the corner of the first.
func (f *Form) Phases(yield func([]sparse.Point) bool) {
	for phase := range f.phases {
		if !yield(pointsOf(phase)) {
			return
		}
	}
}

// phases is Phases in a buffer that it reuses.
func (f *Form) phases(yield func([]cell) bool) {
	now := slices.Clone(f.cells)
	var next []cell
	for phase := 1; yield(now) && phase < f.Period; phase++ {
		next = f.table.step(next[:0], now, f.within)
		now, next = next, now
	}
}

func (f *Form) bytes() int {
	const mapEntries = 96
	words := cap(f.cells) + cap(f.envelope.cells) + cap(f.envelope.rows) + cap(f.envelope.halo) + 3*cap(f.parts)
	return int(unsafe.Sizeof(*f)) + mapEntries + 8*words
}

func (c *Classifier) newForm(cells []cell, within space) *Form {
	bounds := boundsOf(cells)
	return &Form{
		Width: bounds.Width, Height: bounds.Height, Population: len(cells),
		cells: cells, table: c.table, within: within,
	}
}

// study makes the form of cells whose corner is (0, 0), and keeps the cells.
func (c *Classifier) study(cells []cell, horizon int, within space) *Form {
	f := c.newForm(cells, within)
	f.envelope = newEnvelope(c.follow(f, horizon, f.outgrownBy), &c.nearRows)
	if f.Settled() {
		f.parts = c.split(f, horizon)
	}
	if f.parts != nil {
		return f
	}
	f.parts = []Object{{Form: f}}
	if f.Settled() {
		f.Code = apgcode.Encode(f.Phases, f.Moves(), c.symmetries)
		f.Name = apgcode.Name(c.rule, f.Code)
	}
	return f
}

// follow steps a form until it recurs or clearly will not, and returns its envelope.
func (c *Classifier) follow(f *Form, horizon int, tooLarge func([]cell) bool) []cell {
	now, envelope := slices.Clone(f.cells), slices.Clone(f.cells)
	var next, wider, earlier []cell
	for generation := 1; generation <= horizon && !f.final; generation++ {
		next = c.table.step(next[:0], now, f.within)
		now, next = next, now
		wider = appendUnion(wider[:0], envelope, now)
		envelope, wider = wider, envelope
		f.work += int64(len(now))
		switch {
		case f.within.repeats(now, f.cells):
			moved := now[0] - f.cells[0]
			f.Period, f.DX, f.DY = generation, moved.x(), moved.y()
			f.final = true
		case len(now) == 0 || f.within.repeats(now, earlier) || tooLarge(now) || c.interrupted():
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
func (f *Form) outgrownBy(later []cell) bool {
	const spareCells, spareExtent = 2048, 256
	bounds := boundsOf(later)
	hasSpread := !f.within.wraps() && max(bounds.Width, bounds.Height) > 2*max(f.Width, f.Height)+spareExtent
	return hasSpread || len(later) > 16*len(f.cells)+spareCells
}

// ignoresTorus reports whether a form of the plane recurs in just the same way on a torus.
func (c *Classifier) ignoresTorus(f *Form, torus space) bool {
	if !f.Settled() {
		return false
	}
	now := torus.wrapAll(f.cells)
	for phase := range f.phases {
		now = c.table.step(nil, now, torus)
		if !slices.Equal(now, torus.wrapAll(c.table.step(nil, phase, space{}))) {
			return false
		}
	}
	return true
}
