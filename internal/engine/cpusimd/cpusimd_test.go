package cpusimd

import (
	"errors"
	"math/bits"
	"strings"
	"testing"

	"gpulife/cpuref"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
)

func engines(options Options) lifetest.Constructor {
	return func(config life.Config) (life.Engine, error) { return New(config, options) }
}

func TestEveryKernelConforms(t *testing.T) {
	for i, kernel := range Kernels() {
		t.Run(kernel, func(t *testing.T) {
			newEngine := engines(Options{Kernel: kernel, Threads: 1 + i%3})
			lifetest.Run(t, newEngine, lifetest.Options{Cases: 100, Rules: 16, Seed: uint64(i)})
		})
	}
}

// expectEveryKernelAgrees compares each with the reference, on a universe full of soup.
func expectEveryKernelAgrees(t *testing.T, rule life.Rule, universe life.Universe, generations int64) {
	results := func(newEngine lifetest.Constructor) *life.Bitmap {
		engine, err := newEngine(life.Config{Rule: rule, Universe: universe})
		if err != nil {
			t.Fatal(err)
		}
		soup := life.Soup{Seed: 1, Density: 0.5}
		err = errors.Join(engine.Fill(t.Context(), universe.Bounds(), soup), engine.Step(t.Context(), generations))
		cells, readErr := engine.Read(t.Context(), universe.Bounds())
		if err := errors.Join(err, readErr, engine.Close()); err != nil {
			t.Fatal(err)
		}
		return cells
	}
	want := results(func(config life.Config) (life.Engine, error) { return cpuref.New(config) })
	for _, kernel := range Kernels() {
		if !results(engines(Options{Kernel: kernel})).Equal(want) {
			t.Errorf("%s is wrong under %v", kernel, rule)
		}
	}
}

// The Life-like kernels treat each count apart, so these rules cover them all.
func TestEveryKernelKnowsEveryCount(t *testing.T) {
	for count := range 18 {
		rule := life.NewRule(func(n life.Neighbourhood) bool {
			return bits.OnesCount16(uint16(n&^16))+9*int(n>>4&1) == count
		})
		expectEveryKernelAgrees(t, rule, life.Universe{Edges: life.Torus, Width: 320, Height: 64}, 1)
	}
}

func TestMethuselahs(t *testing.T) {
	lifetest.Methuselahs(t, engines(Options{Threads: 3}))
}

func TestAnUnknownKernelIsRefusedWithTheChoices(t *testing.T) {
	if _, err := New(life.Config{}, Options{Kernel: "mmx"}); err == nil || !strings.Contains(err.Error(), "portable") {
		t.Errorf("got %v, want an error that lists the kernels", err)
	}
}
