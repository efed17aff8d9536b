package soups

import "math"

// Track is a box that moves steadily and always holds some cells, such as a spaceship's.
type Track struct{ X, Y Interval }

// Interval is a track along one axis. First and Last are the box's outermost cells
// at generation 0, and Speed is in cells per generation.
type Interval struct{ First, Last, Speed float64 }

// Moved returns the interval of something that is at a place in a generation,
// given its interval from place 0 and generation 0.
func (i Interval) Moved(place int, generation uint32) Interval {
	by := float64(place) - i.Speed*float64(generation)
	return Interval{i.First + by, i.Last + by, i.Speed}
}

// MayMeet reports whether two tracks come within a distance, in or after a generation.
func (t Track) MayMeet(other Track, distance int, generation uint32) bool {
	firstX, lastX := t.X.near(other.X, distance)
	firstY, lastY := t.Y.near(other.Y, distance)
	return max(firstX, firstY, float64(generation)) <= min(lastX, lastY)
}

// near returns the generations in which two intervals are within a distance.
func (i Interval) near(other Interval, distance int) (first, last float64) {
	const rounding = 1.0 / 64
	margin := float64(distance) + rounding
	least, most := other.First-i.Last-margin, other.Last-i.First+margin
	switch closing := i.Speed - other.Speed; {
	case closing > 0:
		return least / closing, most / closing
	case closing < 0:
		return most / closing, least / closing
	case least <= 0 && most >= 0:
		return math.Inf(-1), math.Inf(1)
	}
	return math.Inf(1), math.Inf(-1)
}

// MayMeet reports whether any two removed gliders could ever affect each other.
func (f *Flights) MayMeet(gliders []Glider) bool {
	// Cells further apart than this have no neighbour in common.
	const near = 2
	for i := 1; i < len(gliders); i++ {
		track := f.track(gliders[i])
		for _, other := range gliders[:i] {
			if track.MayMeet(f.track(other), near, max(gliders[i].Generation, other.Generation)) {
				return true
			}
		}
	}
	return false
}

// track allows for a glider's box moving in jumps, which keeps it within a cell of steady motion.
func (f *Flights) track(g Glider) Track {
	flight := f[g.Pose]
	return Track{
		Interval{-0.75, 2.75, float64(flight.DX) / 4}.Moved(int(g.X), g.Generation),
		Interval{-0.75, 2.75, float64(flight.DY) / 4}.Moved(int(g.Y), g.Generation),
	}
}
