package main

import (
	"fmt"

	"gpulife/internal/engine/circuit"
	"gpulife/internal/engine/cpusimd/generate/layout"
)

// shiftedRow is cells with those to their west, and to their east.
type shiftedRow struct{ west, east vector }

// window moves one of each byte's cells, from -1 to 8, to a bit of that byte.
// The cells up to last go with it.
func (f *function) window(row shiftedRow, first, last, to int) vector {
	if last < 7 {
		return f.shift(bytes, row.west, to-first-1)
	}
	return f.shift(bytes, row.east, to-first+1)
}

// lookup writes the function that steps a column under any rule, with a
// cpusimd.lookupTable. It takes four rows at a time, as two upper and two lower
// ones, and decides one bit of every byte with each round of lookups.
func lookup() *function {
	const target, west, middle, east, rows, table, twoRows = 0, 1, 2, 3, 4, 5, 6
	f := newFunction("lookup",
		"target *uint64", "west *uint64", "middle *uint64", "east *uint64", "rows int", "table *[2][64]uint8")
	var tables [2][]vector
	var picks [2]vector
	for i := range tables {
		tables[i] = f.loadFour(table)
	}
	for i, pick := range layout.Picks {
		picks[i] = f.constant(pick[0], pick[1])
	}
	lowFour := f.one("VMOVI $15, V<0>.B16")
	f.do(fmt.Sprintf("MOVD $16, R%d", twoRows))

	f.loop()
	var lines []shiftedRow
	for range 2 {
		// Each load parts four rows into the even and the odd.
		load := func(column int) []vector {
			return f.several(2, fmt.Sprintf("VLD2.P (R%d)(R%d), [V<0>.D2, V<1>.D2]", column, twoRows))
		}
		before, own, after := load(west), load(middle), load(east)
		for i := range own {
			lines = append(lines, shiftedRow{f.join(own[i], before[i], 1), f.join(after[i], own[i], 63)})
		}
	}
	var next, outer [2]vector
	for bit := range 8 {
		upper, lower := f.window(lines[1], bit-1, bit+1, 5), f.window(lines[2], bit-1, bit+1, 5)
		index := f.shift(bytes, f.insert(bytes, upper, -3, lower), -2)
		for cell := range next {
			if bit%2 == 0 {
				outer[cell] = f.Gate(circuit.And, f.window(lines[3*cell], bit-1, bit+2, 0), lowFour)
			}
			entry := f.one("VTBL V{4}.B16, [V{0}.B16, V{1}.B16, V{2}.B16, V{3}.B16], V<0>.B16",
				tables[cell][0], tables[cell][1], tables[cell][2], tables[cell][3], index)
			pick := f.one("VTBL V{1}.B16, [V{0}.B16], V<0>.B16", picks[bit%2], outer[cell])
			lives := f.binary("VCMTST", bytes, entry, pick)
			if bit > 0 {
				lives = f.insert(bytes, next[cell], -1, lives)
			}
			next[cell] = lives
		}
	}
	f.do(fmt.Sprintf("FSTPQ.P (F{0}, F{1}), 32(R%d)", target),
		f.binary("VZIP1", doubles, next[0], next[1]), f.binary("VZIP2", doubles, next[0], next[1]))
	f.repeat(rows, 4)
	return f
}
