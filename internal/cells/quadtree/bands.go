package quadtree

import "math/bits"

// stretch is copies of one square with live cells, side by side from x.
type stretch struct {
	id       ID
	x, count int64
}

// eachBand visits the rows of squares of a level, from the top, until visit fails.
// Equal neighbours make one stretch, so a uniform filling costs the same at any width.
func (tree Tree) eachBand(level int, visit func(y int64, band []stretch) error) error {
	var buffers [MostLevel + 1][]stretch
	var descend func(band []stretch, y int64, at int) error
	descend = func(band []stretch, y int64, at int) error {
		if at <= level {
			return visit(y, band)
		}
		side := int64(1) << (at - 1)
		for half := range 2 {
			buffers[at] = tree.Table.appendHalves(buffers[at][:0], band, half, side)
			if len(buffers[at]) == 0 {
				continue
			}
			if err := descend(buffers[at], y+int64(half)*side, at-1); err != nil {
				return err
			}
		}
		return nil
	}
	if tree.Root == 0 {
		return nil
	}
	square := RootSquare(tree.Level)
	return descend([]stretch{{tree.Root, square.X, 1}}, square.Y, tree.Level)
}

// appendHalves appends the upper or lower quarters of a band, which have the given side.
func (t *Table) appendHalves(halves, band []stretch, half int, side int64) []stretch {
	for _, s := range band {
		quarters := t.Node(s.id)
		left, right := quarters.NW, quarters.NE
		if half == 1 {
			left, right = quarters.SW, quarters.SE
		}
		if left == right {
			halves = appendStretch(halves, stretch{left, s.x, 2 * s.count}, side)
			continue
		}
		for i := range s.count {
			halves = appendStretch(halves, stretch{left, s.x + 2*i*side, 1}, side)
			halves = appendStretch(halves, stretch{right, s.x + (2*i+1)*side, 1}, side)
		}
	}
	return halves
}

func appendStretch(band []stretch, next stretch, side int64) []stretch {
	if next.id == 0 {
		return band
	}
	if last := len(band) - 1; last >= 0 && band[last].id == next.id && band[last].x+band[last].count*side == next.x {
		band[last].count += next.count
		return band
	}
	return append(band, next)
}

// EachRun visits runs of one state, other than 0, in reading order, and calls check now and then
// for a reason to stop. Runs may touch. The time follows their number, not their length.
func (tree Tree) EachRun(visit func(x, y, length int64, state uint8), check func() error) error {
	return tree.eachBand(LeafLevel, func(top int64, band []stretch) error {
		for row := range int64(LeafSide) {
			for _, s := range band {
				if inBlocks(s.id) {
					s.eachRunOfStates(tree.Table.rowOfStates(s.id, int(row)), top+row, visit)
				} else {
					s.eachRun(tree.Table.Stored(s.id)[row], top+row, visit)
				}
			}
			if err := check(); err != nil {
				return err
			}
		}
		return nil
	})
}

// eachRun takes one row of the stretch's leaf.
func (s stretch) eachRun(cells uint16, y int64, visit func(x, y, length int64, state uint8)) {
	if cells == 1<<LeafSide-1 {
		visit(s.x, y, s.count*LeafSide, 1)
		return
	}
	for i := int64(0); i < s.count && cells != 0; i++ {
		for rest := cells; rest != 0; {
			start := bits.TrailingZeros16(rest)
			length := bits.TrailingZeros16(^(rest >> start))
			visit(s.x+i*LeafSide+int64(start), y, int64(length), 1)
			rest &^= 1<<(start+length) - 1
		}
	}
}

// eachRunOfStates is eachRun for a leaf that is stored as blocks.
func (s stretch) eachRunOfStates(states [LeafSide]uint8, y int64, visit func(x, y, length int64, state uint8)) {
	for i := range s.count {
		for start, end := 0, 0; start < LeafSide; start = end {
			for end < LeafSide && states[end] == states[start] {
				end++
			}
			length := int64(end - start)
			if length == LeafSide {
				if states[0] != 0 {
					visit(s.x, y, s.count*LeafSide, states[0])
				}
				return
			}
			if states[start] != 0 {
				visit(s.x+i*LeafSide+int64(start), y, length, states[start])
			}
		}
	}
}
