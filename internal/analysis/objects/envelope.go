package objects

import (
	"iter"
	"math/bits"

	"gpulife/life"
)

// near is the furthest that two cells can be apart, along either axis, and share a neighbour.
const near = 2

// nearRows marks the cells that can affect the middle one of a 5x5 window.
type nearRows [2*near + 1]uint16

func (t *ruleTable) nearRows() nearRows {
	byOneCorner := t[northWest] || t[southWest] || t[northEast] || t[southEast]
	if byOneCorner || t[northWest|southEast] || t[northEast|southWest] {
		return nearRows{0b11111, 0b11111, 0b11111, 0b11111, 0b11111}
	}
	return nearRows{0b01110, 0b11111, 0b11111, 0b11111, 0b01110}
}

// nearOffset returns the offset from the middle of the first cell in such a window, packed a row to a byte.
func nearOffset(window uint64) cell {
	bit := int64(bits.TrailingZeros64(window))
	return at(bit&7-near, bit>>3-near)
}

// envelope is every cell that lives while a form is followed.
type envelope struct {
	bounds life.Rect
	cells  []cell
	// Where the width allows, rows has a word for each row of the cells, and
	// halo for each row of all that is near them. Both start near cells to the left.
	rows, halo []uint64
	masks      *nearRows
}

func newEnvelope(cells []cell, masks *nearRows) envelope {
	e := envelope{bounds: boundsOf(cells), cells: cells, masks: masks}
	if e.bounds.Width+2*near > 64 {
		return e
	}
	words := make([]uint64, 2*e.bounds.Height+2*near)
	e.rows, e.halo = words[:e.bounds.Height:e.bounds.Height], words[e.bounds.Height:]
	for _, c := range cells {
		x, y := c.x()-e.bounds.X+near, c.y()-e.bounds.Y
		e.rows[y] |= 1 << x
		for dy, mask := range masks {
			e.halo[y+int64(dy)] |= uint64(mask) << (x - near)
		}
	}
	return e
}

// meetings yields each offset at which one envelope meets another, among those that
// differ from (dx, dy) by whole turns of a torus.
func meetings(across, down axis, fixed, moved *envelope, dx, dy int64) iter.Seq2[int64, int64] {
	return func(yield func(dx, dy int64) bool) {
		a, b := &fixed.bounds, &moved.bounds
		firstX, lastX, strideX := across.turns(span{a.X, a.Width}, span{b.X + dx, b.Width})
		firstY, lastY, strideY := down.turns(span{a.Y, a.Height}, span{b.Y + dy, b.Height})
		for y := dy + firstY; y <= dy+lastY; y += strideY {
			for x := dx + firstX; x <= dx+lastX; x += strideX {
				if fixed.meets(moved, x, y) && !yield(x, y) {
					return
				}
			}
		}
	}
}

// meets reports whether any cell is near one of another envelope, moved by (dx, dy).
func (e *envelope) meets(other *envelope, dx, dy int64) bool {
	if e.rows != nil && other.rows != nil {
		return e.haloMeets(other.rows, other.bounds.X+dx-e.bounds.X, other.bounds.Y+dy-e.bounds.Y+near)
	}
	if len(other.cells) > len(e.cells) {
		return other.meets(e, -dx, -dy)
	}
	for _, c := range other.cells {
		for row, mask := range e.masks {
			centre, side := c+at(dx, dy+int64(row)-near), cell(bits.OnesCount16(mask)/2)
			if from, to := between(e.cells, centre-side, centre+side); from < to {
				return true
			}
		}
	}
	return false
}

func (e *envelope) haloMeets(rows []uint64, left, top int64) bool {
	var common uint64
	toRight, toLeft := uint64(max(left, 0)), uint64(max(-left, 0))
	for y := max(top, 0); y < min(top+int64(len(rows)), int64(len(e.halo))); y++ {
		common |= e.halo[y] & (rows[y-top] << toRight >> toLeft)
	}
	return common != 0
}
