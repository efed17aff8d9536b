package main

import (
	"fmt"

	"gpulife/internal/engine/circuit"
)

// count writes the function that counts the cells under a mask in a multiple of eight rows of one column.
func count() *function {
	const cells, rows, maskWord = 0, 1, 2
	f := newFunction("count", "cells *uint64", "rows int", "mask uint64")
	mask := f.one(fmt.Sprintf("VDUP R%d, V<0>.D2", maskWord))
	total := f.one("VMOVI $0, V<0>.B16")

	f.loop()
	var perByte vector
	for i, v := range f.loadFour(cells) {
		ones := f.one("VCNT V{0}.B16, V<0>.B16", f.Gate(circuit.And, v, mask))
		if i > 0 {
			ones = f.binary("VADD", bytes, ones, perByte)
		}
		perByte = ones
	}
	f.do("VADD V{1}.D2, V{0}.D2, V{0}.D2", total, f.one("VUADDLV V{0}.B16, V<0>", perByte))
	f.repeat(rows, 8)

	f.do(fmt.Sprintf("FMOVD F{0}, ret+%d(FP)", f.argumentBytes), total)
	f.signature += " int"
	f.argumentBytes += 8
	return f
}
