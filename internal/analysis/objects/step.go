package objects

import (
	"iter"
	"math"
)

// neighbourhood holds three columns of three cells. The west column has the
// lowest bits, and within a column the north cell.
type neighbourhood uint16

const (
	northWest neighbourhood = 1 << 0
	southWest neighbourhood = 1 << 2
	middle    neighbourhood = 1 << 4
	northEast neighbourhood = 1 << 6
	southEast neighbourhood = 1 << 8
)

// neighbourhoods yields, in order, each position that has a live cell in its neighbourhood.
func neighbourhoods(cells []cell) iter.Seq2[cell, neighbourhood] {
	return func(yield func(cell, neighbourhood) bool) {
		// Three cursors pass over the cells, as the rows north of, at and south of the position.
		peek := func(i int, offset cell) cell {
			if i == len(cells) {
				return math.MaxInt64
			}
			return cells[i] + offset
		}
		var north, level, south int
		var window neighbourhood
		var column cell
		nextNorth, nextLevel, nextSouth := peek(0, oneRow), peek(0, 0), peek(0, -oneRow)
		for {
			window >>= 3
			column++
			if window == 0 {
				if north == len(cells) {
					return
				}
				column = min(nextNorth, nextLevel, nextSouth)
			}
			if nextNorth == column {
				north++
				window |= 1 << 6
				nextNorth = peek(north, oneRow)
			}
			if nextLevel == column {
				level++
				window |= 1 << 7
				nextLevel = peek(level, 0)
			}
			if nextSouth == column {
				south++
				window |= 1 << 8
				nextSouth = peek(south, -oneRow)
			}
			if !yield(column-1, window) {
				return
			}
		}
	}
}

// step appends the next generation.
func (t *ruleTable) step(next, cells []cell, within space) []cell {
	plane := within.isPlane()
	for position, n := range neighbourhoods(within.withMargin(cells)) {
		if t[n] && (plane || within.holds(position)) {
			next = append(next, position)
		}
	}
	return next
}
