package objects

import "slices"

// axis is the columns or the rows of a universe. Its size is 0 unless its ends are joined.
type axis struct{ first, size int64 }

func (a axis) wrap(coordinate int64) int64 {
	if a.size == 0 || uint64(coordinate-a.first) < uint64(a.size) {
		return coordinate
	}
	return a.first + ((coordinate-a.first)%a.size+a.size)%a.size
}

// cutAtWidestGap returns the same axis, starting after the longest stretch that has none of the cells.
func (a axis) cutAtWidestGap(cells []cell, coordinate func(cell) int64) axis {
	if a.size == 0 {
		return a
	}
	used := make([]int64, len(cells))
	for i, c := range cells {
		used[i] = a.wrap(coordinate(c))
	}
	slices.Sort(used)
	previous, widest := used[len(used)-1]-a.size, int64(0)
	for _, next := range used {
		if next-previous > widest {
			a.first, widest = next, next-previous
		}
		previous = next
	}
	return a
}

// span is a range of coordinates along an axis.
type span struct{ start, length int64 }

// turns returns the first and last offset, by whole turns of the axis, that brings one span near another.
// The offsets between are a stride apart. There is none if first is past last.
func (a axis) turns(fixed, moved span) (first, last, stride int64) {
	least := fixed.start - near - (moved.start + moved.length - 1)
	most := fixed.start + fixed.length - 1 + near - moved.start
	if a.size == 0 {
		return max(least, 0), min(most, 0), 1
	}
	return least + axis{size: a.size}.wrap(-least), most, a.size
}

// bucketSide is the least width and height of a bucket of the layout's index.
const bucketSide = 32

func (a axis) bucket(coordinate int64) int64 {
	if a.size == 0 {
		return coordinate &^ (bucketSide - 1)
	}
	// The last bucket takes the remainder.
	return min((a.wrap(coordinate)-a.first)/bucketSide, max(a.size/bucketSide-1, 0))
}
