package objects

import (
	"testing"

	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

// ashOfSoups returns the middle 256x256 cells of 16x16 soups that have settled there.
func ashOfSoups(t testing.TB, count int) (all [][]uint64) {
	c, engine := newClassifier(t, life.Rule{}), fastEngine(t, life.Universe{})
	for seed := 0; len(all) < count; seed++ {
		runSoup(t, engine, 16, seed, 2000)
		area := life.Rect{X: -128, Y: -128, Width: 256, Height: 256}
		words, wordsPerRow := wordsOf(assert.Must(engine.Read(t.Context(), area))(t))
		if _, settled := c.AppendRows(nil, words, wordsPerRow); settled {
			all = append(all, words)
		}
	}
	return all
}

// BenchmarkSoup times one soup's ash: with all its clusters in the cache, and
// among the first thousand that a classifier sees.
func BenchmarkSoup(b *testing.B) {
	soups := ashOfSoups(b, 1000)
	for _, name := range []string{"cached", "first"} {
		b.Run(name, func(b *testing.B) {
			c := newClassifier(b, life.Rule{})
			var found []Object
			for _, words := range soups {
				found, _ = c.AppendRows(found[:0], words, 4)
			}
			b.ReportAllocs()
			for i := 0; b.Loop(); i = (i + 1) % len(soups) {
				if i == 0 && name == "first" {
					c.cache.empty()
				}
				found, _ = c.AppendRows(found[:0], soups[i], 4)
			}
		})
	}
}

func BenchmarkTorus(b *testing.B) {
	const side = 2048
	engine := fastEngine(b, life.Universe{Edges: life.Torus, Width: side, Height: side})
	runSoup(b, engine, side, 1, 30000)
	c := newClassifier(b, life.Rule{})
	var found []Object
	b.ReportAllocs()
	for b.Loop() {
		found = separate(b, c, engine)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(found)), "ns/object")
}
