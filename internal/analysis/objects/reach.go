package objects

import (
	"iter"

	"gpulife/life"
)

// near is the furthest that two cells can be apart, along either axis, and share a neighbour.
const near = 2

// reach is an envelope: every cell that lives while a form is followed.
type reach struct {
	bounds life.Rect
	cells  []cell
	// Where the width allows, rows has a word for each row of the cells, and
	// halo for each row of all that is near them. Both start near cells to the left.
	rows, halo []uint64
	// corner is how far sideways a cell is near, two rows away.
	corner int64
}

func newReach(cells []cell, cornersMeet bool) reach {
	r := reach{bounds: boundsOf(cells), cells: cells, corner: near - 1}
	if cornersMeet {
		r.corner = near
	}
	if r.bounds.Width+2*near > 64 {
		return r
	}
	words := make([]uint64, 2*r.bounds.Height+2*near)
	r.rows, r.halo = words[:r.bounds.Height:r.bounds.Height], words[r.bounds.Height:]
	for _, c := range cells {
		x, y := c.x()-r.bounds.X+near, c.y()-r.bounds.Y
		r.rows[y] |= 1 << x
		for dy := int64(-near); dy <= near; dy++ {
			side := r.sideways(dy)
			r.halo[y+near+dy] |= (1<<(2*side+1) - 1) << (x - side)
		}
	}
	return r
}

func (r *reach) sideways(dy int64) int64 {
	if dy == near || dy == -near {
		return r.corner
	}
	return near
}

// meetings yields each offset at which one reach meets another, among those that
// differ from (dx, dy) by whole turns of a torus.
func meetings(across, down axis, fixed, moved *reach, dx, dy int64) iter.Seq2[int64, int64] {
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

// meets reports whether any cell is near one of another reach, moved by (dx, dy).
func (r *reach) meets(other *reach, dx, dy int64) bool {
	if r.rows != nil && other.rows != nil {
		return r.haloMeets(other.rows, other.bounds.X+dx-r.bounds.X, other.bounds.Y+dy-r.bounds.Y+near)
	}
	if len(other.cells) > len(r.cells) {
		return other.meets(r, -dx, -dy)
	}
	for _, c := range other.cells {
		for row := int64(-near); row <= near; row++ {
			centre, side := c+at(dx, dy+row), cell(r.sideways(row))
			if from, to := between(r.cells, centre-side, centre+side); from < to {
				return true
			}
		}
	}
	return false
}

func (r *reach) haloMeets(rows []uint64, left, top int64) bool {
	var common uint64
	toRight, toLeft := uint64(max(left, 0)), uint64(max(-left, 0))
	for y := max(top, 0); y < min(top+int64(len(rows)), int64(len(r.halo))); y++ {
		common |= r.halo[y] & (rows[y-top] << toRight >> toLeft)
	}
	return common != 0
}
