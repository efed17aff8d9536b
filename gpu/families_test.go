package gpu

import (
	"slices"
	"testing"

	"gpulife/internal/engine/tiles"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
	"gpulife/shaders"
)

func TestRulesWithMoreStatesConform(t *testing.T) {
	rules := lifetest.RulesWithStates(1)
	lifetest.Families(t, engines(open(t), Tuning{}), rules, lifetest.Options{Cases: 3, Seed: 1})
}

func TestLargerThanLifeConforms(t *testing.T) {
	newEngine := engines(openAsHardware(t), Tuning{Test: textures(smallSide)})
	lifetest.Families(t, newEngine, lifetest.RulesWithRange(1), lifetest.Options{Cases: 2, Seed: 1})
	lifetest.LongRanges(t, newEngine)
}

// These are long enough for whole passes, sleeping tiles and a growing margin, over several pages.
func TestEachKernelForMoreStatesStepsAndCountsAsTheCPUDoes(t *testing.T) {
	shortStrips := shaders.SoftwareShape
	shortStrips.Generations = 4
	soup := life.Rect{X: -200, Y: -150, Width: 400, Height: 300}
	for rule, shape := range map[string]shaders.Shape{
		"/2/3": {}, "345/2/4:P600,520": shortStrips, "23/3/25:T600,520": {}, "LifeHistory": {}, "LifeSuper": {},
		"R5,C2,S33-57,B34-45": {}, "R4,C5,S20-50,B30-40,NC:T600,520": {},
	} {
		t.Run(rule, func(t *testing.T) {
			run := longRun{rule: rule, soup: soup, density: 0.45}
			got := run.start(t, engines(openAsHardware(t), Tuning{Shape: shape, Test: textures(smallSide)}), 0)
			want := run.start(t, cpuEngine, 0)
			var gotRows, wantRows [][2]int64
			assert.OK(t, got.(tiles.Sampler).StepSampling(t.Context(), 144, rowsOf(1, &gotRows)))
			assert.OK(t, want.(tiles.Sampler).StepSampling(t.Context(), 144, rowsOf(1, &wantRows)))
			if !slices.Equal(gotRows, wantRows) {
				t.Errorf("got populations %v, want %v", gotRows, wantRows)
			}
			sameCells(t, got, want)
		})
	}
}
