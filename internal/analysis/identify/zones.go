package identify

import (
	"cmp"
	"context"
	"maps"
	"math/bits"
	"slices"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

const (
	// marginSquares is how many squares round its own must agree for a square to have a move.
	marginSquares = 2
	mostMoves     = 32
	// mostSquares across keeps the comparison of every two squares quick.
	mostSquares = 512
)

// zones proves that a pattern on the plane repeats its growth for ever, from two generations a period apart.
//
// The plane is cut into squares. A square has a move if all within a wide margin of it comes back a period
// later, moved by that much. The margin is wider than anything can travel in a period, so it will do so
// again, until something with another move comes near. A square with two moves holds a trail or a stream:
// it repeats in space, between two ends that have one move each, and only gets longer as they part. So if
// every live square has a move, and no two squares without a move in common will ever be near, nothing new
// can happen.
type zones struct {
	period, side  int64
	before, after *sparse.Set
	// cellsBefore and cellsAfter list the cells by square.
	cellsBefore, cellsAfter map[sparse.Point][]sparse.Point
	// squares are those that live at first, in order. Each has a set of moves, as bits.
	squares  []sparse.Point
	moveSets []uint32
	moves    []sparse.Point
}

// proveGrowth returns the moves of the pattern's parts, or nil if the proof fails.
func proveGrowth(ctx context.Context, before, after *sparse.Set, period int64, bounds life.Rect) []sparse.Point {
	// The margin must also cover a repeat of each trail. The second is for things faster than c/2.
	for _, spread := range []int64{period, 2 * period} {
		z := &zones{period: period, before: before, after: after}
		z.side = max((period+spread)/marginSquares+2, max(bounds.Width, bounds.Height)/mostSquares)
		z.cellsBefore, z.cellsAfter = z.bySquare(before), z.bySquare(after)
		z.squares = slices.SortedFunc(maps.Keys(z.cellsBefore), func(a, b sparse.Point) int {
			return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
		})
		z.moveSets = make([]uint32, len(z.squares))
		if found := z.findMoves(ctx); !found {
			return nil
		}
		if z.spread() > spread {
			continue
		}
		if kept := z.keepMovesOfEnds(); kept && z.stayApart(ctx) {
			return z.moves
		}
		break
	}
	return nil
}

func (z *zones) squareOf(cell sparse.Point) sparse.Point {
	x, _ := floorDivide(cell.X, z.side)
	y, _ := floorDivide(cell.Y, z.side)
	return sparse.Pt(x, y)
}

func (z *zones) bySquare(cells *sparse.Set) map[sparse.Point][]sparse.Point {
	lists := map[sparse.Point][]sparse.Point{}
	for _, cell := range cells.Within(life.Universe{}.Bounds()) {
		square := z.squareOf(cell)
		lists[square] = append(lists[square], cell)
	}
	return lists
}

// findMoves reports whether every live square has a move.
func (z *zones) findMoves(ctx context.Context) bool {
	z.addMove(sparse.Point{})
	for i, square := range z.squares {
		if z.moveSets[i] != 0 {
			continue
		}
		move, found := z.moveOf(square)
		if !found || len(z.moves) == mostMoves || ctx.Err() != nil {
			return false
		}
		z.addMove(move)
	}
	return true
}

// moveOf returns the shortest move that a square has.
func (z *zones) moveOf(square sparse.Point) (sparse.Point, bool) {
	var cells, later, moves []sparse.Point
	anchor := z.cellsBefore[square][0]
	for neighbour := range square.Around(marginSquares) {
		cells = append(cells, z.cellsBefore[neighbour]...)
	}
	// No move is longer than a square.
	for neighbour := range square.Around(marginSquares + 1) {
		later = append(later, z.cellsAfter[neighbour]...)
	}
	for _, cell := range later {
		if move := cell.Minus(anchor); move.Length() <= z.period {
			moves = append(moves, move)
		}
	}
	slices.SortStableFunc(moves, func(a, b sparse.Point) int { return cmp.Compare(a.Length(), b.Length()) })
	for _, move := range moves {
		isNew := func(cell sparse.Point) bool {
			origin := cell.Minus(move)
			return z.squareOf(origin).Minus(square).Length() <= marginSquares && !z.before.Has(origin)
		}
		if z.after.HasAll(cells, move) && !slices.ContainsFunc(later, isNew) {
			return move, true
		}
	}
	return sparse.Point{}, false
}

// addMove gives a move to every square that has it.
func (z *zones) addMove(move sparse.Point) {
	lacksMove := map[sparse.Point]bool{}
	for square, cells := range z.cellsBefore {
		lacksMove[square] = !z.after.HasAll(cells, move)
	}
	for _, cells := range z.cellsAfter {
		for _, cell := range cells {
			if origin := cell.Minus(move); !z.before.Has(origin) {
				lacksMove[z.squareOf(origin)] = true
			}
		}
	}
	bit := uint32(1) << len(z.moves)
	z.moves = append(z.moves, move)
	for i, square := range z.squares {
		z.moveSets[i] |= bit
		for neighbour := range square.Around(marginSquares) {
			if lacksMove[neighbour] {
				z.moveSets[i] &^= bit
			}
		}
	}
}

// keepMovesOfEnds drops a square's move unless its trail leads to an end that has only that move. A trail
// also repeats under multiples of its spacing, which no part of it really moves by. It reports whether
// every square keeps a move.
func (z *zones) keepMovesOfEnds() bool {
	kept, indices := make([]uint32, len(z.squares)), map[sparse.Point]int{}
	var reached []int
	for i, square := range z.squares {
		indices[square] = i
		if bits.OnesCount32(z.moveSets[i]) == 1 {
			kept[i] = z.moveSets[i]
			reached = append(reached, i)
		}
	}
	for ; len(reached) > 0; reached = reached[1:] {
		from := reached[0]
		for neighbour := range z.squares[from].Around(marginSquares) {
			if i, lives := indices[neighbour]; lives && kept[from]&z.moveSets[i]&^kept[i] != 0 {
				kept[i] |= kept[from] & z.moveSets[i]
				reached = append(reached, i)
			}
		}
	}
	z.moveSets = kept
	return !slices.Contains(kept, 0)
}

// spread is the greatest difference between two moves.
func (z *zones) spread() (most int64) {
	for _, a := range z.moves {
		for _, b := range z.moves {
			most = max(most, a.Minus(b).Length())
		}
	}
	return most
}

// stayApart reports whether squares with no move in common keep their margin for ever.
func (z *zones) stayApart(ctx context.Context) bool {
	groups := map[uint32][]sparse.Point{}
	for i, square := range z.squares {
		groups[z.moveSets[i]] = append(groups[z.moveSets[i]], square)
	}
	for moves, squares := range groups {
		for otherMoves, others := range groups {
			if moves&otherMoves != 0 || moves > otherMoves {
				continue
			}
			directions := z.partingDirections(moves, otherMoves)
			for _, square := range squares {
				closing := func(other sparse.Point) bool { return !isAhead(other.Minus(square), directions) }
				if slices.ContainsFunc(others, closing) || ctx.Err() != nil {
					return false
				}
			}
		}
	}
	return true
}

// partingDirections returns directions in which nothing with the first moves gains on anything with the others.
// If any line divides the two for ever, one across these does.
func (z *zones) partingDirections(moves, otherMoves uint32) []sparse.Point {
	var gains []sparse.Point
	directions := []sparse.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}
	for ; moves != 0; moves &= moves - 1 {
		for rest := otherMoves; rest != 0; rest &= rest - 1 {
			gain := z.moves[bits.TrailingZeros32(rest)].Minus(z.moves[bits.TrailingZeros32(moves)])
			gains = append(gains, gain)
			directions = append(directions, sparse.Pt(gain.Y, -gain.X), sparse.Pt(-gain.Y, gain.X))
		}
	}
	return slices.DeleteFunc(directions, func(direction sparse.Point) bool {
		return slices.ContainsFunc(gains, func(gain sparse.Point) bool { return direction.Dot(gain) < 0 })
	})
}

// isAhead reports whether a square at an offset is clear of the margin in one of the directions.
func isAhead(offset sparse.Point, directions []sparse.Point) bool {
	return slices.ContainsFunc(directions, func(d sparse.Point) bool {
		return d.Dot(offset) >= (marginSquares+1)*(max(d.X, -d.X)+max(d.Y, -d.Y))
	})
}
