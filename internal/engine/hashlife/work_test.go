package hashlife

import (
	"testing"

	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

func TestAStepCountsItsWorkAndStopsAtALimit(t *testing.T) {
	const generations, limit = 256, 10_000
	engine := assert.Must(New(life.Config{}, nil))(t)
	assert.OK(t, engine.Fill(t.Context(), life.Rect{Width: 512, Height: 512}, life.Soup{Seed: 1, Density: 0.5}))
	results := assert.Must(engine.StepCounting(t.Context(), generations, limit))(t)
	if results <= limit || results > 2*limit || engine.Generation() == generations {
		t.Fatalf("%d results reached generation %d", results, engine.Generation())
	}
	results = assert.Must(engine.StepCounting(t.Context(), generations-engine.Generation(), 0))(t)
	if results < 2*limit || engine.Generation() != generations {
		t.Errorf("%d more results reached generation %d", results, engine.Generation())
	}
}
