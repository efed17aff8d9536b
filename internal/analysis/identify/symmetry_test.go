package identify

import (
	"strings"
	"testing"

	"gpulife/internal/cells/sparse"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

func TestAHexagonalObjectHasOneCodeInEveryDirection(t *testing.T) {
	for _, source := range []string{"2o!", "o$o!", "o$bo!"} {
		if got := identified(t, source, "B2/S34H", 1000); got.Kind != Oscillator || got.Apgcode != "xp2_3" {
			t.Errorf("%s gives %+v", source, got)
		}
	}
}

func TestARuleNeedsNoSymmetry(t *testing.T) {
	// Under each rule, a cell copies one neighbour.
	bit := life.Neighbourhood(1)
	for move := range (sparse.Point{}).Around(1) {
		rule := life.NewRule(func(cells life.Neighbourhood) bool { return cells&bit != 0 })
		got := identified(t, "o!", rule.String(), 1000)
		if got.Period != 1 || *got.Displacement != [2]int64{move.X, move.Y} || !strings.HasSuffix(got.Apgcode, "1_1") {
			t.Errorf("a move of %v gives %+v", move, got)
		}
		bit <<= 1
	}
}

func TestMirrorImagesDifferUnderARuleThatTellsThemApart(t *testing.T) {
	// Life, but for one birth that no boat comes near.
	const birth = 0b101_101_110
	rule := life.NewRule(func(cells life.Neighbourhood) bool { return life.Rule{}.Lives(cells) || cells == birth })
	codes := map[string]bool{}
	for _, boat := range []string{"2o$obo$bo!", "b2o$obo$bo!", "bo$obo$2o!", "bo$obo$b2o!"} {
		code := identified(t, boat, rule.String(), 1000).Apgcode
		reopened := assert.OrPanic(Identify(t.Context(), load(t, newCPU, code, rule.String()), Options{}))
		codes[reopened.Apgcode] = true
	}
	if len(codes) != 4 {
		t.Errorf("four boats have the codes %v", codes)
	}
}
