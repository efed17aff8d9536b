package cpuref_test

import (
	"strings"
	"testing"

	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/gollytest"
	"gpulife/life"
	"gpulife/pattern"
)

func TestSoupsEvolveAsInGolly(t *testing.T) {
	rules := []string{
		"B3/S23", "B36/S125", "B2/S34H", "B13/S012V",
		"B2-a5y7c/S12-k4tw6n", "B3ai4ciw5aceqr6ck78/S3-kqr4ceq5eikq6-an7c8",
		"MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA",
		"MAPNq1x7c0ZkT3uYb5eHw9LmA2oRjV8sDfG4iKpXyB6tCnE1lOaU7hWzQ3dMv5gS0rJx9PbI2kFe8YcT4wLuN6qHA",
		"MAPNq1x7c0ZkT3uYb5eHw9LmA", "MAPNq1x7A", "W30",
		"B026/S1", "B0123478/S0124678", "B01e2cei3ei4eit5i6c/S01e2cei3ei", "B02/S1V",
	}
	grids := []string{
		"", ":P37,21", ":T37,21", ":T64,33", ":T1,1", ":T2,3", ":T37+5,21", ":T37,21-4",
		":K37*,22", ":K37,22*", ":K38*+1,21", ":K37,22*+1",
		":C37,22", ":S35", ":T0,21", ":T37,0", ":P0,21", ":P37,0",
	}
	for i, rule := range rules {
		for j, grid := range grids {
			t.Run(rule[:min(len(rule), 20)]+grid, func(t *testing.T) {
				compareWithGolly(t, rule+grid, life.Soup{Seed: uint64(i*len(grids) + j), Density: 0.4}, int64(20+j%2))
			})
		}
	}
}

func compareWithGolly(t *testing.T, rule string, soup life.Soup, generations int64) {
	engine := newEngine(t, rule, 0)
	assert.OK(t, engine.Fill(t.Context(), life.Rect{X: -40, Y: -20, Width: 80, Height: 40}, soup))
	var text strings.Builder
	assert.OK(t, pattern.Write(t.Context(), &text, pattern.RLE, engine, pattern.HeaderOf(engine, pattern.Info{})))
	// Golly gets the rule as it was typed, so that the parser is tested too.
	file := strings.Replace(text.String(), engine.Rule().String()+engine.Universe().Suffix(), rule, 1)

	evolve, b0 := gollytest.Evolve, engine.Rule().Lives(0)
	if b0 {
		evolve = gollytest.EvolveShape
	}
	golly := evolve(t, file, generations)
	bounds := censusAfter(t, engine, generations).Bounds
	got, err := engine.Read(t.Context(), bounds)
	assert.OK(t, err)
	want, err := golly.Read(t.Context(), golly.Bounds())
	assert.OK(t, err)
	if b0 {
		want = want.Translate(bounds.X-want.Area().X, bounds.Y-want.Area().Y)
	}
	if !got.Equal(want) {
		t.Errorf("cells in %v differ from Golly's in %v", got.Area(), want.Area())
	}
}
