package sparse

import (
	"errors"
	"testing"

	"gpulife/cpuref"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

// soupArea covers several tiles, and none of its sides is on a tile's edge.
var soupArea = life.Rect{X: -300, Y: 7, Width: 530, Height: 270}

func soupEngine(t *testing.T) life.Engine {
	t.Helper()
	engine := assert.OrPanic(cpuref.New(life.Config{}))
	assert.OK(t, engine.Fill(t.Context(), soupArea, life.Soup{Seed: 1, Density: 0.1}))
	return engine
}

func TestCellsTurnAndMirrorAcrossTiles(t *testing.T) {
	area, engine := soupArea, soupEngine(t)
	cells := assert.OrPanic(Capture(t.Context(), engine, area, 1<<20))
	want := assert.OrPanic(engine.Read(t.Context(), area))
	for symmetry, destination := range map[Symmetry]func(x, y int64) (int64, int64){
		Clockwise: func(x, y int64) (int64, int64) { return area.Height - 1 - y, x },
		MirrorX:   func(x, y int64) (int64, int64) { return area.Width - 1 - x, y },
		MirrorY:   func(x, y int64) (int64, int64) { return x, area.Height - 1 - y },
	} {
		turned := assert.OrPanic(cells.Transform(symmetry)).At(0, 0)
		got := assert.OrPanic(turned.Read(t.Context(), turned.Area()))
		for i := range area.Width * area.Height {
			if x, y := i%area.Width, i/area.Width; got.Get(destination(x, y)) != want.Get(area.X+x, area.Y+y) {
				t.Fatalf("symmetry %d: cell (%d,%d) is wrong", symmetry, x, y)
			}
		}
	}
}

func TestCellsReadLikeTheirSource(t *testing.T) {
	engine := soupEngine(t)
	cells := assert.OrPanic(Capture(t.Context(), engine, soupArea, 1<<20))
	for _, dx := range []int64{-600, -1, 0, 216, 217, 255, 256, 529} {
		for _, dy := range []int64{-50, 0, 216, 217, 255, 256, 270} {
			area := life.Rect{X: soupArea.X + dx, Y: soupArea.Y + dy, Width: 40, Height: 40}
			if wrong := assert.OrPanic(DiffArea(t.Context(), cells.Read, engine.Read, area)); wrong != nil {
				t.Errorf("%v: %v", area, wrong)
			}
		}
	}
}

func TestCaptureKeepsToItsLimit(t *testing.T) {
	if _, err := Capture(t.Context(), soupEngine(t), soupArea, 1000); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}
