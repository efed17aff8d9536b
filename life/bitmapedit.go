package life

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// This file has what is done to many cells of a bitmap at once.

// Copy replaces the cells where the two bitmaps overlap with those of source.
func (b *Bitmap) Copy(source *Bitmap) {
	b.combine(source, func(_, given uint64) uint64 { return given })
}

// Add brings to life the cells that are alive in source.
func (b *Bitmap) Add(source *Bitmap) {
	b.combine(source, func(own, given uint64) uint64 { return own | given })
}

// Toggle changes the cells that are alive in source.
func (b *Bitmap) Toggle(source *Bitmap) {
	b.combine(source, func(own, given uint64) uint64 { return own ^ given })
}

func (b *Bitmap) combine(source *Bitmap, result func(own, given uint64) uint64) {
	both := b.area.Intersect(source.area)
	for y := both.Y; y < both.Bottom(); y++ {
		for x := both.X; x < both.Right(); x += 64 {
			b.SetWord(x, y, result(b.Word(x, y), source.Word(x, y)), firstBits(both.Right()-x))
		}
	}
}

// firstBits takes any count that is not negative.
func firstBits(count int64) uint64 { return 1<<count - 1 }

// SetArea brings every cell of an area to life.
func (b *Bitmap) SetArea(area Rect) {
	area = area.Intersect(b.area)
	for y := area.Y; y < area.Bottom(); y++ {
		for x := area.X; x < area.Right(); x += 64 {
			inside := firstBits(area.Right() - x)
			b.SetWord(x, y, inside, inside)
		}
	}
}

// Crop returns a copy of the cells that lie in an area.
func (b *Bitmap) Crop(area Rect) *Bitmap {
	part, _ := NewBitmap(area.Intersect(b.area)) // a part always fits
	for y := part.area.Y; y < part.area.Bottom(); y++ {
		row := part.Row(y)
		for i := range row {
			x := part.area.X + 64*int64(i)
			row[i] = b.Word(x, y) & firstBits(part.area.Right()-x)
		}
	}
	return part
}

// Bounds returns the smallest rectangle around the live cells, which is empty if there are none.
func (b *Bitmap) Bounds() (bounds Rect) {
	for y := b.area.Y; y < b.area.Bottom(); y++ {
		row := b.Row(y)
		first := slices.IndexFunc(row, func(word uint64) bool { return word != 0 })
		if first < 0 {
			continue
		}
		last := len(row) - 1
		for row[last] == 0 {
			last--
		}
		left, right := 64*first+bits.TrailingZeros64(row[first]), 64*last+bits.Len64(row[last])
		bounds = bounds.Union(Rect{X: b.area.X + int64(left), Y: y, Width: int64(right - left), Height: 1})
	}
	return bounds
}

// FirstDifference returns the first of the bitmap's cells, row by row, at which the other differs.
func (b *Bitmap) FirstDifference(other *Bitmap) (x, y int64, found bool) {
	if b.Equal(other) {
		return 0, 0, false
	}
	for y := b.area.Y; y < b.area.Bottom(); y++ {
		for x := b.area.X; x < b.area.Right(); x += 64 {
			if differing := (b.Word(x, y) ^ other.Word(x, y)) & firstBits(b.area.Right()-x); differing != 0 {
				return x + int64(bits.TrailingZeros64(differing)), y, true
			}
		}
	}
	return 0, 0, false
}

// AppendRows packs the rows that an area covers, whole, as little-endian words.
// Snapshot files hold this form, so it will not change.
func (b *Bitmap) AppendRows(data []byte, rows Rect) []byte {
	data = slices.Grow(data, int(8*b.stride*rows.Height))
	for y := rows.Y; y < rows.Bottom(); y++ {
		for _, word := range b.Row(y) {
			data = binary.LittleEndian.AppendUint64(data, word)
		}
	}
	return data
}

// SetRows is the reverse of AppendRows. It ignores bits past the end of a row. Empty data changes nothing.
func (b *Bitmap) SetRows(rows Rect, data []byte) {
	for y := rows.Y; y < rows.Bottom() && len(data) > 0; y++ {
		row := b.Row(y)
		for i := range row {
			row[i] = binary.LittleEndian.Uint64(data)
			data = data[8:]
		}
		row[len(row)-1] &= firstBits((b.area.Width-1)%64 + 1)
	}
}
