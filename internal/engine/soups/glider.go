package soups

import (
	"math/bits"
	"sync"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// Glider is one that a stepper removed.
type Glider struct {
	// X and Y are the top left of its 3x3 box, at Generation.
	X, Y       int16
	Generation uint32
	Pose       Pose
}

// Pose is a 3x3 box of cells. Bit 3y + x is the cell x across and y down.
type Pose uint32

// Flight is how one of the glider's 16 poses moves.
type Flight struct {
	// DX and DY are how far it goes in four generations: 1 or -1, and 0 for no glider.
	DX, DY int8
	// Next is the pose a generation on, whose box has moved by StepX and StepY.
	StepX, StepY int8
	Next         Pose
}

// Flights has an entry for each pose.
type Flights [512]Flight

// FlightsUnder returns how gliders fly under a rule. It is nil unless they do just
// as in Life, and then a stepper removes none. It is shared, so never change it.
func FlightsUnder(rule life.Rule) *Flights {
	for pose, flight := range flightsInLife() {
		if flight.DX != 0 && Pose(pose).step(rule) != Pose(pose).step(life.Rule{}) {
			return nil
		}
	}
	return flightsInLife()
}

var flightsInLife = sync.OnceValue(func() *Flights {
	var flights Flights
	for pose := range Pose(len(flights)) {
		if bits.OnesCount32(uint32(pose)) == 5 {
			flights[pose] = flightInLife(pose)
		}
	}
	return &flights
})

// At returns a glider as it is at a generation no earlier than its own.
func (f *Flights) At(g Glider, generation uint32) (x, y int, pose Pose) {
	elapsed := int(generation - g.Generation)
	x, y = int(g.X)+elapsed/4*int(f[g.Pose].DX), int(g.Y)+elapsed/4*int(f[g.Pose].DY)
	pose = g.Pose
	for range elapsed % 4 {
		flight := f[pose]
		x, y, pose = x+int(flight.StepX), y+int(flight.StepY), flight.Next
	}
	return x, y, pose
}

// flightInLife is zero for a pose that is not a glider.
func flightInLife(pose Pose) Flight {
	var flight Flight
	now := pose
	for generation := range 4 {
		next, x, y := boxed(now.step(life.Rule{}))
		if generation == 0 {
			flight.Next, flight.StepX, flight.StepY = next, x, y
		}
		now, flight.DX, flight.DY = next, flight.DX+x, flight.DY+y
	}
	if now != pose || flight.DX == 0 || flight.DY == 0 {
		return Flight{}
	}
	return flight
}

// step returns the next generation in five rows, with a cell more on each side.
func (s Pose) step(rule life.Rule) (rows [5]uint8) {
	box := life.Rect{Width: 3, Height: 3}
	alive := func(cell sparse.Point) bool { return box.Contains(cell.X, cell.Y) && s>>(3*cell.Y+cell.X)&1 != 0 }
	for cell := range sparse.Pt(1, 1).Around(2) {
		if sparse.LivesNext(rule, cell, alive) {
			rows[cell.Y+1] |= 1 << (cell.X + 1)
		}
	}
	return rows
}

// boxed returns stepped cells as a pose, and how far its box moved. The pose is
// empty unless they span exactly three rows and columns.
func boxed(rows [5]uint8) (pose Pose, x, y int8) {
	var columns, filled uint8
	for i, row := range rows {
		columns |= row
		filled |= min(row, 1) << i
	}
	left, top := bits.TrailingZeros8(columns), bits.TrailingZeros8(filled)
	if columns>>left != 7 || filled>>top != 7 {
		return 0, 0, 0
	}
	for i := range 3 {
		pose |= Pose(rows[top+i]>>left) << (3 * i)
	}
	return pose, int8(left - 1), int8(top - 1)
}
