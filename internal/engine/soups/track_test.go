package soups

import (
	"testing"

	"gpulife/life"
)

func TestNoMeetingOfGlidersIsMissed(t *testing.T) {
	flights := FlightsUnder(life.Rule{})
	first := Glider{Pose: 0b111_100_010}
	// Boxes up to four cells apart may have cells with a neighbour in common.
	comesNear := func(other Glider) bool {
		for generation := other.Generation; generation < 120; generation++ {
			x, y, _ := flights.At(first, generation)
			otherX, otherY, _ := flights.At(other, generation)
			if max(x-otherX, otherX-x, y-otherY, otherY-y) <= 4 {
				return true
			}
		}
		return false
	}
	var cleared, tried int
	for pose, flight := range flights {
		for place := 0; flight.DX != 0 && place < 41*41; place++ {
			other := Glider{X: int16(place%41 - 20), Y: int16(place/41 - 20), Generation: 9, Pose: Pose(pose)}
			tried++
			if flights.MayMeet([]Glider{first, other}) {
				continue
			}
			cleared++
			if comesNear(other) {
				t.Fatalf("%+v is said never to meet %+v", other, first)
			}
		}
	}
	if cleared < tried*2/3 {
		t.Errorf("only %d of %d pairs are cleared", cleared, tried)
	}
}
