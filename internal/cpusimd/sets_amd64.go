package cpusimd

import (
	"golang.org/x/sys/cpu"

	"gpulife/internal/circuit"
)

//go:generate go run -C generate . -out ../kernels_amd64.s -stubs ../kernels_amd64.go -pkg cpusimd

func instructionSets() []instructionSet {
	var sets []instructionSet
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512VBMI2 {
		sets = append(sets, instructionSet{"avx512-vbmi2", lifeVBMI2, lifeLikeVBMI2, vectorGate})
	}
	if cpu.X86.HasAVX512F {
		sets = append(sets, instructionSet{"avx512", lifeAVX512, lifeLikeAVX512, vectorGate})
	}
	if cpu.X86.HasAVX2 {
		sets = append(sets, instructionSet{"avx2", lifeAVX2, lifeLikeAVX2, vectorGate})
	}
	return append(sets, portable)
}

var gatesAVX2 = [...]func(target, a, b *uint64, rows int){
	circuit.And: andAVX2, circuit.Or: orAVX2, circuit.Xor: xorAVX2, circuit.AndNot: andNotAVX2,
}

func vectorGate(op circuit.Op, target, a, b []uint64) {
	gatesAVX2[op](&target[0], &a[0], &b[0], len(target))
}
