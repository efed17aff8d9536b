package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These write the cpusimd.sumKernels.

func startOf(slice string) operand.Mem {
	return operand.Mem{Base: build.Load(build.Param(slice).Base(), build.GP64())}
}

func lengthOf(slice string) reg.Register { return build.Load(build.Param(slice).Len(), build.GP64()) }

func zero() reg.VecVirtual {
	value := build.YMM()
	build.VPXOR(value, value, value)
	return value
}

func broadcast(from operand.Op) reg.VecVirtual {
	value := build.YMM()
	build.VPBROADCASTD(from, value)
	return value
}

// eachPair loops over a slice of [2]int32, which may be empty. The body may jump to "next".
func eachPair(slice string, body func(pair operand.Mem)) {
	pair, left := startOf(slice), lengthOf(slice)
	build.TESTQ(left, left)
	build.JE(operand.LabelRef("done"))
	build.Label("pair")
	body(pair)
	build.Label("next")
	build.ADDQ(operand.Imm(8), pair.Base)
	build.DECQ(left)
	build.JG(operand.LabelRef("pair"))
	build.Label("done")
}

func addCells() {
	build.TEXT("addCellsAVX2", build.NOSPLIT,
		"func(target, source []int32, cells []uint64, firstByte int, table *[256][2][8]int32)")
	build.Pragma("noescape")
	target, source, cells, left := startOf("target"), startOf("source"), startOf("cells"), lengthOf("target")
	build.ADDQ(build.Load(build.Param("firstByte"), build.GP64()), cells.Base)
	entry := operand.Mem{Base: build.Load(build.Param("table"), build.GP64()), Index: build.GP64(), Scale: 1}
	carried := zero()
	build.SHRQ(operand.U8(1), left)

	build.Label("loop")
	build.MOVBQZX(cells, entry.Index)
	build.SHLQ(operand.U8(6), entry.Index)
	avx2.move(apply(build.VPADDD, apply(build.VPADDD, carried, entry), source), target)
	build.VPADDD(entry.Offset(32), carried, carried)
	build.INCQ(cells.Base)
	repeat(left, 4, target.Base, source.Base)
}

// addTaps keeps 64 totals in registers, and multiplies only by weights other than 1 and -1.
func addTaps() {
	build.TEXT("addTapsAVX2", build.NOSPLIT, "func(target, sums []int32, at int, taps [][2]int32)")
	build.Pragma("noescape")
	target, sums, left := startOf("target"), startOf("sums"), lengthOf("target")
	build.LEAQ(sums.Idx(build.Load(build.Param("at"), build.GP64()), 4), sums.Base)
	build.SHRQ(operand.U8(1), left)

	build.Label("loop")
	var totals [8]reg.VecVirtual
	for i := range totals {
		totals[i] = zero()
	}
	eachPair("taps", func(tap operand.Mem) {
		source, weight := operand.Mem{Base: build.GP64()}, build.GP32()
		build.MOVLQSX(tap, source.Base)
		build.LEAQ(sums.Idx(source.Base, 4), source.Base)
		build.MOVL(tap.Offset(4), weight)
		for _, unit := range []struct {
			weight      operand.I8
			instruction func(...operand.Op)
			otherwise   string
		}{{1, build.VPADDD, "subtract"}, {-1, build.VPSUBD, "multiply"}} {
			build.CMPL(weight, unit.weight)
			build.JNE(operand.LabelRef(unit.otherwise))
			for i, total := range totals {
				unit.instruction(source.Offset(32*i), total, total)
			}
			build.JMP(operand.LabelRef("next"))
			build.Label(unit.otherwise)
		}
		factor := broadcast(tap.Offset(4))
		for i, total := range totals {
			build.VPADDD(apply(build.VPMULLD, factor, source.Offset(32*i)), total, total)
		}
	})
	for i, total := range totals {
		avx2.move(total, target.Offset(32*i))
	}
	repeat(left, 32, target.Base, sums.Base)
}

// within moves each span to the lowest signed numbers, so that one comparison tests both its ends.
func within() {
	constants := build.GLOBL("withinConstants", attr.RODATA|attr.NOPTR)
	// Packing mixes a vector's halves, and these lanes undo that.
	for i, value := range []uint32{0, 4, 1, 5, 2, 6, 3, 7, 1 << 31} {
		build.DATA(4*i, operand.U32(value))
	}
	build.TEXT("withinAVX2", build.NOSPLIT, "func(target []uint64, counts []int32, spans [][2]int32)")
	build.Pragma("noescape")
	target, counts, left := startOf("target"), startOf("counts"), lengthOf("target")
	lanes, lowest := avx2.load(constants), broadcast(constants.Offset(32))

	build.Label("loop")
	outside := [2]reg.VecVirtual{build.YMM(), build.YMM()}
	for _, half := range outside {
		build.VPCMPEQD(lanes, lanes, half)
	}
	eachPair("spans", func(span operand.Mem) {
		move := apply(build.VPSUBD, lowest, broadcast(span))
		last := apply(build.VPADDD, lowest, broadcast(span.Offset(4)))
		test := func(i int) reg.VecVirtual {
			return apply(build.VPCMPGTD, apply(build.VPADDD, move, counts.Offset(32*i)), last)
		}
		testTwo := func(i int) reg.VecVirtual { return apply(build.VPACKSSDW, test(i), test(i+1)) }
		for i, half := range outside {
			build.VPAND(apply(build.VPACKSSWB, testTwo(4*i), testTwo(4*i+2)), half, half)
		}
	})
	low, high := build.GP64(), build.GP64()
	build.VPMOVMSKB(apply(build.VPERMD, lanes, outside[0]), low.As32())
	build.VPMOVMSKB(apply(build.VPERMD, lanes, outside[1]), high.As32())
	build.SHLQ(operand.U8(32), high)
	build.ORQ(high, low)
	build.NOTQ(low)
	build.MOVQ(low, target)
	build.ADDQ(operand.U32(256), counts.Base)
	repeat(left, 1, target.Base)
}
