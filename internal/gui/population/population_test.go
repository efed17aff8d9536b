package population

import (
	"slices"
	"testing"

	"gpulife/cpuref"
	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
)

func TestCensusesOnePeriodApartStillShowTheOscillation(t *testing.T) {
	newScratch := func(config life.Config) (life.Engine, error) { return cpusimd.New(config, cpusimd.Options{}) }
	engine, err := cpuref.New(life.Config{})
	assert.OK(t, err)
	assert.OK(t, engine.Write(t.Context(), lifetest.Pulsar.At(0, 0)))
	var counter Counter
	for _, test := range []struct {
		generation int64
		want       []Range
	}{
		{0, []Range{At(0, 48)}},
		{3, []Range{At(1, 56), At(2, 72), At(3, 48)}},
		{3_000_000, []Range{{4, 2_999_999, 48, 72}, At(3_000_000, 48)}},
	} {
		engine.SetGeneration(test.generation) // a whole number of periods on
		got, err := counter.Observe(t.Context(), engine, 48, newScratch)
		assert.OK(t, err)
		if !slices.Equal(got, test.want) {
			t.Errorf("up to generation %d: got %v, want %v", test.generation, got, test.want)
		}
	}
}

func TestMarksAreNotCountedBetweenCensuses(t *testing.T) {
	newScratch := func(config life.Config) (life.Engine, error) { return cpusimd.New(config, cpusimd.Options{}) }
	engine := assert.Must(cpuref.New(life.Config{Rule: assert.Must(life.Rule{}.WithHistory())(t)}))(t)
	assert.OK(t, engine.Write(t.Context(), lifetest.Pulsar.At(0, 0)))
	var counter Counter
	assert.Must(counter.Observe(t.Context(), engine, 48, newScratch))(t)
	assert.OK(t, engine.Step(t.Context(), 3))
	got := assert.Must(counter.Observe(t.Context(), engine, 48, newScratch))(t)
	if want := []Range{At(1, 56), At(2, 72), At(3, 48)}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
