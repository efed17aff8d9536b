package circuit

// ChoosingGates also choose between two signals in one gate.
type ChoosingGates interface {
	Gates
	// Choose takes set where the condition is, and else unset, which it may overwrite.
	Choose(condition, unset, set Signal) Signal
}

// ByTotal gives a cell's next state under any Life-like rule, with a tree of choices.
// The nine cells' total is ones + 2*twos. outcome makes the next state for one total,
// of a dead cell (0) or a live one (1).
func ByTotal(g ChoosingGates, ones, twos Sum, cell Signal, outcome func(total, alive int) Signal) Signal {
	byTotal := func(total int) Signal {
		if total == 0 || total == 9 {
			return outcome(total, total/9)
		}
		return g.Choose(cell, outcome(total, 0), outcome(total, 1))
	}
	byHalf := func(half int) Signal { return g.Choose(ones.Low, byTotal(2*half), byTotal(2*half+1)) }
	// Where the two bits of weight 2 agree, half the total is 0, 2 or 4.
	even := g.Choose(g.Gate(Or, ones.High, twos.High), byHalf(0), byHalf(2))
	even = g.Choose(g.Gate(And, ones.High, twos.High), even, byHalf(4))
	odd := g.Choose(twos.High, byHalf(1), byHalf(3))
	return g.Choose(g.Gate(Xor, ones.High, twos.Low), even, odd)
}
