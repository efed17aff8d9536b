package objects

import (
	"maps"
	"strings"
	"testing"

	"gpulife/cpuref"
	"gpulife/internal/analysis/apgcode"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

const testPeriod = 256

type census map[string]int

// censusOf counts a cluster that does not recur under "".
func censusOf(found []Object) census {
	counts := census{}
	for _, object := range found {
		counts[object.Code]++
	}
	return counts
}

func wantCensus(t testing.TB, found []Object, want census) {
	t.Helper()
	if got := censusOf(found); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func newClassifier(t testing.TB, rule life.Rule) *Classifier {
	return assert.Must(NewClassifier(rule, testPeriod))(t)
}

// engineOf returns a reference engine for a rule, which may have a grid, with RLE cells placed in it.
func engineOf(t testing.TB, ruleText, rle string) life.Engine {
	rule, universe, err := life.ParseRule(ruleText)
	assert.OK(t, err)
	engine := assert.Must(cpuref.New(life.Config{Rule: rule, Universe: universe}))(t)
	source := assert.Must(pattern.Read(strings.NewReader("x = 0, y = 0\n"+rle), "test"))(t)
	assert.OK(t, source.Place(t.Context(), engine))
	return engine
}

func fastEngine(t testing.TB, universe life.Universe) life.Engine {
	engine := assert.Must(cpusimd.New(life.Config{Universe: universe}, cpusimd.Options{}))(t)
	t.Cleanup(func() { assert.OK(t, engine.Close()) })
	return engine
}

// runSoup replaces an engine's cells with what a square soup becomes.
func runSoup(t testing.TB, engine life.Engine, side int64, seed int, generations int64) {
	area := life.Rect{X: -side / 2, Y: -side / 2, Width: side, Height: side}
	assert.OK(t, engine.Fill(t.Context(), engine.Universe().Bounds(), life.Soup{}))
	assert.OK(t, engine.Fill(t.Context(), area, life.Soup{Seed: uint64(seed), Density: 0.5}))
	assert.OK(t, engine.Step(t.Context(), generations))
}

func separate(t testing.TB, c *Classifier, engine life.Engine) []Object {
	t.Helper()
	found, settled, err := c.Separate(t.Context(), engine, engine.Universe())
	assert.OK(t, err)
	if settled != (censusOf(found)[""] == 0) {
		t.Errorf("settled is %v for %v", settled, censusOf(found))
	}
	return found
}

func wordsOf(cells *life.Bitmap) (words []uint64, wordsPerRow int) {
	area := cells.Area()
	for y := area.Y; y < area.Bottom(); y++ {
		words = append(words, cells.Row(y)...)
	}
	return words, len(cells.Row(area.Y))
}

func decoded(t testing.TB, code string) []sparse.Point {
	return sparse.AppendLive(nil, assert.Must(apgcode.Decode(code))(t))
}

// draw sets cells, wrapping them round a bitmap's edges.
func draw(to *life.Bitmap, cells []sparse.Point, x, y int64) {
	area := to.Area()
	across, down := axis{area.X, area.Width}, axis{area.Y, area.Height}
	for _, c := range cells {
		to.Set(across.wrap(x+c.X), down.wrap(y+c.Y), true)
	}
}
