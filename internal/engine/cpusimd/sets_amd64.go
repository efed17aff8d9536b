package cpusimd

import (
	"golang.org/x/sys/cpu"

	"gpulife/internal/engine/circuit"
	"gpulife/life"
)

func instructionSets() []instructionSet {
	var sets []instructionSet
	add := func(set instructionSet) {
		set.anyRule, set.count = byLookup, withAnyRows(countAVX2)
		set.sums16 = sumKernels[int16]{addCells16, addTaps16, within16}
		set.sums32 = sumKernels[int32]{addCells32, addTaps32, within32}
		gate := gateAVX512
		if set.name == "avx2" {
			gate = gateAVX2
		}
		set.gate = func(op circuit.Op, target, a, b []uint64) { gate(int(op), target, a, b) }
		sets = append(sets, set)
	}
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512VBMI2 {
		add(instructionSet{name: "avx512-vbmi2", life: withoutRule(lifeVBMI2), lifeLike: byTotals(lifeLikeVBMI2)})
	}
	if cpu.X86.HasAVX512F {
		add(instructionSet{name: "avx512", life: withoutRule(lifeAVX512), lifeLike: byTotals(lifeLikeAVX512)})
	}
	if cpu.X86.HasAVX2 {
		woven := &weaver{weaveAVX2, unweaveAVX2}
		add(instructionSet{name: "avx2", life: withoutRule(lifeAVX2), lifeLike: byPolynomial, weaver: woven})
	}
	return append(sets, portable)
}

func byTotals(kernel func(target, source *uint64, rows int, prefetch *uint64, rule *totals)) func(*totals) sweepKernel {
	return func(rule *totals) sweepKernel { return withRule(kernel, rule) }
}

// polynomial is a rule as an XOR of products of the bits of the nine cells' total.
// The first index picks 1, twos, fours, twos and fours, or eights, and the second
// is 1 where ones is a factor too. Bit 0 of a coefficient is its value for a dead
// middle cell, and bit 1 for a live one.
type polynomial = [5][2]uint8

func polynomialOf(rule *totals) *polynomial {
	var terms polynomial
	for total := range rule {
		// A total switches on every product whose factors are all among its bits.
		for part := range total + 1 {
			if part&total == part {
				terms[total/2][total%2] ^= uint8(rule[part][0]&1 | rule[part][1]&2)
			}
		}
	}
	return &terms
}

func byPolynomial(rule *totals) sweepKernel { return withRule(lifeLikeAVX2, polynomialOf(rule)) }

func byLookup(rule life.Rule) columnKernel {
	table := lookupTableOf(rule)
	// The kernel XORs together each quarter of the table up to the one that it wants.
	for cell, plain := range *table {
		for i := 16; i < len(plain); i++ {
			table[cell][i] ^= plain[i-16]
		}
	}
	return withTable(lookupAVX2, table)
}

// vectorSquareLife is nil if the processor cannot run it.
func vectorSquareLife() SquareKernel {
	if cpu.X86.HasAVX2 {
		return squareLifeAVX2
	}
	return nil
}

// vectorBlocks is nil if the processor cannot run it, or the rule is not Life-like.
func vectorBlocks(rule life.Rule) BlockKernel {
	if cpu.X86.HasAVX2 {
		return blockKernelFor(rule, blocksLifeAVX2, blocksLifeLikeAVX2, polynomialOf)
	}
	return nil
}
