package objects

import (
	"slices"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// cell is a position within a cluster, or an offset. Cells add as vectors and
// sort in reading order. Every list of cells is sorted unless it says otherwise.
type cell int64

const oneRow cell = 1 << 32

// longestSide is more than any cluster measures. Twice as much no longer fits in a cell.
const longestSide = 1 << 30

func at(x, y int64) cell { return cell(y)*oneRow + cell(x) }
func (c cell) x() int64  { return int64(int32(c)) }
func (c cell) y() int64  { return int64(c+oneRow/2) >> 32 }

// boundsOf takes cells in any order, and at least one.
func boundsOf(cells []cell) life.Rect {
	left, top := cells[0].x(), cells[0].y()
	right, bottom := left, top
	for _, c := range cells[1:] {
		left, right = min(left, c.x()), max(right, c.x())
		top, bottom = min(top, c.y()), max(bottom, c.y())
	}
	return life.Rect{X: left, Y: top, Width: right - left + 1, Height: bottom - top + 1}
}

func appendMoved(to, cells []cell, by cell) []cell {
	for _, c := range cells {
		to = append(to, c+by)
	}
	return to
}

// equalButForPlace reports whether two lists differ only in their place.
func equalButForPlace(a, b []cell) bool {
	return slices.EqualFunc(a, b, func(p, q cell) bool { return p-a[0] == q-b[0] })
}

// appendUnion appends the cells that are in either list.
func appendUnion(to, a, b []cell) []cell {
	i := 0
	for _, next := range b {
		for ; i < len(a) && a[i] < next; i++ {
			to = append(to, a[i])
		}
		if i == len(a) || a[i] != next {
			to = append(to, next)
		}
	}
	return append(to, a[i:]...)
}

// between returns the indices from and to which cells lie from first to last.
func between(cells []cell, first, last cell) (from, to int) {
	from, _ = slices.BinarySearch(cells, first)
	to = from
	for to < len(cells) && cells[to] <= last {
		to++
	}
	return from, to
}

func pointsOf(cells []cell) []sparse.Point {
	points := make([]sparse.Point, len(cells))
	for i, c := range cells {
		points[i] = sparse.Pt(c.x(), c.y())
	}
	return points
}
