package frozen

import (
	"errors"
	"testing"

	"gpulife/cpuref"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/hashlife"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

func TestACopyOutlastsStepsAndGoesIntoEitherKindOfEngine(t *testing.T) {
	ctx, plane := t.Context(), life.Universe{}.Bounds()
	kinds := map[string]func() life.Engine{
		"tiles": func() life.Engine { return assert.Must(cpuref.New(life.Config{}))(t) },
		"tree":  func() life.Engine { return assert.Must(hashlife.New(life.Config{}, nil))(t) },
	}
	for from, newSource := range kinds {
		source := newSource()
		assert.OK(t, source.Fill(ctx, life.Rect{X: -20, Width: 70, Height: 50}, life.Soup{Seed: 1, Density: 0.5}))
		want := assert.Must(source.Census(ctx, plane))(t)
		copied, bytes, err := Capture(ctx, source, plane, 1<<20)
		assert.OK(t, err)
		if _, _, err := Capture(ctx, source, plane, bytes-1); !errors.Is(err, sparse.ErrTooLarge) {
			t.Errorf("a copy of %s past its limit gave %v", from, err)
		}
		assert.OK(t, source.Step(ctx, 10))
		for to, newTarget := range kinds {
			target := newTarget()
			assert.OK(t, CopyInto(ctx, target, copied))
			if got := assert.Must(target.Census(ctx, plane))(t); got != want {
				t.Errorf("from %s to %s the census is %+v; want %+v", from, to, got, want)
			}
		}
	}
}
