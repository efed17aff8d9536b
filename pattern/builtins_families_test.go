package pattern_test

import (
	"testing"

	"gpulife/cpuref"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

// familyMotions hold for every state, once some generations have passed.
var familyMotions = map[string]struct {
	from int64
	motion
}{
	"fenced-gun": {150, motion{30, 0, 0}},
	"brain-ship": {0, motion{1, 0, -1}}, "brain-glider": {0, motion{4, 1, 1}}, "brain-wheel": {0, motion{3, 0, 0}},
	"star-wars-cruiser": {0, motion{12, 12, 0}}, "star-wars-station": {0, motion{60, 0, 0}},
	"wire-clock": {30, motion{10, 0, 0}}, "wire-diodes": {30, motion{10, 0, 0}}, "wire-xor": {40, motion{20, 0, 0}},
	"bosco-bug": {0, motion{6, 0, -5}}, "bosco-knight": {0, motion{4, -2, -1}}, "bosco-shuttle": {0, motion{166, 0, 0}},
	"pulse-ring": {0, motion{12, 0, 0}},
}

// sightings say how often a cell has a state, in the 60 generations from 60 on.
var sightings = map[string][]struct {
	x, y  int64
	state uint8
	times int
}{
	"trail-glider":     {{2, 2, 4, 60}, {10, 10, 2, 60}},
	"marked-pentomino": {{1, 1, 0, 0}, {1, 1, 1, 0}, {1, 1, 2, 0}},
	"wire-clock":       {{18, 1, 1, 6}},
	"wire-diodes":      {{19, 1, 1, 6}, {19, 6, 1, 0}},
	"wire-xor":         {{26, 4, 1, 3}},
	"pulse-ring":       {{1, 0, 13, 15}},
	"wire-builder":     {{10, 0, 13, 12}, {40, 0, 0, 60}},
}

func checkFamilyPattern(t *testing.T, p *pattern.Pattern) {
	want, repeats := familyMotions[p.Name]
	if !repeats && sightings[p.Name] == nil {
		t.Fatal("nothing is known of what it does")
	}
	if repeats {
		if got := motionWithStates(t, steppedTo(t, p, want.from)); got != want.motion {
			t.Errorf("moves as %+v, want %+v", got, want.motion)
		}
	}
	for _, sighting := range sightings[p.Name] {
		engine, times := steppedTo(t, p, 60), 0
		area := life.Rect{X: sighting.x, Y: sighting.y, Width: 1, Height: 1}
		for range 60 {
			cell := assert.Must(engine.Read(t.Context(), area))(t)
			if cell.State(sighting.x, sighting.y) == sighting.state {
				times++
			}
			assert.OK(t, engine.Step(t.Context(), 1))
		}
		if times != sighting.times {
			t.Errorf("%+v was seen %d times", sighting, times)
		}
	}
}

func steppedTo(t *testing.T, p *pattern.Pattern, generation int64) life.Engine {
	engine := assert.Must(cpuref.New(life.Config{Rule: p.Rule}))(t)
	assert.OK(t, p.Place(t.Context(), engine))
	assert.OK(t, engine.Step(t.Context(), generation))
	return engine
}

func motionWithStates(t *testing.T, engine life.Engine) motion {
	cells := func() *life.Bitmap {
		census := assert.Must(engine.Census(t.Context(), engine.Universe().Bounds()))(t)
		return assert.Must(engine.Read(t.Context(), census.Bounds))(t)
	}
	start := cells()
	for period := int64(1); period < 200; period++ {
		assert.OK(t, engine.Step(t.Context(), 1))
		now := cells()
		dx, dy := now.Area().X-start.Area().X, now.Area().Y-start.Area().Y
		if now.Equal(start.Translate(dx, dy)) {
			return motion{period, dx, dy}
		}
	}
	t.Fatal("it does not repeat")
	return motion{}
}
