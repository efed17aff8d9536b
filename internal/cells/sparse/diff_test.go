package sparse

import (
	"context"
	"testing"

	"gpulife/cpuref"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

type countingReader struct {
	life.Reader
	reads int
}

func (c *countingReader) Read(ctx context.Context, area life.Rect) (*life.Bitmap, error) {
	c.reads++
	return c.Reader.Read(ctx, area)
}

func filled(t *testing.T, areas ...life.Rect) life.Reader {
	t.Helper()
	engine, err := cpuref.New(life.Config{})
	assert.OK(t, err)
	for _, area := range areas {
		assert.OK(t, engine.Fill(t.Context(), area, life.Soup{Density: 1}))
	}
	return engine
}

func TestDiffFindsTheFirstCellInAFewReads(t *testing.T) {
	common := life.Rect{X: -600, Y: -600, Width: 1200, Height: 1200}
	got := &countingReader{Reader: filled(t, common, life.Rect{X: 1 << 40, Y: -700, Width: 1, Height: 1})}
	want := filled(t, common, life.Rect{X: -900, Y: -699, Width: 1, Height: 1})
	first, err := Diff(t.Context(), got, want)
	if err != nil || first == nil || *first != (Difference{1 << 40, -700, 1, 0}) || got.reads > 5 {
		t.Errorf("got %v in %d reads, with error %v", first, got.reads, err)
	}
}
