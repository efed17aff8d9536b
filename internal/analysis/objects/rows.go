package objects

import (
	"encoding/binary"
	"math/bits"
)

// paddedRows is a bitmap with a dead margin, in bytes so that any five cells of a
// row are one load. It is all dead between uses, since each fragment is taken out.
type paddedRows struct {
	bytes  []byte
	stride int
	// live has the first cell of each word that was not empty.
	live []cell
}

// takeRows adds each fragment of the rows to the layout.
func (c *Classifier) takeRows(words []uint64, wordsPerRow int) {
	if len(words) == 0 {
		return
	}
	height := (len(words) + wordsPerRow - 1) / wordsPerRow
	rows := &c.rows
	// One word between rows is the margin of both.
	rows.stride = 8 * (wordsPerRow + 1)
	if size := rows.stride*(near+height+8) + 16; size > len(rows.bytes) {
		rows.bytes = make([]byte, size)
	}
	rows.live = rows.live[:0]
	for i, word := range words {
		if word != 0 {
			y := int(uint32(i) / uint32(wordsPerRow))
			first := at(int64(i-y*wordsPerRow)*64, int64(y))
			binary.LittleEndian.PutUint64(rows.bytes[rows.offset(first):], word)
			rows.live = append(rows.live, first)
		}
	}
	for _, first := range rows.live {
		word := rows.bytes[rows.offset(first):]
		for binary.LittleEndian.Uint64(word) != 0 {
			seed := first + cell(bits.TrailingZeros64(binary.LittleEndian.Uint64(word)))
			found, corner := c.takeSmall(seed)
			if found == nil {
				c.fragment = rows.takeFragment(c.fragment[:0], seed, &c.nearRows)
				found, corner = c.fragmentForm(c.fragment)
			}
			c.layout.clusters = append(c.layout.clusters, cluster{found, corner.x(), corner.y()})
		}
	}
}

// takeSmall takes the fragment that starts at a seed in a few operations on one word, which holds 8x8 cells.
// It returns nil unless the fragment is known, and all that is near it lies in that window.
func (c *Classifier) takeSmall(seed cell) (*Form, cell) {
	const seedColumn, inner = 3, 0x3c3c3c3c3c3c
	rows, corner := &c.rows, seed-seedColumn
	bytes, shift := rows.bytes[rows.offset(corner):], uint(corner&7)
	var window uint64
	for y := range uint(8) {
		window |= uint64(uint8(binary.LittleEndian.Uint16(bytes[int(y)*rows.stride:])>>shift)) << (8 * y)
	}
	fragment := uint64(1) << seedColumn
	for last := uint64(0); fragment != last; {
		three := fragment | fragment<<1 | fragment>>1
		five := three | three<<1 | three>>1
		if c.nearRows[0]&1 != 0 {
			three = five
		}
		last, fragment = fragment, window&(five|five<<8|five>>8|three<<16|three>>16)
		if fragment&^inner != 0 {
			return nil, 0
		}
	}
	// Only one of the inner columns is left of the seed.
	left := uint(seedColumn - min(fragment&0x040404040404, 1))
	found := c.cache.small[fragment>>left]
	if found == nil {
		return nil, 0
	}
	for ; fragment != 0; fragment, bytes = fragment>>8, bytes[rows.stride:] {
		binary.LittleEndian.PutUint16(bytes, binary.LittleEndian.Uint16(bytes)^uint16(uint8(fragment))<<shift)
	}
	return found, corner + cell(left)
}

// offset returns the index of the byte that holds a cell.
func (r *paddedRows) offset(c cell) int {
	return int(c.y()+near)*r.stride + 8 + int(c.x()>>3)
}

func (r *paddedRows) takeFragment(fragment []cell, seed cell, masks *nearRows) []cell {
	r.bytes[r.offset(seed)] &^= 1 << (seed & 7)
	fragment = append(fragment, seed)
	for i := 0; i < len(fragment); i++ {
		corner := fragment[i] - at(near, near)
		offset, shift := r.offset(corner), corner&7
		var found uint64
		for row, mask := range masks {
			pair := r.bytes[offset : offset+2]
			cells := binary.LittleEndian.Uint16(pair)
			binary.LittleEndian.PutUint16(pair, cells&^(mask<<shift))
			found |= uint64(cells>>shift&mask) << (8 * row)
			offset += r.stride
		}
		for ; found != 0; found &= found - 1 {
			fragment = append(fragment, fragment[i]+nearOffset(found))
		}
	}
	return fragment
}
