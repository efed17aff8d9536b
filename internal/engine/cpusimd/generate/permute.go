package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// permuteLookup is lookup for AVX-512, where one permutation reaches all 64 bytes of the table's second half.
func (s instructions) permuteLookup() {
	// A permutation looks at six bits. Each of these turns three of them into one bit of an entry.
	var picks [4]reg.VecVirtual
	pickTables := build.GLOBL("permutePicks", attr.RODATA|attr.NOPTR)
	for first := range picks {
		for index := 0; index < 64; index += 8 {
			var word uint64
			for i := range 8 {
				word |= 1 << ((index+i)>>first&7 + 8*i)
			}
			build.DATA(64*first+index, operand.U64(word))
		}
	}
	target, west, middle, east, table, rows := declareLookup(s.name)
	for first := range picks {
		picks[first] = s.load(pickTables.Offset(64 * first))
	}
	entries, lowThree := s.load(table.Offset(64)), s.everyByte(7)
	var ownBits [8]reg.VecVirtual
	for bit := range ownBits {
		ownBits[bit] = s.everyByte(1 << bit)
	}

	build.Label("loop")
	// mover returns what shifts a row right, or left by a negative count.
	mover := func(row int) func(by int) reg.VecVirtual {
		before, own, after := s.load(west.Offset(8*row)), s.load(middle.Offset(8*row)), s.load(east.Offset(8*row))
		return func(by int) reg.VecVirtual {
			switch {
			case by < 0:
				return s.join(own, before, uint8(-by))
			case by > 0:
				return s.join(after, own, uint8(64-by))
			}
			return s.load(own)
		}
	}
	above, own, below := mover(0), mover(1), mover(2)
	outer, next := [2]reg.VecVirtual{below(-1), below(3)}, s.vector()
	s.xor(next, next, next)
	for bit, ownBit := range ownBits {
		const chooseLast = 0xb8
		entry, pick, lives := s.vector(), s.vector(), build.K()
		build.VPERMB(entries, ternary(chooseLast, own(bit-4), lowThree, above(bit-1)), entry)
		build.VPERMB(picks[bit%4], outer[bit/4], pick)
		build.VPTESTMB(pick, entry, lives)
		build.VPADDB(ownBit, next, lives, next)
	}
	s.move(next, target)
	repeat(rows, s.rows(), target.Base, west.Base, middle.Base, east.Base)
}

func (s instructions) everyByte(value uint32) reg.VecVirtual {
	scalar, vector := build.GP32(), s.vector()
	build.MOVL(operand.U32(value), scalar)
	build.VPBROADCASTB(scalar, vector)
	return vector
}
