package hashlife

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
	"gpulife/pattern"
)

func TestAnyNumberOfCoresSavesTheSameFile(t *testing.T) {
	const generations = 129
	for _, rule := range lifetest.Rules("B3/S23", "B2-a3/S12", "B026/S1", "345/2/4") {
		side := int64(1024 / rule.States())
		start := soup(t, life.Rect{X: -99, Y: 7, Width: side, Height: side}, 1)
		var wantText string
		var wantWork int64
		for _, cores := range []int{1, 2, 24} {
			engine := holding(t, life.Config{Rule: rule}, start)
			engine.cores = cores
			engine.SetPatience(time.Hour)
			work := assert.Must(engine.StepCounting(t.Context(), generations, 0))(t)
			var text strings.Builder
			assert.OK(t, pattern.Write(t.Context(), &text, pattern.Macrocell, engine, pattern.Header{Rule: rule}))
			if cores == 1 {
				sameAsTiles(t, engine, start)
				wantText, wantWork = text.String(), work
			}
			if text.String() != wantText || work != wantWork || len(engine.helpers) != cores-1 {
				t.Errorf("%v: %d helpers saved %d bytes after %d results, want %d after %d",
					rule, len(engine.helpers), text.Len(), work, len(wantText), wantWork)
			}
		}
	}
}

func TestManyCoresOutliveInterruptionsAndCollections(t *testing.T) {
	const generations = 512
	start := soup(t, life.Rect{Width: 700, Height: 700}, 2)
	engine := holding(t, life.Config{MaxMemory: 6 << 20}, start)
	engine.cores = 8
	for engine.Generation() < generations {
		err := engine.Step(lifetest.EndAfter(t.Context(), 20), generations-engine.Generation())
		if err != nil && !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
	}
	sameAsTiles(t, engine, start)
	if engine.collections == 0 || engine.helpers == nil {
		t.Errorf("%d collections, with %d helpers", engine.collections, len(engine.helpers))
	}
}
