package identify

import (
	"slices"
	"strings"
	"testing"

	"gpulife/internal/cells/sparse"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

func TestAGunOfShipsWhosePopulationChanges(t *testing.T) {
	// The two limits end in opposite phases of the ships.
	for _, limit := range []int64{2000, 2001} {
		options := Options{Limit: limit, LastLook: limit}
		got := assert.OrPanic(Identify(t.Context(), load(t, newCPU, "testdata/ship-gun.rle", "Life"), options))
		if got.Kind != Grows || got.Period != 120 || len(got.Objects) != 2 || got.Objects[0].Apgcode != "xq4_6frc" {
			t.Errorf("a look at generation %d gives %+v", limit, got)
		}
	}
}

func TestAGunsPeriodIsTheLeastOfItsCells(t *testing.T) {
	// The gun's ships come out in alternate phases, and an oscillator of period 3 stands beside it.
	const period = 58
	engine := load(t, newHashLife, "soup:t:17", "B2-ak3ain/S1")
	got := assert.OrPanic(Identify(t.Context(), engine, Options{Limit: 20_000}))
	if got.Kind != Grows || got.Period != period || !strings.HasPrefix(got.Objects[1].Apgcode, "yl348_") {
		t.Fatalf("got %+v", got)
	}
	// This holds the gun, and the newest ships on either side.
	area := life.Rect{X: -200, Y: 8, Width: 400, Height: 16}
	first := assert.OrPanic(sparse.ReadSet(t.Context(), engine)).Within(area)
	for _, later := range []int64{period / 29, period / 2, period} {
		cells := assert.OrPanic(cellsAt(t.Context(), engine, got.Generation+later)).Within(area)
		if slices.Equal(cells, first) != (later == period) {
			t.Errorf("%d generations later the gun is %v, and it was %v", later, cells, first)
		}
	}
}

func TestAnOscillatorFarFromAGunIsNoPartOfIt(t *testing.T) {
	engine := load(t, newCPU, "simkin-gun", "Life")
	// This becomes a pentadecathlon.
	assert.OK(t, engine.Fill(t.Context(), life.Rect{X: 400, Width: 10, Height: 1}, life.Soup{Density: 1}))
	got := assert.OrPanic(Identify(t.Context(), engine, Options{Limit: 20_000}))
	if got.Period != 120 || got.Counts()["xp15_4r4z4r4"] != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestARiseMayDependOnThePhase(t *testing.T) {
	var populations []int64
	for generation := range int64(200) {
		ships, eachShip := generation/30, 9+generation%2*3
		populations = append(populations, ships*eachShip)
	}
	if got := trendOf(populations); got != (trend{30, 12}) {
		t.Errorf("got %+v", got)
	}
}

func TestAGunsPeriodIsFoundWhereThatOfItsShipsIsNotKnown(t *testing.T) {
	engine := load(t, newCPU, "gosper-gun", "Life")
	gun := assert.OrPanic(engine.Census(t.Context(), life.Universe{}.Bounds())).Bounds
	g := &growth{period: 180, before: assert.OrPanic(cellsAt(t.Context(), engine, 1800))}
	s := source{area: gun, period: 180, moveKnown: true}
	assert.OK(t, g.findPeriod(t.Context(), &s, nil, 1))
	if s.period != 30 {
		t.Errorf("the period is %d", s.period)
	}
}
