package soups

import (
	"math/bits"

	"gpulife/life"
)

// Glider is one that a stepper removed.
type Glider struct {
	// X and Y are the top left of its 3x3 box, at Generation.
	X, Y       int16
	Generation uint32
	Shape      Shape
}

// Shape is a 3x3 box of cells. Bit 3y + x is the cell x across and y down.
type Shape uint32

// Flight is how one of the glider's 16 shapes moves.
type Flight struct {
	// DX and DY are how far it goes in four generations: 1 or -1, and 0 for no glider.
	DX, DY int8
	// Next is the shape a generation on, whose box has moved by StepX and StepY.
	StepX, StepY int8
	Next         Shape
}

// Flights has an entry for each shape.
type Flights [512]Flight

// FlightsUnder returns how gliders fly under a rule. It is nil unless they do just
// as in Life, and then a stepper removes none.
func FlightsUnder(rule life.Rule) *Flights {
	var flights Flights
	for shape := range Shape(len(flights)) {
		if bits.OnesCount32(uint32(shape)) != 5 {
			continue
		}
		flight := flightInLife(shape)
		if flight.DX == 0 {
			continue
		}
		if shape.step(rule) != shape.step(life.Rule{}) {
			return nil
		}
		flights[shape] = flight
	}
	return &flights
}

// At returns a glider as it is at a generation no earlier than its own.
func (f *Flights) At(g Glider, generation uint32) (x, y int, shape Shape) {
	elapsed := int(generation - g.Generation)
	x, y = int(g.X)+elapsed/4*int(f[g.Shape].DX), int(g.Y)+elapsed/4*int(f[g.Shape].DY)
	shape = g.Shape
	for range elapsed % 4 {
		flight := f[shape]
		x, y, shape = x+int(flight.StepX), y+int(flight.StepY), flight.Next
	}
	return x, y, shape
}

// flightInLife is zero for a shape that is not a glider.
func flightInLife(shape Shape) Flight {
	var flight Flight
	now := shape
	for generation := range 4 {
		next, x, y := boxed(now.step(life.Rule{}))
		if generation == 0 {
			flight.Next, flight.StepX, flight.StepY = next, x, y
		}
		now, flight.DX, flight.DY = next, flight.DX+x, flight.DY+y
	}
	if now != shape || flight.DX == 0 || flight.DY == 0 {
		return Flight{}
	}
	return flight
}

// step returns the next generation in five rows, with a cell more on each side.
func (s Shape) step(rule life.Rule) (rows [5]uint8) {
	var padded [7]uint8
	for y := range 3 {
		padded[y+2] = uint8(s>>(3*y)&7) << 2
	}
	for y := range rows {
		for x := range 5 {
			var around life.Neighbourhood
			for row := range 3 {
				around |= life.Neighbourhood(padded[y+row]>>x&7) << (3 * row)
			}
			if rule.Lives(around) {
				rows[y] |= 1 << x
			}
		}
	}
	return rows
}

// boxed returns stepped cells as a shape, and how far its box moved. The shape is
// empty unless they span exactly three rows and columns.
func boxed(rows [5]uint8) (shape Shape, x, y int8) {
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
		shape |= Shape(rows[top+i]>>left) << (3 * i)
	}
	return shape, int8(left - 1), int8(top - 1)
}
