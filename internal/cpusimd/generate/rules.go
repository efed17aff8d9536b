package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// life decides B3/S23 with the three-input gates of Adam P. Goucher's lifelib.
func (s instructions) life(c cells) reg.VecVirtual {
	own, below := c.own.middle, c.own.below
	low := s.add(c.west.low, c.east.low, c.own.above)
	f := ternary(swapOuter(0x76), low.low, below, own)
	g := ternary(0xc2, low.high, f, own)
	h := ternary(swapOuter(0x16), c.east.high, c.west.high, g)
	return ternary(0xe0, h, f, g)
}

// swapOuter returns the truth table that takes its first and last inputs swapped.
func swapOuter(table uint8) uint8 {
	var swapped uint8
	for i := range 8 {
		swapped |= table >> (i&2 | i>>2 | i&1<<2) & 1 << i
	}
	return swapped
}

// lifeLike looks the nine cells' total up in a cpusimd.totals, with a tree of
// selections. The total is ones.low + 2*(ones.high + twos.low) + 4*twos.high.
func (s instructions) lifeLike(rule reg.Register) decision {
	entry := func(total, alive int) reg.VecVirtual {
		value := s.vector()
		build.VPBROADCASTQ(operand.Mem{Base: rule, Disp: 8 * (2*total + alive)}, value)
		return value
	}
	return func(c cells) reg.VecVirtual {
		ones := s.add(c.west.low, c.east.low, c.own.low)
		twos := s.add(c.west.high, c.east.high, c.own.high)
		own := s.load(c.own.middle)
		byTotal := func(total int) reg.VecVirtual {
			if total == 0 || total == 9 {
				return entry(total, total/9)
			}
			return choose(own, entry(total, 0), entry(total, 1))
		}
		byHalf := func(half int) reg.VecVirtual { return choose(ones.low, byTotal(2*half), byTotal(2*half+1)) }
		// Where the two bits of weight 2 agree, half the total is 0, 2 or 4.
		even := choose(binary(s.or, ones.high, twos.high), byHalf(0), byHalf(2))
		even = choose(binary(s.and, ones.high, twos.high), even, byHalf(4))
		odd := choose(twos.high, byHalf(1), byHalf(3))
		return choose(binary(s.xor, ones.high, twos.low), even, odd)
	}
}
