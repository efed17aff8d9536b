package objects

import (
	"slices"

	"gpulife/life"
)

// space is where a form is stepped, relative to its corner. The zero value is the plane.
type space struct {
	// walls, unless empty, have no birth outside them.
	walls life.Rect
	// width and height, unless 0, are a torus's, whose first cell is (0, 0).
	width, height int64
}

// torusSpace takes a side as unbounded if no cluster could stretch round it. A cell could not hold its length.
func torusSpace(width, height int64) (s space) {
	if width <= longestSide {
		s.width = width
	}
	if height <= longestSide {
		s.height = height
	}
	return s
}

func (s space) isPlane() bool { return s == space{} }
func (s space) wraps() bool   { return s.width != 0 || s.height != 0 }

func (s space) moved(dx, dy int64) space {
	if !s.walls.Empty() {
		s.walls = s.walls.Translate(dx, dy)
	}
	return s
}

func (s space) holds(c cell) bool {
	return s.isPlane() || s.wrap(c) == c && (s.walls.Empty() || s.walls.Contains(c.x(), c.y()))
}

// repeats reports whether two generations have the same future. Only the plane is the same everywhere.
func (s space) repeats(a, b []cell) bool {
	return equalButForPlace(a, b) && (s.isPlane() || len(a) == 0 || a[0] == b[0])
}

func (s space) wrap(c cell) cell {
	return at(axis{size: s.width}.wrap(c.x()), axis{size: s.height}.wrap(c.y()))
}

// wrapAll returns a copy of cells, each at its place on a torus.
func (s space) wrapAll(cells []cell) []cell {
	wrapped := make([]cell, len(cells))
	for i, c := range cells {
		wrapped[i] = s.wrap(c)
	}
	slices.Sort(wrapped)
	return wrapped
}

// withMargin returns cells together with those that are seen just past a torus's edges.
func (s space) withMargin(cells []cell) []cell {
	if !s.wraps() {
		return cells
	}
	all := slices.Clone(cells)
	for _, c := range all {
		if s.width != 0 && c.x() == 0 {
			all = append(all, c+at(s.width, 0))
		}
		if s.width != 0 && c.x() == s.width-1 {
			all = append(all, c-at(s.width, 0))
		}
	}
	for _, c := range all {
		if s.height != 0 && c.y() == 0 {
			all = append(all, c+at(0, s.height))
		}
		if s.height != 0 && c.y() == s.height-1 {
			all = append(all, c-at(0, s.height))
		}
	}
	slices.Sort(all)
	return all
}

// gather moves cells round a torus, in place, so that they lie as close together as they can.
func (s space) gather(cells []cell) {
	across := axis{size: s.width}.cutAtWidestGap(cells, cell.x)
	down := axis{size: s.height}.cutAtWidestGap(cells, cell.y)
	for i, c := range cells {
		cells[i] = at(across.wrap(c.x()), down.wrap(c.y()))
	}
}

// meetsItself reports whether an envelope comes near itself round a torus.
func (s space) meetsItself(e *envelope) bool {
	for dx, dy := range meetings(axis{size: s.width}, axis{size: s.height}, e, e, 0, 0) {
		if dx != 0 || dy != 0 {
			return true
		}
	}
	return false
}
