package sparse

import (
	"slices"
	"testing"

	"gpulife/life"
)

func TestASetKeepsCellsOnBothSidesOfEveryBorder(t *testing.T) {
	const far = life.MaxCoordinate
	want := []Point{{-far, -far}, {-1, -1}, {0, 0}, {63, 63}, {64, 64}, {256, 255}, {far, far}}
	set := &Set{}
	for _, cell := range slices.Backward(want) {
		set.Add(cell)
	}
	set.Add(Point{1, 0})
	set.Remove(Point{1, 0})
	copied, err := ReadSet(t.Context(), set)
	if err != nil {
		t.Fatal(err)
	}
	if got := copied.Within(Range); !slices.Equal(got, want) {
		t.Errorf("the copy has %v, want %v", got, want)
	}
	if got := set.Within(life.Rect{X: -1, Y: -1, Width: 65, Height: 65}); !slices.Equal(got, want[1:4]) {
		t.Errorf("the middle has %v, want %v", got, want[1:4])
	}
	if !set.Has(Point{-1, -1}) || set.Has(Point{1, 0}) || set.Has(Point{-1, 0}) {
		t.Error("Has disagrees with Within")
	}
}
