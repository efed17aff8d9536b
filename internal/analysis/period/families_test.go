package period

import (
	"testing"

	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
)

func TestFatesUnderMoreStatesAndRange(t *testing.T) {
	// Only the states of this ring of wire ever change.
	ring := lifetest.Shape(".ooo. o...o .ooo.").At(0, 0).MapStates(func(uint8) uint8 { return 3 })
	ring.SetState(1, 0, 2)
	ring.SetState(2, 0, 1)
	cell := assert.OrPanic(life.NewBitmap(life.Rect{Width: 1, Height: 1}))
	cell.Set(0, 0, true)
	for _, known := range []struct {
		rule  string
		cells *life.Bitmap
		want  string
	}{
		{"WireWorld", ring, "period 8 from generation 0"},
		{"23/3/9", cell, "dead at generation 8"},
		{"LifeHistory", lifetest.Shape("ooo").At(0, 0), "period 2 from generation 1"},
		// A cell is born two places east of a live one.
		{"R2,C2,S,B1,N@002000:T31,9", cell, "period 1 moving (2,0) from generation 0"},
		// It is born one place east, where the triangle points the other way.
		{"R1,C2,S,B1,N@10L", cell, "period 2 moving (2,0) from generation 0"},
		{"R1,C2,S,B1,N@10L:T7,4", cell, "period 7 from generation 0"},
	} {
		for name, stride := range strides() {
			if got := watch(t, known.rule, known.cells, 3000, stride); got == nil || got.String() != known.want {
				t.Errorf("%s, with stride %s: got %v, want %s", known.rule, name, got, known.want)
			}
		}
	}
}
