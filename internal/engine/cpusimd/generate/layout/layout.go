// Package layout is what the generators know of package cpusimd's memory.
package layout

// The layout of cpusimd.sheet.
const (
	SheetColumns = 5
	ColumnBytes  = 8 * (256 + 2*(8+32))
	// EveryFifth is the bits that weaving takes from a column together.
	EveryFifth uint64 = 0x1084210842108421
)

// The layout of cpusimd.Field.
const (
	BlockGenerations = 4
	FieldRowBytes    = 4 * 328
	FieldColumnBytes = 4 * FieldRowBytes
	// The bits of a word that hold its own cells, and the four at each side of those.
	OwnCells, WestCells, EastCells = 0x0ffffff0, 0x000000f0, 0x0f000000
)

// Picks turn four cells of a row into one bit of an entry of a cpusimd.lookupTable.
// Each is 16 bytes. The first goes by the first three cells, and the second by the last three.
var Picks = [2][2]uint64{{0x8040201008040201, 0x8040201008040201}, {0x0808040402020101, 0x8080404020201010}}
