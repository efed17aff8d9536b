package objects

import (
	"math/bits"

	"gpulife/internal/cells/sparse"
)

// takeSquares adds each fragment of the cells to the layout.
func (c *Classifier) takeSquares(set *sparse.Set) {
	for _, area := range set.Squares() {
		rows := set.SquareAt(sparse.Pt(area.X, area.Y))
		for row := range rows {
			for rows[row] != 0 && !c.interrupted() {
				x, y := area.X+int64(bits.TrailingZeros64(rows[row])), area.Y+int64(row)
				found, offset := c.fragmentForm(c.takeFragment(set, x, y))
				c.layout.clusters = append(c.layout.clusters, cluster{found, x + offset.x(), y + offset.y()})
			}
		}
	}
}

// takeFragment returns the fragment round a live cell, relative to that cell and unbroken by a torus's edges.
func (c *Classifier) takeFragment(set *sparse.Set, x, y int64) []cell {
	set.Remove(sparse.Pt(x, y))
	fragment := append(c.fragment[:0], 0)
	for i := 0; i < len(fragment) && !c.interrupted(); i++ {
		left, top := x+fragment[i].x()-near, y+fragment[i].y()-near
		for found := c.takeNear(set, left, top); found != 0; found &= found - 1 {
			fragment = append(fragment, fragment[i]+nearOffset(found))
		}
	}
	c.fragment = fragment
	return fragment
}

// takeNear kills the cells that are near the middle of a 5x5 window, and returns them as nearOffset reads them.
func (c *Classifier) takeNear(set *sparse.Set, left, top int64) (found uint64) {
	const last = 2 * near
	across, down := c.layout.across, c.layout.down
	left, top = across.wrap(left), down.wrap(top)
	column, row := left&(sparse.SquareSide-1), top&(sparse.SquareSide-1)
	crossesEdge := across.wrap(left+last) != left+last || down.wrap(top+last) != top+last
	if inOneSquare := max(column, row)+last < sparse.SquareSide; inOneSquare && !crossesEdge {
		if rows := set.SquareAt(sparse.Pt(left, top)); rows != nil {
			for dy, mask := range &c.nearRows {
				cells := rows[row+int64(dy)] >> column & uint64(mask)
				rows[row+int64(dy)] ^= cells << column
				found |= cells << (8 * dy)
			}
		}
		return found
	}
	for dy, mask := range &c.nearRows {
		for dx := range int64(last + 1) {
			neighbour := sparse.Pt(across.wrap(left+dx), down.wrap(top+int64(dy)))
			if isNear := mask>>dx&1 != 0; isNear && set.Has(neighbour) {
				set.Remove(neighbour)
				found |= 1 << (8*int64(dy) + dx)
			}
		}
	}
	return found
}
