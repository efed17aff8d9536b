package cpusimd

import (
	"gpulife/internal/engine/circuit"
	"gpulife/life"
)

var portable = instructionSet{
	name: "portable", life: portableLife, anyRule: byCircuit,
	count: portableCount, gate: portableGate,
	sums16: portableSums[int16](), sums32: portableSums[int32](),
}

// columnsAround returns a column and its neighbours in the ring, with one more
// row at each end than the sweep has.
func (s sweep) columnsAround(column int) (west, middle, east []uint64) {
	at := func(column int) []uint64 { return s.source[column%sheetColumns][s.first-1:][:s.rows+2] }
	return at(column + sheetColumns - 1), at(column), at(column + 1)
}

// portableLife walks down each column, summing each row once: 19 gates per word.
func portableLife(_ *worker, s sweep) {
	for column := range sheetColumns {
		west, middle, east := s.columnsAround(column)
		target := s.target[column][s.first-2:][:len(middle)]
		var aboveLow, aboveHigh, ownLow, ownHigh, sidesLow, sidesHigh, own uint64
		// The first two results are wrong, and fall outside the sweep.
		for y, below := range middle {
			left, right := below<<1|west[y]>>63, below>>1|east[y]<<63
			odd, both := left^right, left&right
			belowLow, belowHigh := odd^below, both|odd&below
			rowsLow := aboveLow ^ belowLow
			carry := aboveLow&belowLow | rowsLow&sidesLow
			twoOrThree := (aboveHigh ^ belowHigh ^ sidesHigh ^ carry) &^ (aboveHigh&belowHigh | sidesHigh&carry)
			target[y] = twoOrThree & (rowsLow ^ sidesLow | own)
			aboveLow, aboveHigh, ownLow, ownHigh = ownLow, ownHigh, belowLow, belowHigh
			sidesLow, sidesHigh, own = odd, both, below
		}
	}
}

// signals are the columns of a circuit being interpreted.
type signals [][]uint64

// byCircuit interprets the rule's circuit, a gate at a time over a whole column.
func byCircuit(rule life.Rule) columnKernel {
	logic := circuit.Compile(rule)[0]
	return func(scratch *signals, target, west, middle, east []uint64) {
		for len(*scratch) < circuit.Inputs+len(logic.Gates)+2 {
			*scratch = append(*scratch, make([]uint64, columnRows))
		}
		values, left, right := (*scratch)[2:], (*scratch)[0], (*scratch)[1]
		for y, cells := range middle {
			left[y], right[y] = cells<<1|west[y]>>63, cells>>1|east[y]<<63
		}
		for row := range 3 {
			values[3*row], values[3*row+1], values[3*row+2] = left[row:], middle[row:], right[row:]
		}
		for i, g := range logic.Gates {
			portableGate(g.Op, values[circuit.Inputs+i][:len(target)], values[g.A], values[g.B])
		}
		copy(target, values[logic.Output])
	}
}

func portableGate(op circuit.Op, target, a, b []uint64) {
	a, b = a[:len(target)], b[:len(target)]
	switch op {
	case circuit.And:
		for i := range target {
			target[i] = a[i] & b[i]
		}
	case circuit.Or:
		for i := range target {
			target[i] = a[i] | b[i]
		}
	case circuit.Xor:
		for i := range target {
			target[i] = a[i] ^ b[i]
		}
	case circuit.AndNot:
		for i := range target {
			target[i] = a[i] &^ b[i]
		}
	}
}
