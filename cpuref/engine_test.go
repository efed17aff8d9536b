package cpuref_test

import (
	"context"
	"errors"
	"testing"

	"gpulife/cpuref"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

var (
	glider     = []string{".o.", "..o", "ooo"}
	rPentomino = []string{".oo", "oo.", ".o."}
)

func newEngine(t testing.TB, ruleText string, maxMemory int64) *cpuref.Engine {
	t.Helper()
	rule, universe, err := life.ParseRule(ruleText)
	assert.OK(t, err)
	engine, err := cpuref.New(life.Config{Rule: rule, Universe: universe, MaxMemory: maxMemory})
	assert.OK(t, err)
	return engine
}

func draw(t *testing.T, engine life.Engine, left, top int64, rows []string) {
	t.Helper()
	cells, err := life.NewBitmap(life.Rect{Width: int64(len(rows[0])), Height: int64(len(rows))})
	assert.OK(t, err)
	for y, row := range rows {
		for x, cell := range row {
			cells.Set(int64(x), int64(y), cell == 'o')
		}
	}
	assert.OK(t, engine.Write(t.Context(), cells.Translate(left, top)))
}

func censusAfter(t *testing.T, engine life.Engine, generations int64) life.Census {
	t.Helper()
	assert.OK(t, engine.Step(t.Context(), generations))
	census, err := engine.Census(t.Context(), engine.Universe().Bounds())
	assert.OK(t, err)
	return census
}

func TestRPentominoOnBoundedGrids(t *testing.T) {
	for grid, want := range map[string]int64{
		"T16,16": 3, "T64,64": 113, "T100,100": 203, "T101,67": 56,
		"P16,16": 14, "P64,64": 192, "P100,100": 116, "P101,67": 71,
	} {
		engine := newEngine(t, "Life:"+grid, 0)
		draw(t, engine, -1, -1, rPentomino)
		if got := censusAfter(t, engine, 1000).Population; got != want {
			t.Errorf("%s: population %d, want %d", grid, got, want)
		}
	}
}

func TestRPentominoOnThePlane(t *testing.T) {
	engine := newEngine(t, "Life", 0)
	draw(t, engine, 0, 0, rPentomino)
	got := censusAfter(t, engine, 1103)
	if got.Population != 116 || got.Bounds != (life.Rect{X: -240, Y: -258, Width: 501, Height: 525}) {
		t.Errorf("got %+v", got)
	}
}

func TestGliderCirclesATorus(t *testing.T) {
	engine := newEngine(t, "Life:T33,7", 0)
	draw(t, engine, 0, 0, glider)
	start := censusAfter(t, engine, 0)
	if censusAfter(t, engine, 920) == start || censusAfter(t, engine, 4) != start {
		t.Error("the glider should be home at generation 924 and not at 920")
	}
}

func TestDistantGlidersCostTwoGliders(t *testing.T) {
	engine := newEngine(t, "Life", 16<<10)
	draw(t, engine, -1e12, -1e12, glider)
	draw(t, engine, 0, 0, glider)
	got := censusAfter(t, engine, 400)
	bounds := life.Rect{X: 100 - 1e12, Y: 100 - 1e12, Width: 1e12 + 3, Height: 1e12 + 3}
	if got.Population != 10 || got.Bounds != bounds {
		t.Errorf("got %+v", got)
	}
	assert.OK(t, engine.Fill(t.Context(), engine.Universe().Bounds(), life.Soup{}))
	if occupied, err := engine.Occupied(t.Context()); len(occupied) != 0 || err != nil {
		t.Errorf("after clearing: %v, %v", occupied, err)
	}
}

func TestBandHoldsOnlyItsRows(t *testing.T) {
	universe := life.Universe{Edges: life.Torus, Width: 70, Height: 100}.Band(-47, 9)
	soup := life.Soup{Seed: 1, Density: 0.5}
	engine, err := cpuref.New(life.Config{Universe: universe})
	assert.OK(t, err)
	assert.OK(t, engine.Fill(t.Context(), life.Universe{}.Bounds(), soup))
	want, err := life.NewBitmap(life.Rect{X: -35, Y: -47, Width: 70, Height: 9})
	assert.OK(t, err)
	soup.Fill(want)
	if got := censusAfter(t, engine, 0); got != want.Census(universe) {
		t.Errorf("got %+v, want %+v", got, want.Census(universe))
	}
}

func TestMemoryBudget(t *testing.T) {
	var tooLarge *life.MemoryError
	_, err := cpuref.New(life.Config{Universe: life.Universe{Width: 1e18, Height: 1e18}, MaxMemory: 2 << 30})
	if !errors.As(err, &tooLarge) || tooLarge.LargestSide != 32768 {
		t.Errorf("a huge grid gave %v", err)
	}

	engine := newEngine(t, "B1/S1", 32<<10)
	draw(t, engine, 0, 0, glider)
	err = engine.Fill(t.Context(), life.Universe{}.Bounds(), life.Soup{Density: 0.5})
	if !errors.As(err, &tooLarge) || censusAfter(t, engine, 0).Population != 5 {
		t.Errorf("filling the plane gave %v", err)
	}
	if err := engine.Step(t.Context(), 1000); !errors.As(err, &tooLarge) {
		t.Fatalf("endless growth gave %v", err)
	}
	roomy := newEngine(t, "B1/S1", 0)
	draw(t, roomy, 0, 0, glider)
	if censusAfter(t, roomy, engine.Generation()) != censusAfter(t, engine, 0) {
		t.Error("the engine did not stop at a whole generation")
	}
}

func TestStepRefusesWhatItCannotDo(t *testing.T) {
	engine := newEngine(t, "Life", 0)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	canceled := errors.Is(engine.Step(ended, 5), context.Canceled)
	if !canceled || engine.Step(t.Context(), -1) == nil || engine.Generation() != 0 {
		t.Error("an ended context and a negative count should each fail and change nothing")
	}
}

func BenchmarkStep(b *testing.B) {
	engine := newEngine(b, "Life:T512", 0)
	assert.OK(b, engine.Fill(b.Context(), engine.Universe().Bounds(), life.Soup{Density: 0.5}))
	for b.Loop() {
		assert.OK(b, engine.Step(b.Context(), 1))
	}
	b.ReportMetric(512*512*float64(b.N)/b.Elapsed().Seconds(), "cells/s")
}
