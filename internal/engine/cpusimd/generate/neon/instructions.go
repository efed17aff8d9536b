package main

import (
	"fmt"

	"gpulife/internal/engine/circuit"
)

// The ways to divide a vector into lanes.
const bytes, halves, words, doubles = "B16", "H8", "S4", "D2"

const copyText = "VMOV V{0}.B16, V<0>.B16"

// load takes an offset that is a multiple of 16, or else is within 255.
func (f *function) load(base, offset int) vector {
	return f.one(fmt.Sprintf("FMOVQ %d(R%d), F<0>", offset, base))
}

func (f *function) store(v vector, base, offset int) {
	f.do(fmt.Sprintf("FMOVQ F{0}, %d(R%d)", offset, base), v)
}

func (f *function) binary(name, lanes string, a, b vector) vector {
	return f.one(fmt.Sprintf("%s V{1}.%s, V{0}.%[2]s, V<0>.%[2]s", name, lanes), a, b)
}

// assign changes a vector, as a loop needs to.
func (f *function) assign(to, from vector) { f.do("VMOV V{1}.B16, V{0}.B16", to, from) }

var gateNames = map[circuit.Op]string{
	circuit.And: "VAND", circuit.Or: "VORR", circuit.Xor: "VEOR", circuit.AndNot: "VBIC",
}

func (f *function) Gate(op circuit.Op, a, b vector) vector {
	return f.binary(gateNames[op], bytes, a, b)
}

func (f *function) Choose(condition, unset, set vector) vector {
	result := f.one(copyText, unset)
	f.do("VBIT V{2}.B16, V{1}.B16, V{0}.B16", result, set, condition)
	return result
}

// add sums three bits. Where the first two differ, the third is the carry.
func (f *function) add(a, b, c vector) circuit.Sum {
	odd := f.Gate(circuit.Xor, a, b)
	low := f.Gate(circuit.Xor, odd, c)
	high := f.one(copyText, odd)
	f.do("VBSL V{2}.B16, V{1}.B16, V{0}.B16", high, c, a)
	return circuit.Sum{Low: low, High: high}
}

// shift goes left, or right by a negative count.
func (f *function) shift(lanes string, v vector, by int) vector {
	if by == 0 {
		return v
	}
	name := "VSHL"
	if by < 0 {
		name, by = "VUSHR", -by
	}
	return f.one(fmt.Sprintf("%s $%d, V{0}.%s, V<0>.%[3]s", name, by, lanes), v)
}

// insert is shift, but the bits that it would clear come from rest.
func (f *function) insert(lanes string, v vector, by int, rest vector) vector {
	name := "VSLI"
	if by < 0 {
		name, by = "VSRI", -by
	}
	result := f.one(copyText, rest)
	f.do(fmt.Sprintf("%s $%d, V{1}.%s, V{0}.%[3]s", name, by, lanes), result, v)
	return result
}

// join returns the high word of two, shifted left together.
func (f *function) join(high, low vector, by int) vector {
	return f.insert(doubles, low, by-64, f.shift(doubles, high, by))
}

func (f *function) rotate(v vector, by int) vector {
	if by&63 == 0 {
		return v
	}
	return f.join(v, v, by&63)
}

// extract returns 16 of the bytes of two vectors, from the given one on.
func (f *function) extract(low, high vector, first int) vector {
	return f.one(fmt.Sprintf("VEXT $%d, V{1}.B16, V{0}.B16, V<0>.B16", first), low, high)
}

// consecutive copies vectors to registers in a row, as the interleaving stores need.
func (f *function) consecutive(vectors ...vector) []vector {
	row := f.several(len(vectors), "")
	for i, v := range vectors {
		f.assign(row[i], v)
	}
	return row
}

// loadTwo takes an offset that is a multiple of 16, up to 1008.
func (f *function) loadTwo(base, offset int) []vector {
	return f.several(2, fmt.Sprintf("FLDPQ %d(R%d), (F<0>, F<1>)", offset, base))
}

// loadFour moves the pointer past what it loads.
func (f *function) loadFour(base int) []vector {
	return f.several(4, fmt.Sprintf("VLD1.P 64(R%d), [V<0>.B16, V<1>.B16, V<2>.B16, V<3>.B16]", base))
}
