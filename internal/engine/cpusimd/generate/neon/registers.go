package main

import (
	"fmt"
	"slices"
)

// lastUses gives, for each vector, the last instruction that needs its register.
func (f *function) lastUses() []int {
	last, beforeLoop := make([]int, f.vectors), make([]bool, f.vectors)
	for i, in := range f.code {
		for _, v := range in.made {
			last[v], beforeLoop[v] = i, i < f.loopStart
		}
		for _, v := range in.inputs {
			last[v] = i
			if beforeLoop[v] && i > f.loopStart {
				last[v] = max(i, f.loopEnd)
			}
		}
	}
	return last
}

// allocate gives each vector a register. Nothing is spilled: the kernels must fit.
func (f *function) allocate() ([]int, error) {
	last, registers := f.lastUses(), make([]int, f.vectors)
	var busyUntil [32]int
	for i, in := range f.code {
		busy := func(until int) bool { return until > i }
		fits := func(first int) bool {
			end := first + len(in.made)
			return end <= len(busyUntil) && !slices.ContainsFunc(busyUntil[first:end], busy)
		}
		first := 0
		// A copy of what is not needed again takes its register, and so vanishes.
		if in.text == copyText && fits(registers[in.inputs[0]]) {
			first = registers[in.inputs[0]]
		}
		for ; !fits(first); first++ {
			if first == len(busyUntil) {
				return nil, fmt.Errorf("%s: no registers are left for instruction %d, %s", f.name, i, in.text)
			}
		}
		for j, v := range in.made {
			registers[v], busyUntil[first+j] = first+j, last[v]
		}
	}
	return registers, nil
}
