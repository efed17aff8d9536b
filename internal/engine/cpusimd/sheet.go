package cpusimd

import (
	"math/bits"

	"gpulife/internal/engine/tiles"
)

// generate/layout has the same layout.
const (
	halo = 32
	// vectorRows is the rows in the widest vector. A column is padded by that
	// many at each end, which keeps it aligned and lets a kernel overshoot.
	vectorRows   = 8
	firstRow     = vectorRows + halo
	columnRows   = tiles.Size + 2*firstRow
	sheetColumns = tiles.RowWords + 1
	haloColumn   = tiles.RowWords
	lowHalf      = 1<<32 - 1
)

// sheet is a tile and its surroundings. Its columns form a ring: the low half
// of the last is the 32 cells east of the tile, and its high half the 32 to the
// west. Where the halves meet the cells are wrong, and that damage spreads one
// cell per generation, so it never leaves the halo.
type sheet [sheetColumns][columnRows]uint64

// gather copies in the tile and depth rows above and below it.
func (s *sheet) gather(around *[9]*tileCells, depth int) {
	for band, rows := range [3]struct{ from, count, to int }{
		{tiles.Size - depth, depth, firstRow - depth}, {0, tiles.Size, firstRow}, {0, depth, firstRow + tiles.Size},
	} {
		for word := range tiles.RowWords {
			copy(s[word][rows.to:][:rows.count], around[3*band+1][word][rows.from:])
		}
		target := s[haloColumn][rows.to:][:rows.count]
		west := around[3*band][tiles.RowWords-1][rows.from:][:len(target)]
		east := around[3*band+2][0][rows.from:][:len(target)]
		for y := range target {
			target[y] = west[y]&^lowHalf | east[y]&lowHalf
		}
	}
}

// locate returns the column and bit of a cell's x, measured from the tile.
func locate(x int32) (column int, bit int32) {
	if x < 0 {
		return haloColumn, x & 63
	}
	return int(x / 64), x & 63
}

func (s *sheet) addPatch(patch tiles.Patch, source *tileCells) {
	addPatch(patch, source, func(x int32) []uint64 {
		column, _ := locate(x)
		return s[column][firstRow+patch.To.Top:]
	})
}

// addPatch ORs in cells from across a joined edge. columnAt gives the words that have some x, from the patch's top.
func addPatch(patch tiles.Patch, source *tileCells, columnAt func(x int32) []uint64) {
	for x := patch.To.Left; x < patch.To.Right; {
		target, bit := columnAt(x)[:patch.To.Bottom-patch.To.Top], x&63
		moved := x - patch.To.Left
		fromX, fromY := patch.Start.X+moved*patch.Across.X, patch.Start.Y+moved*patch.Across.Y
		// flip numbers the bits of a mirrored word from its other end.
		flip, width := 63*max(-patch.Across.X, 0), int32(1)
		if patch.Across.Y == 0 {
			width = min(patch.To.Right-x, 64-bit, 64-(fromX&63^flip))
		}
		for y := range target {
			word := source[fromX/64][fromY]
			if flip != 0 {
				word = bits.Reverse64(word)
			}
			target[y] |= word >> (fromX&63 ^ flip) & (1<<width - 1) << bit
			fromX, fromY = fromX+patch.Down.X, fromY+patch.Down.Y
		}
		x += width
	}
}

// killPastEdges kills the line of cells just outside each dead edge that is in reach.
// Nothing beyond that line can then be born.
func (s *sheet) killPastEdges(grid tiles.Box, locate func(x int32) (column int, bit int32)) {
	for _, x := range [2]int32{grid.Left - 1, grid.Right} {
		if x >= -halo && x < tiles.Size+halo {
			column, bit := locate(x)
			for y := range s[column] {
				s[column][y] &^= 1 << bit
			}
		}
	}
	for _, y := range [2]int32{grid.Top - 1, grid.Bottom} {
		if y >= -halo && y < tiles.Size+halo {
			for column := range s {
				s[column][firstRow+y] = 0
			}
		}
	}
}

func (s *sheet) column(word int) *[tiles.Size]uint64 {
	return (*[tiles.Size]uint64)(s[word][firstRow:])
}

// clip kills the tile's cells that are outside the grid.
func (s *sheet) clip(grid tiles.Box) {
	for word := range tiles.RowWords {
		cells := s.column(word)
		clear(cells[min(grid.Bottom, tiles.Size):])
		if mask := grid.Columns(word); mask != 1<<64-1 {
			for y := range cells {
				cells[y] &= mask
			}
		}
	}
}

// compare finds where the tile is alive, and where it differs from its previous cells.
func (s *sheet) compare(previous *tileCells, border int) tiles.Outcome {
	var outcome tiles.Outcome
	// Wide borders overlap in the middle.
	upper, lower := min(border, tiles.Size-border), max(border, tiles.Size-border)
	middle := (tiles.NearTop | tiles.NearBottom).If(border > upper)
	for word := range tiles.RowWords {
		left := tiles.Box{Right: int32(border)}.Columns(word)
		right := tiles.Box{Left: int32(tiles.Size - border), Right: tiles.Size}.Columns(word)
		for _, band := range [3]struct {
			from, to int
			parts    tiles.Parts
		}{{0, upper, tiles.NearTop}, {upper, lower, middle}, {lower, tiles.Size, tiles.NearBottom}} {
			now := s.column(word)[band.from:band.to]
			before := previous[word][band.from:][:len(now)]
			var live, changed uint64
			for y, cells := range now {
				live |= cells
				changed |= cells ^ before[y]
			}
			outcome.Live |= partsOf(live, left, right, band.parts)
			outcome.Changed |= partsOf(changed, left, right, band.parts)
		}
	}
	return outcome
}

func partsOf(seen, left, right uint64, band tiles.Parts) tiles.Parts {
	return (tiles.Anywhere | band).If(seen != 0) |
		tiles.NearLeft.If(seen&left != 0) | tiles.NearRight.If(seen&right != 0)
}
