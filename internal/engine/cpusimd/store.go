package cpusimd

import (
	"context"
	"math/bits"

	"gpulife/internal/engine/tiles"
	"gpulife/life"
)

// tileCells is one side of a tile, as columns 64 cells wide. A vector load from a
// column takes consecutive rows.
type tileCells [tiles.RowWords][tiles.Size]uint64

// blank stands for tiles.Blank, and is never written.
var blank tileCells

// slabTiles are allocated together. They are few, so that a new engine is quick.
const slabTiles = 4

type store struct {
	stepper stepper
	count   counter
	// border is how far a pass of longestPass generations spreads.
	longestPass, border int
	planes              int
	slabs               []*[slabTiles][2]tileCells
	deadEdges           bool
	pool                pool
}

func (s *store) cellsAt(slot tiles.Slot, side tiles.Side) *tileCells { return s.planeAt(slot, side, 0) }

func (s *store) planeAt(slot tiles.Slot, side tiles.Side, plane int) *tileCells {
	if slot == tiles.Blank {
		return &blank
	}
	index := uint(int(slot)*s.planes + plane)
	return &s.slabs[index/slabTiles][index%slabTiles][side]
}

func (s *store) LongestPass() int { return s.longestPass }

func (s *store) PassLength(limit, _ int, _ int64) int { return limit }

func (s *store) Reserve(_ context.Context, count, _ int) error {
	for len(s.slabs)*slabTiles < count*s.planes {
		s.slabs = append(s.slabs, new([slabTiles][2]tileCells))
	}
	return nil
}

func (s *store) Finish() error { return nil }

func (s *store) Release() error {
	s.slabs = nil
	return nil
}

func (s *store) Download(side tiles.Side, slots []tiles.Slot, cells []tiles.Cells) error {
	for i := range len(slots) * s.planes {
		source := s.planeAt(slots[i/s.planes], side, i%s.planes)
		for word := range source {
			for y, value := range &source[word] {
				cells[i][y*tiles.RowWords+word] = value
			}
		}
	}
	return nil
}

func (s *store) Upload(side tiles.Side, slots []tiles.Slot, cells []tiles.Cells) error {
	for i := range len(slots) * s.planes {
		target := s.planeAt(slots[i/s.planes], side, i%s.planes)
		for at, value := range &cells[i] {
			target[at%tiles.RowWords][at/tiles.RowWords] = value
		}
	}
	return nil
}

func (s *store) Fill(side tiles.Side, soup life.Soup, regions []tiles.Region) error {
	s.pool.each(len(regions), func(_ *worker, from, to int) {
		square, _ := life.NewBitmap(tiles.Whole.Rect(0, 0)) // one tile always fits
		for _, region := range regions[from:to] {
			cells, target := square.Translate(region.X, region.Y), s.cellsAt(region.Slot, side)
			soup.Fill(cells)
			for plane := range s.planes {
				s.planeAt(region.Slot, side, plane).erase(region)
			}
			for word := range target {
				mask := region.Box.Columns(word)
				for y := region.Box.Top; y < region.Box.Bottom; y++ {
					target[word][y] |= cells.Row(region.Y + int64(y))[word] & mask
				}
			}
		}
	})
	return nil
}

func (s *store) Count(side tiles.Side, regions []tiles.Region, tallies []tiles.Tally) error {
	s.pool.each(len(regions), func(_ *worker, from, to int) {
		for i := from; i < to; i++ {
			tallies[i] = s.cellsAt(regions[i].Slot, side).count(regions[i], 0)
			for plane := 1; plane < s.planes; plane++ {
				upper := s.planeAt(regions[i].Slot, side, plane).count(regions[i], plane)
				tallies[i].Checksum = life.AddChecksums(tallies[i].Checksum, upper.Checksum)
				if plane == 1 {
					tallies[i].Even = upper.Population
				}
			}
		}
	})
	return nil
}

func (b *tileCells) erase(region tiles.Region) {
	if region.WasBlank {
		*b = blank
		return
	}
	for word := range b {
		mask := region.Box.Columns(word)
		for y := region.Box.Top; y < region.Box.Bottom; y++ {
			b[word][y] &^= mask
		}
	}
}

func (b *tileCells) count(region tiles.Region, plane int) tiles.Tally {
	tally := tiles.Tally{Bounds: tiles.Box{Left: tiles.Size, Top: tiles.Size}}
	var masks, seen [tiles.RowWords]uint64
	for word := range masks {
		masks[word] = region.Box.Columns(word)
	}
	for y := region.Box.Top; y < region.Box.Bottom; y++ {
		if b[0][y]&masks[0]|b[1][y]&masks[1]|b[2][y]&masks[2]|b[3][y]&masks[3] == 0 {
			continue
		}
		key := life.KeyOfRow(uint64(plane), region.Y+int64(y))
		tally.Bounds.Top, tally.Bounds.Bottom = min(tally.Bounds.Top, y), y+1
		for word, mask := range masks {
			cells := b[word][y] & mask
			seen[word] |= cells
			tally.Population += int32(bits.OnesCount64(cells))
			tally.Checksum = life.AddChecksums(tally.Checksum, key.Terms(region.Column+2*int64(word), cells))
		}
	}
	for word, cells := range seen {
		if cells != 0 {
			tally.Bounds.Left = min(tally.Bounds.Left, int32(64*word+bits.TrailingZeros64(cells)))
			tally.Bounds.Right = int32(64*word + bits.Len64(cells))
		}
	}
	return tally
}
