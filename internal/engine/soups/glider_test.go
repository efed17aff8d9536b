package soups

import (
	"testing"

	"gpulife/life"
)

func TestSixteenPosesFly(t *testing.T) {
	flights := FlightsUnder(life.Rule{})
	headings := map[[2]int8]int{}
	for _, flight := range flights {
		headings[[2]int8{flight.DX, flight.DY}]++
	}
	for _, heading := range [][2]int8{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
		if headings[heading] != 4 {
			t.Errorf("%d poses head for %v, want 4", headings[heading], heading)
		}
	}
	// .o. ..o ooo flies south-east, and is o.o .oo .o. a row lower next.
	x, y, pose := flights.At(Glider{X: 5, Y: -7, Generation: 10, Pose: 0b111_100_010}, 19)
	if x != 7 || y != -4 || pose != 0b010_110_101 {
		t.Errorf("after 9 generations the glider is %09b at %d,%d", pose, x, y)
	}
}

func TestGlidersFlyOnlyUnderSomeRules(t *testing.T) {
	for name, want := range map[string]bool{"B36/S23": true, "B3/S238": true, "B3/S12": false, "B34/S23": false} {
		rule, _, err := life.ParseRule(name)
		if err != nil {
			t.Fatal(err)
		}
		if got := FlightsUnder(rule) != nil; got != want {
			t.Errorf("gliders fly under %s: %v, want %v", name, got, want)
		}
	}
}
