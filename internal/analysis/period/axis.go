package period

import "gpulife/life"

// axis says how a pattern may move in one direction and still repeat for ever.
type axis struct {
	open bool
	// around is the length of a side that wraps, or zero.
	around int64
}

func axesOf(engine life.Engine) (x, y axis) {
	u := engine.Universe()
	along := func(side int64) axis {
		isPlainTorus := u.Edges == life.Torus && u.ShiftX == 0 && u.ShiftY == 0
		// Round an odd side, triangles do not alternate where the edges join.
		if isPlainTorus && !turnsOver(engine.Rule(), side) {
			return axis{true, side}
		}
		return axis{open: side == 0}
	}
	return along(u.Width), along(u.Height)
}

// turnsOver reports whether cells act otherwise once moved by so many places across and down
// together, as they stand for triangles that then point the other way.
func turnsOver(rule life.Rule, places int64) bool {
	counting := rule.Counting()
	return counting != nil && counting.Triangular() && places&1 == 1
}

// moves returns the displacements, shortest first, that a pattern could make in one
// period to travel the total in the given number of repeats. None is longer than furthest.
func (a axis) moves(total, furthest, repeats int64) []int64 {
	if a.around == 0 {
		if total%repeats != 0 || !a.open && total != 0 {
			return nil
		}
		return []int64{total / repeats}
	}
	var moves []int64
	for distance := range min(furthest, a.around/2) + 1 {
		if (distance*repeats-total)%a.around == 0 {
			moves = append(moves, distance)
		}
		if distance > 0 && (distance*repeats+total)%a.around == 0 {
			moves = append(moves, -distance)
		}
	}
	return moves
}

// offsets returns the translations that between them carry every cell of the
// universe to where the move takes it.
func (a axis) offsets(move int64) []int64 {
	switch {
	case a.around == 0 || move == 0:
		return []int64{move}
	case move > 0:
		return []int64{move, move - a.around}
	}
	return []int64{move, move + a.around}
}
