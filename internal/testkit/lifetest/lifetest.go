// Package lifetest is the conformance suite: it does the same things to an
// engine and to cpuref, and compares them cell for cell.
//
// Every case is seeded and is a subtest, so -run repeats a failure alone.
package lifetest

import (
	"cmp"
	"testing"

	"gpulife/cpuref"
	"gpulife/life"
)

// Constructor makes the engine under test. The suite closes what it makes.
type Constructor func(life.Config) (life.Engine, error)

// Options says how much random testing to do. The zero value takes seconds.
type Options struct {
	// Cases is the number of random cases, 60 by default. Any 20 in a row
	// cover every kind of universe.
	Cases int
	// Rules is the number of distinct rules among them, 6 by default. In
	// order: Life, a Life-like rule, B0 without S8, a MAP rule, B0 with S8, and
	// a MAP rule with B0; then the last five kinds again.
	Rules int
	// Seed picks another set of cases.
	Seed uint64

	onPlane bool
}

// Run runs the whole suite.
func Run(t *testing.T, newEngine Constructor, options Options) {
	t.Run("Random", func(t *testing.T) { Random(t, newEngine, options) })
	t.Run("Seams", func(t *testing.T) { Seams(t, newEngine) })
	t.Run("Growth", func(t *testing.T) { Growth(t, newEngine) })
	t.Run("KnownAnswers", func(t *testing.T) { KnownAnswers(t, newEngine) })
	t.Run("Contract", func(t *testing.T) { Contract(t, newEngine) })
	t.Run("Sampling", func(t *testing.T) { Sampling(t, newEngine) })
	t.Run("Memory", func(t *testing.T) { Memory(t, newEngine) })
}

// RunOnPlane is Run for an engine that has no bounded grids, and no tiles to run out of.
func RunOnPlane(t *testing.T, newEngine Constructor, options Options) {
	// The reference stands in on the other grids, so that the cases stay the same.
	orReference := func(config life.Config) (life.Engine, error) {
		if config.Universe != (life.Universe{}) {
			return cpuref.New(config)
		}
		return newEngine(config)
	}
	options.onPlane = true
	t.Run("Random", func(t *testing.T) { Random(t, newEngine, options) })
	t.Run("Seams", func(t *testing.T) { Seams(t, orReference) })
	t.Run("Growth", func(t *testing.T) { Growth(t, newEngine) })
	t.Run("KnownAnswers", func(t *testing.T) { KnownAnswers(t, orReference) })
	t.Run("Contract", func(t *testing.T) { Contract(t, orReference) })
	t.Run("Sampling", func(t *testing.T) { Sampling(t, orReference) })
}

func (o Options) withDefaults() Options {
	return Options{Cases: cmp.Or(o.Cases, 60), Rules: cmp.Or(o.Rules, 6), Seed: o.Seed, onPlane: o.onPlane}
}
