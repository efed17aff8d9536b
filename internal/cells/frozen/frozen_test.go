package frozen

import (
	"errors"
	"testing"

	"gpulife/cpuref"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/hashlife"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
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

func TestTreesThatDifferOnlyInAStateAreToldApart(t *testing.T) {
	engine := assert.Must(hashlife.New(life.Config{Rule: lifetest.Rules("345/2/4")[0]}, nil))(t)
	cell := assert.Must(life.NewBitmap(life.Rect{Width: 1, Height: 1}))(t)
	seen := map[uint64]bool{}
	var earlier []life.Reader
	for state := uint8(1); state < 4; state++ {
		cell.SetState(0, 0, state)
		assert.OK(t, engine.Write(t.Context(), cell))
		copied, _, err := Capture(t.Context(), engine, cell.Area(), 1<<20)
		assert.OK(t, err)
		fingerprint := Fingerprint(engine, life.Census{})
		if seen[fingerprint] || fingerprint != Fingerprint(copied, life.Census{}) {
			t.Errorf("state %d has the fingerprint of another, or not that of its copy", state)
		}
		seen[fingerprint] = true
		earlier = append(earlier, copied)
		for i, then := range earlier {
			if equal, _ := QuickEqual(then, engine); equal != (i == len(earlier)-1) {
				t.Errorf("states %d and %d are equal: %v", i+1, state, equal)
			}
		}
	}
}
