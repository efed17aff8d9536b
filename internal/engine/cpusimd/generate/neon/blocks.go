package main

import (
	"fmt"
	"slices"

	"gpulife/internal/engine/circuit"
	"gpulife/internal/engine/cpusimd/generate/layout"
)

// blocks writes a function that steps a list of cpusimd.Block. With its margin a block is a squareRows.
func blocks(r rule) *function {
	const target, source, list, count, place, at = 0, 1, 2, 3, 5, 6
	f := newFunction("blocks"+r.name,
		slices.Concat([]string{"target *uint32", "source *uint32", "blocks *uint32", "count int"}, r.parameters)...)
	// A load's offset cannot be negative, so the source starts at the column to the west.
	f.do(fmt.Sprintf("MOVD $%d, R%d", layout.FieldColumnBytes, at))
	f.do(fmt.Sprintf("SUB R%d, R%d", at, source))

	f.loop()
	f.do(fmt.Sprintf("MOVWU.P 4(R%d), R%d", list, place))
	f.do(fmt.Sprintf("ADD R%d<<2, R%d, R%d", place, source, at))
	var rows squareRows
	for half := range rows {
		for i := range 4 {
			column := func(n int) vector { return f.load(at, n*layout.FieldColumnBytes+i*layout.FieldRowBytes+16*half) }
			sides := f.insert(words, column(2), 24, f.shift(words, column(0), -24))
			rows[half] = append(rows[half], f.Gate(circuit.Or, sides, column(1)))
		}
	}
	for range layout.BlockGenerations {
		rows = f.generation(r, rows)
	}
	f.do(fmt.Sprintf("ADD R%d<<2, R%d, R%d", place, target, at))
	changes := f.Gate(circuit.Or, f.storeHalf(rows[0], 0, at), f.storeHalf(rows[1], 1, at))
	f.do(fmt.Sprintf("FMOVS.P F{0}, 4(R%d)", list), f.one("VADDV V{0}.S4, V<0>", changes))
	f.repeat(count, 1)
	return f
}

// storeHalf overwrites the block's own cells in one half. Each lane of the result
// has its band's bits of cpusimd.Block.Changed.
func (f *function) storeHalf(rows []vector, half, base int) vector {
	// perBand leaves out the margin, which is the first and last of the eight bands.
	perBand := func(value func(band int) uint64) vector {
		var lanes [8]uint64
		for band := 1; band < len(lanes)-1; band++ {
			lanes[band] = value(band)
		}
		own := lanes[4*half:]
		return f.constant(own[0]|own[1]<<32, own[2]|own[3]<<32)
	}
	own := perBand(func(int) uint64 { return layout.OwnCells })
	var differences []vector
	for i, row := range rows {
		old := f.load(base, i*layout.FieldRowBytes+16*half)
		differences = append(differences, f.Gate(circuit.Xor, row, old))
		f.store(f.Choose(own, old, row), base, i*layout.FieldRowBytes+16*half)
	}
	differs := f.either(differences)
	var flags []vector
	for i, part := range []uint64{layout.OwnCells, layout.WestCells, layout.EastCells} {
		some := f.binary("VCMTST", words, differs, perBand(func(int) uint64 { return part }))
		flags = append(flags, f.Gate(circuit.And, some, perBand(func(band int) uint64 { return 1 << (8*i + band) })))
	}
	return f.either(flags)
}

func (f *function) either(vectors []vector) vector {
	result := vectors[0]
	for _, v := range vectors[1:] {
		result = f.Gate(circuit.Or, result, v)
	}
	return result
}
