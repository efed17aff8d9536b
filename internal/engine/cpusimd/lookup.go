//go:build amd64 || arm64

package cpusimd

import (
	"math/bits"

	"gpulife/life"
)

// lookupTable is any rule, for two cells, one above the other. Three cells of a
// row make a code, with the westmost in bit 0. The first index is 0 for the upper
// cell and 1 for the lower. The second is the code of the upper cell's row plus 8
// times that of the lower's. The code of the cell's remaining row picks the bit.
type lookupTable = [2][64]uint8

func lookupTableOf(rule life.Rule) *lookupTable {
	var table lookupTable
	for n := range life.Neighbourhood(512) {
		if rule.Lives(n) {
			rows := bits.Reverse16(uint16(n)) >> (16 - 9)
			table[0][rows>>3] |= 1 << (rows & 7)
			table[1][rows&63] |= 1 << (rows >> 6)
		}
	}
	return &table
}
