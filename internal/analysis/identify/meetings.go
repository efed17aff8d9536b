package identify

import (
	"context"
	"math"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

const (
	// near is the furthest that two cells can be apart and share a neighbour.
	near = 2
	// mostEffort bounds one search for a meeting, to about a second. A unit is one comparison of bounds.
	mostEffort = 1 << 25
	// cellEffort is the cost of checking one live cell.
	cellEffort = 32
	// latestTime is the furthest that floating point tells generations apart with room to spare.
	latestTime = 1 << 48
)

type verdict int

const (
	neverMeet verdict = iota
	meet
	// undecided says that the objects pass too often, or too late, to follow.
	undecided
)

type outcome struct {
	verdict verdict
	// time is one at which objects meet, and not always the first.
	time int64
}

// meetingSearch follows each spaceship past everything else. Objects that stay put are known to leave each other alone.
type meetingSearch struct {
	*ash
	effort int64
	// wholeCycle is the time in which every object comes back to its phase, and to its place round a torus.
	wholeCycle int64
}

// findMeeting looks for a time at which the objects do not evolve together as they do apart.
// The last time may be infinite.
func (a *ash) findMeeting(ctx context.Context, from, to float64) (outcome, error) {
	m := &meetingSearch{ash: a, wholeCycle: 1}
	wraps := a.torusSize() != sparse.Point{}
	var resting life.Rect
	for _, b := range a.bodies {
		m.wholeCycle = lcm(m.wholeCycle, a.cycleOf(b.period(), b.move()))
		if !b.Moves() {
			resting = resting.Union(trackOf(b).area)
		}
	}
	for i, ship := range a.bodies[:a.ships] {
		if err := ctx.Err(); err != nil {
			return outcome{verdict: undecided}, err
		}
		if a.headsForEdge(ship) {
			return outcome{verdict: undecided}, nil
		}
		others := a.bodies[i+1:]
		if !wraps && a.approachOf(trackOf(ship), track{area: resting, period: 1}).never(from, to) {
			others = a.bodies[i+1 : a.ships]
		}
		for _, other := range others {
			if found := m.followPair(ship, other, from, to); found.verdict != neverMeet {
				return found, nil
			}
		}
	}
	return outcome{}, nil
}

func (a *ash) headsForEdge(ship body) bool {
	grid := a.universe
	return grid.Edges == life.Dead && (ship.DX != 0 && grid.Width != 0 || ship.DY != 0 && grid.Height != 0)
}

// relativeMove is how far one object gains on another in the product of their periods.
func relativeMove(b, other body) sparse.Point {
	return b.move().Times(other.period()).Minus(other.move().Times(b.period()))
}

// drifts reports whether two objects move apart for ever.
func (a *ash) drifts(b, other body) bool {
	move, torus := relativeMove(b, other), a.torusSize()
	return move.X != 0 && torus.X == 0 || move.Y != 0 && torus.Y == 0
}

// cycleOf returns the time in which a repeated move comes back round each side that wraps.
func (a *ash) cycleOf(period int64, move sparse.Point) int64 {
	laps := func(side, step int64) int64 { return max(side, 1) / gcd(max(side, 1), step) }
	torus := a.torusSize()
	return saturatedProduct(period, lcm(laps(torus.X, move.X), laps(torus.Y, move.Y)))
}

func (m *meetingSearch) followPair(ship, other body, from, to float64) outcome {
	approach := m.approachOf(trackOf(ship), trackOf(other))
	// Two objects that do not drift repeat their encounters. If they do come near, a third may make a difference.
	last, lastIfNear := to, to
	if !m.drifts(ship, other) {
		cycle := m.cycleOf(ship.period()*other.period(), relativeMove(ship, other))
		last, lastIfNear = min(to, from+float64(cycle)), min(to, from+float64(m.wholeCycle))
	}
	time := from
	for {
		start, end := approach.next(time)
		switch {
		case start > last || math.IsInf(start, 1):
			return outcome{}
		case start > latestTime || m.effort > mostEffort:
			return outcome{verdict: undecided}
		}
		for time = start; time <= min(end, last) && m.effort <= mostEffort; time++ {
			m.effort++
			if m.areNear(m.boundsAt(ship, int64(time)), m.boundsAt(other, int64(time))) {
				last = max(last, lastIfNear)
				if m.isDisturbed(ship, int64(time)) {
					return outcome{meet, int64(time)}
				}
			}
		}
		m.effort++
	}
}

func (a *ash) areNear(b, other life.Rect) bool {
	along := func(start, length, otherStart, otherLength, side int64) bool {
		gap := modulo(otherStart+otherLength-1+near-start, side)
		return gap >= 0 && gap <= length+otherLength-2+2*near
	}
	torus := a.torusSize()
	return along(b.X, b.Width, other.X, other.Width, torus.X) && along(b.Y, b.Height, other.Y, other.Height, torus.Y)
}

// isDisturbed steps the cells round a spaceship, with every object that is near it,
// and reports whether any differs from what the objects would do apart.
func (m *meetingSearch) isDisturbed(ship body, time int64) bool {
	bounds := m.boundsAt(ship, time)
	living := [2]map[sparse.Point]int{{}, {}}
	for _, b := range m.bodies {
		if !m.areNear(bounds, m.boundsAt(b, time)) {
			continue
		}
		for later, counts := range living {
			phase, corner := b.at(time + int64(later))
			for _, cell := range phase.cells {
				counts[m.wrap(cell.Plus(corner))]++
			}
		}
	}
	m.effort += int64(len(m.bodies)/8 + cellEffort*len(living[0]))
	alive := func(cell sparse.Point) bool { return living[0][m.wrap(cell)] > 0 }
	phase, corner := ship.at(time)
	for _, own := range phase.cells {
		for cell := range own.Plus(corner).Around(1) {
			now, next := living[0][m.wrap(cell)], living[1][m.wrap(cell)]
			if now > 1 || m.onGrid(cell) && sparse.LivesNext(m.rule, cell, alive) != (next > 0) {
				return true
			}
		}
	}
	return false
}
