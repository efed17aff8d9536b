package panel

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"gpulife/input"
	"gpulife/internal/gui/widget"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

func TestEveryStateCanBeChosenInTheSmallestWindow(t *testing.T) {
	window := image.Rect(0, 0, 640, 480)
	for _, states := range []int{3, 8, 9, 64, 65, 256} {
		r := newFixture(t, window.Max, 1)
		r.shown.Config.Rule = assert.Must(life.Rule{}.WithGenerations(states))(t)
		r.shown.Pen.Choose = func(state uint8) { r.shown.Pen.State = state }
		r.click("All states and names")
		for state := states - 1; state >= 0; state-- {
			r.click(fmt.Sprint("State ", state))
			if int(r.shown.Pen.State) != state {
				t.Fatalf("of %d states, a click on %d chose %d", states, state, r.shown.Pen.State)
			}
		}
		for _, control := range r.ui.Widgets() {
			if !control.Area.In(window) {
				t.Errorf("with %d states, %v leaves the window", states, control)
			}
		}
	}
}

func TestTwoStatesHaveNoPicker(t *testing.T) {
	r := newFixture(t, image.Pt(800, 600), 1)
	r.send(input.Event{})
	if slices.ContainsFunc(r.ui.Widgets(), func(w widget.Widget) bool { return w.Surface == "states" }) {
		t.Error("Life has a state picker")
	}
}

func TestEveryPresetIsOnItsFamilysShelf(t *testing.T) {
	r := newFixture(t, image.Pt(800, 1600), 1)
	r.click("Rule")
	for i, named := range life.NamedRules() {
		r.click(shelves[shelfOf(named.Rule)].name)
		r.click(named.Name)
		if len(r.universes) != i+1 {
			t.Fatalf("a click on %s did not set the rule", named.Name)
		}
	}
}
