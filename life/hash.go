package life

import (
	"math"
	"math/bits"
)

// This file defines the soup and the checksum, 32 cells at a time, in the 32-bit
// arithmetic that GLSL has. shaders/hash.glsl does the same. Seeds and checksums
// that users have recorded depend on every constant here.

const (
	densityBits = 24
	golden      = 0x9e3779b9
)

// mix is a bijection with good avalanche. The constants are Chris Wellons's
// "lowbias32".
func mix(v uint32) uint32 {
	v = (v ^ v>>16) * 0x7feb352d
	v = (v ^ v>>15) * 0x846ca68b
	return v ^ v>>16
}

// RowKey lets an engine make a row of a soup, or its part of a checksum, without a [Bitmap].
// It has 64 bits because 32 would repeat on tall grids.
type RowKey struct{ first, second uint32 }

// KeyOfRow returns the key of row y. The checksum uses seed 0.
func KeyOfRow(seed uint64, y int64) RowKey {
	first := mix(mix(uint32(seed)+golden) ^ mix(uint32(y)))
	second := mix(mix(uint32(seed>>32)^first) + mix(uint32(y>>32)+golden) + uint32(y))
	return RowKey{first, second}
}

func (k RowKey) place(column int64) uint32 {
	return mix((uint32(column)*golden+uint32(column>>32)*0x85ebca6b)^k.first) + k.second
}

// Threshold is the density as a fraction of 2^24.
func (s Soup) Threshold() uint32 {
	if !(s.Density > 0) {
		return 0
	}
	return uint32(math.Round(min(s.Density, 1) * (1 << densityBits)))
}

// Soup returns the 32 cells from x = 32*column. Each binary digit of the
// threshold, lowest first, ORs or ANDs in a fair random word.
func (k RowKey) Soup(column int64, threshold uint32) uint32 {
	if threshold >= 1<<densityBits {
		return math.MaxUint32
	}
	var cells uint32
	place := k.place(column)
	for digit := bits.TrailingZeros32(threshold); digit < densityBits; digit++ {
		fair := mix(place + uint32(digit)*golden)
		if threshold>>digit&1 != 0 {
			cells |= fair
		} else {
			cells &= fair
		}
	}
	return cells
}

// Terms is what 64 cells add to the checksum, where column counts 32-cell words
// from the universe's left edge. Dead words add nothing, so empty space is free.
func (k RowKey) Terms(column int64, cells uint64) uint64 {
	return AddChecksums(k.term(column, uint32(cells)), k.term(column+1, uint32(cells>>32)))
}

func (k RowKey) term(column int64, cells uint32) uint64 {
	if cells == 0 {
		return 0
	}
	place := k.place(column)
	low := mix(cells ^ place)
	return uint64(mix(low+place+k.first))<<32 | uint64(low)
}

// AddChecksums sums checksums. The halves wrap separately, as two GLSL uints do.
func AddChecksums(a, b uint64) uint64 {
	return (a>>32+b>>32)<<32 | uint64(uint32(a)+uint32(b))
}
