package cpusimd

import (
	"slices"

	"gpulife/internal/engine/circuit"
)

// gateKernel combines a multiple of vectorRows words. The target may be one of the inputs.
type gateKernel func(op circuit.Op, target, a, b []uint64)

// sheetLogic is a circuit.Logic whose signals are a worker's sheets. The inputs are the first.
type sheetLogic struct {
	kernel gateKernel
	gates  []sheetGate
	// outputs has the sheet of each, and swaps bring those to the front.
	outputs []int
	swaps   [][2]int
	sheets  int
}

type sheetGate struct {
	op           circuit.Op
	target, a, b int
}

// newSheetLogic reuses a sheet as soon as its signal is not needed, so that few must be in the cache.
func newSheetLogic(logic circuit.Logic, kernel gateKernel) sheetLogic {
	needed := make([]int, logic.Inputs+len(logic.Gates))
	for _, gate := range logic.Gates {
		needed[gate.A]++
		needed[gate.B]++
	}
	for _, output := range logic.Outputs {
		needed[output]++
	}
	var held []circuit.Signal
	for input := range logic.Inputs {
		held = append(held, circuit.Signal(input))
	}
	l := sheetLogic{kernel: kernel}
	for i, gate := range logic.Gates {
		a, b := slices.Index(held, gate.A), slices.Index(held, gate.B)
		needed[gate.A]--
		needed[gate.B]--
		target := slices.IndexFunc(held, func(s circuit.Signal) bool { return needed[s] == 0 })
		if target < 0 {
			target = len(held)
			held = append(held, 0)
		}
		held[target] = circuit.Signal(logic.Inputs + i)
		l.gates = append(l.gates, sheetGate{gate.Op, target, a, b})
	}
	for _, output := range logic.Outputs {
		l.outputs = append(l.outputs, slices.Index(held, output))
	}
	for to, output := range logic.Outputs {
		if from := slices.Index(held, output); from > to {
			held[to], held[from] = held[from], held[to]
			l.swaps = append(l.swaps, [2]int{to, from})
		}
	}
	l.sheets = len(held)
	return l
}

// compute leaves the results where outputs says.
func (l *sheetLogic) compute(sheets []*sheet, first, rows int) {
	for column := range sheetColumns {
		for _, g := range l.gates {
			target, a, b := &sheets[g.target][column], &sheets[g.a][column], &sheets[g.b][column]
			l.kernel(g.op, target[first:][:rows], a[first:], b[first:])
		}
	}
}

// apply makes the outputs, which must be different signals, the first sheets.
func (l *sheetLogic) apply(sheets []*sheet, first, rows int) {
	if len(l.gates) > 0 {
		l.compute(sheets, first, rows)
	}
	for _, swap := range l.swaps {
		sheets[swap[0]], sheets[swap[1]] = sheets[swap[1]], sheets[swap[0]]
	}
}

// machineLogic is what a circuit.Machine does within each cell.
type machineLogic struct {
	encode, step, decode sheetLogic
	working, sheets      int
}

func newMachineLogic(m circuit.Machine, kernel gateKernel) machineLogic {
	l := machineLogic{
		encode: newSheetLogic(m.Encode, kernel), step: newSheetLogic(m.Step, kernel),
		decode: newSheetLogic(m.Decode, kernel), working: m.Working,
	}
	l.sheets = max(l.encode.sheets, l.step.sheets, l.decode.sheets)
	return l
}
