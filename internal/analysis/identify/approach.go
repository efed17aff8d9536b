package identify

import (
	"math"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// track is an area that holds an object at every time, if it slides smoothly by a move per period.
type track struct {
	area   life.Rect
	period int64
	move   sparse.Point
}

func trackOf(b body) track {
	return track{b.area.Translate(b.X, b.Y).Grow(b.move().Length()), b.period(), b.move()}
}

// approach finds the times at which two tracks may be near each other. It errs only towards more of them.
type approach struct{ across, down overlap }

// overlap is an approach along one axis: speed times the time must be from least to most, give or take whole sides.
type overlap struct{ speed, least, most, side float64 }

func (a *ash) approachOf(t, other track) approach {
	along := func(gain, least, most, side int64) overlap {
		if gain < 0 {
			gain, least, most = -gain, -most, -least
		}
		// Far from the origin, floating point needs some slack.
		slack := near + 1e-12*math.Abs(float64(most))
		speed := float64(gain) / float64(t.period*other.period)
		return overlap{speed, float64(least) - slack, float64(most) + slack, float64(side)}
	}
	gain, torus := t.move.Times(other.period).Minus(other.move.Times(t.period)), a.torusSize()
	return approach{
		along(gain.X, other.area.X-t.area.Right(), other.area.Right()-t.area.X, torus.X),
		along(gain.Y, other.area.Y-t.area.Bottom(), other.area.Bottom()-t.area.Y, torus.Y),
	}
}

// next returns the first span of whole times that is not over at the given one. Its start is infinite if there is none.
func (o overlap) next(time float64) (start, end float64) {
	if o.side != 0 {
		laps := math.Ceil((o.speed*time-o.most)/o.side) * o.side
		o.least, o.most = o.least+laps, o.most+laps
	}
	switch {
	case o.speed == 0 && o.least <= 0 && o.most >= 0:
		return time, math.Inf(1)
	case o.speed == 0 || o.side == 0 && o.speed*time > o.most:
		return math.Inf(1), math.Inf(1)
	}
	return max(time, math.Floor(o.least/o.speed)), max(time, math.Ceil(o.most/o.speed))
}

// next returns a span from the given time on, before which the tracks are not near. Round a
// torus the span may be empty, and then the search goes on from its start.
func (a approach) next(time float64) (start, end float64) {
	startAcross, endAcross := a.across.next(time)
	startDown, endDown := a.down.next(time)
	start, end = max(startAcross, startDown), min(endAcross, endDown)
	if start > endAcross && a.across.side == 0 || start > endDown && a.down.side == 0 {
		return math.Inf(1), math.Inf(1)
	}
	return start, end
}

func (a approach) never(from, to float64) bool {
	start, _ := a.next(from)
	return start > to || math.IsInf(start, 1)
}
