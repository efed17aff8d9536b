package cpusimd

import (
	"math/bits"
	"slices"

	"gpulife/internal/engine/tiles"
)

// wideArea is a tile and all that a long range reaches from it.
type wideArea struct {
	// margin is a multiple of 64 cells on each side of the tile.
	margin int
	// planes are cut into columns, as a tile is.
	planes [][]uint64
	// rows is what selectRows found.
	rows []uint64
}

func newWideArea(reach, planes int) *wideArea {
	a := &wideArea{margin: roundUp(reach, 64)}
	for range planes {
		a.planes = append(a.planes, make([]uint64, a.side()/64*a.side()))
	}
	return a
}

func (a *wideArea) side() int { return tiles.Size + 2*a.margin }

// column returns the one that has some x, measured from the tile.
func (a *wideArea) column(plane, x int) []uint64 {
	return a.planes[plane][(x+a.margin)/64*a.side():][:a.side()]
}

// load copies in at least the cells within reach of the tile.
func (a *wideArea) load(t *task, reach int) {
	for plane, words := range a.planes {
		clear(words)
		for i, slot := range t.Around {
			left, top := (i%3-1)*tiles.Size, (i/3-1)*tiles.Size
			first, end := max(top, -reach), min(top+tiles.Size, tiles.Size+reach)
			source := t.store.planeAt(slot, t.from, plane)
			for word := range source {
				if x := left + 64*word; slot != tiles.Blank && x >= -a.margin && x < tiles.Size+a.margin {
					copy(a.column(plane, x)[a.margin+first:], source[word][first-top:end-top])
				}
			}
		}
		for _, patch := range t.Patches {
			addPatch(patch, t.store.planeAt(patch.From, t.from, plane), func(x int32) []uint64 {
				return a.column(plane, int(x))[a.margin+int(patch.To.Top):]
			})
		}
	}
}

// reached returns a box around the tile's cells that have any within reach. Its sides are at whole words.
func (a *wideArea) reached(reach int) (left, top, right, bottom int) {
	left, top = tiles.Size, tiles.Size
	for x := -a.margin; x < tiles.Size+a.margin; x += 64 {
		cells := a.column(0, x)[a.margin-reach:][:tiles.Size+2*reach]
		var seen uint64
		for i := 0; i < len(cells) && seen != 1<<64-1; i++ {
			seen |= cells[i]
		}
		first, end := x+bits.TrailingZeros64(seen)-reach, x+bits.Len64(seen)+reach
		if seen == 0 || end <= 0 || first >= tiles.Size {
			continue
		}
		left, right = min(left, first), max(right, end)
		first, end = 0, len(cells)
		for cells[first] == 0 {
			first++
		}
		for cells[end-1] == 0 {
			end--
		}
		top, bottom = min(top, first-2*reach), max(bottom, end)
	}
	return max(left, 0) &^ 63, max(top, 0), roundUp(min(right, tiles.Size), 64), min(bottom, tiles.Size)
}

// selectRows returns a row of cells for each y and, within that, for each of some states.
func (a *wideArea) selectRows(top, bottom int, states []int) []uint64 {
	side := a.side()
	words := side / 64
	pitch := words * len(states)
	rows := slices.Grow(a.rows[:0], (bottom-top)*pitch)[:(bottom-top)*pitch]
	for n, state := range states {
		for word := range words {
			from, to := word*side+a.margin+top, word*side+a.margin+bottom
			target := rows[n*words+word:]
			for y, cells := range a.planes[0][from:to] {
				target[y*pitch] = cells
			}
			for i, plane := range a.planes[1:] {
				unwanted := uint64((state-1)>>i&1) - 1
				for y, cells := range plane[from:to] {
					target[y*pitch] &= cells ^ unwanted
				}
			}
		}
	}
	a.rows = rows
	return rows
}
