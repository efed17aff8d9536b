package tiles

import (
	"math/bits"

	"gpulife/life"
)

// Columns returns the bits of a row's given word that lie in the box.
func (b Box) Columns(word int) uint64 {
	left := min(max(int(b.Left)-64*word, 0), 64)
	right := min(max(int(b.Right)-64*word, 0), 64)
	return (1<<right - 1) &^ (1<<left - 1)
}

// Paste replaces the cells of a region with those of a bitmap.
func (c *Cells) Paste(region Region, source *life.Bitmap) {
	for word := int(region.Box.Left) / 64; word*64 < int(region.Box.Right); word++ {
		mask := region.Box.Columns(word)
		for y := int(region.Box.Top); y < int(region.Box.Bottom); y++ {
			cells := &c[y*RowWords+word]
			*cells = *cells&^mask | source.Word(region.X+int64(64*word), region.Y+int64(y))&mask
		}
	}
}

// CopyTo replaces a bitmap's cells with those of a region.
func (c *Cells) CopyTo(target *life.Bitmap, region Region) {
	for word := int(region.Box.Left) / 64; word*64 < int(region.Box.Right); word++ {
		mask := region.Box.Columns(word)
		for y := int(region.Box.Top); y < int(region.Box.Bottom); y++ {
			target.SetWord(region.X+int64(64*word), region.Y+int64(y), c[y*RowWords+word], mask)
		}
	}
}

// Parts returns where the tile has live cells.
func (c *Cells) Parts(halo int) Parts {
	var parts Parts
	for i, word := range c {
		if word == 0 {
			continue
		}
		x, y := int32(i%RowWords*64), int32(i/RowWords)
		parts |= Box{x + int32(bits.TrailingZeros64(word)), y, x + int32(bits.Len64(word)), y + 1}.parts(halo)
	}
	return parts
}

func (b Box) parts(halo int) Parts {
	near, far := int32(halo), int32(Size-halo)
	return Anywhere | NearTop.If(b.Top < near) | NearBottom.If(b.Bottom > far) |
		NearLeft.If(b.Left < near) | NearRight.If(b.Right > far)
}

// If returns the parts if the condition holds, and otherwise none.
func (p Parts) If(condition bool) Parts {
	if condition {
		return p
	}
	return 0
}

// Other returns the slot to read for the region's other side.
func (r Region) Other() Slot {
	if r.OtherBlank {
		return Blank
	}
	return r.Slot
}
