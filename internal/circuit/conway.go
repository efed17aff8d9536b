package circuit

// column is three cells, coded by whether an odd number are alive, and whether
// they are mixed: neither all dead nor all alive. That is a gate less than their sum.
type column struct{ odd, mixed Signal }

func (b *builder) code(top, centre, bottom Signal) column {
	lower, ends := b.gate(Xor, centre, bottom), b.gate(Xor, top, bottom)
	return column{b.gate(Xor, ends, centre), b.gate(Or, lower, ends)}
}

// conway returns B3/S23 for the western cell of a pair, with the eastern's as
// its Partner.
func conway() Circuit {
	first, second := newBuilder(), newBuilder()
	columns := func(b *builder) (left, own, right column) {
		return b.code(northWest, west, southWest), b.code(north, middle, south), b.code(northEast, east, southEast)
	}
	left, own, right := columns(first)
	western := first.decide(own, right, left)
	left, own, right = columns(second)
	eastern := second.decide(left, own, right)
	western.Partner = &eastern
	return western
}

// decide finishes the circuit for either cell of a pair, from the pair's two
// columns and the one on the cell's other side. Six gates see only the pair, so
// the two cells share them, and ten more decide. They were found by a search
// among equivalent circuits, and their names are only hints.
func (b *builder) decide(western, eastern, outer column) Circuit {
	odd, high := b.gate(Xor, western.odd, eastern.odd), b.gate(Xor, eastern.odd, eastern.mixed)
	twos := b.gate(Xor, western.mixed, high)
	some := b.gate(Or, odd, twos)
	fours := b.gate(AndNot, high, b.gate(Xor, western.odd, twos))

	differs := b.gate(Xor, outer.odd, western.odd)
	wrong := b.gate(Xor, b.gate(Xor, outer.mixed, twos), b.gate(AndNot, odd, differs))
	threeOrFour := b.gate(AndNot, b.gate(Xor, b.gate(Or, differs, some), fours), wrong)
	return b.finish(b.gate(And, threeOrFour, b.gate(Or, b.gate(Xor, outer.odd, odd), middle)))
}
