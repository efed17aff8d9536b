package backend_test

import (
	"testing"

	"gpulife/backend"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

// BenchmarkSmall is what a script or a collision search does most.
func BenchmarkSmall(b *testing.B) {
	ctx, glider := b.Context(), assert.Must(pattern.Open("glider"))(b)
	for _, name := range []string{"auto", "cpu"} {
		opened := assert.Must(backend.Open(backend.Options{Engine: name}))(b)
		newGlider := func() life.Engine {
			engine := assert.Must(opened.NewEngine(life.Config{}))(b)
			assert.OK(b, glider.Place(ctx, engine))
			return engine
		}
		stepAndCount := func(engine life.Engine) {
			stepErr := engine.Step(ctx, 1)
			census, err := engine.Census(ctx, engine.Universe().Bounds())
			if stepErr != nil || err != nil || census.Population != 5 {
				b.Fatal(stepErr, err, census)
			}
		}
		b.Run("step/"+name, func(b *testing.B) {
			for engine := newGlider(); b.Loop(); {
				stepAndCount(engine)
			}
		})
		b.Run("new/"+name, func(b *testing.B) {
			for b.Loop() {
				engine := newGlider()
				stepAndCount(engine)
				assert.OK(b, engine.Close())
			}
		})
		assert.OK(b, opened.Close())
	}
}
