package period

import "gpulife/life"

// axis says how a pattern may move in one direction and still repeat for ever.
type axis struct {
	open bool
	// around is the length of a side that wraps, or zero.
	around int64
}

func axesOf(u life.Universe) (x, y axis) {
	if u.Edges == life.Torus && u.ShiftX == 0 && u.ShiftY == 0 {
		return axis{true, u.Width}, axis{true, u.Height}
	}
	return axis{open: u.Width == 0}, axis{open: u.Height == 0}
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
