package pattern_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"gpulife/cpuref"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/gollytest"
	"gpulife/life"
	"gpulife/pattern"
)

func TestPlaceInAnotherUniverse(t *testing.T) {
	for _, c := range []struct {
		text, grid string
		x, y       int64
	}{
		{"4o$o$o!", "", 0, 0},
		{"4o$o$o!", ":T100", -2, -1},
		{"4o$o$o!", ":P4,3", -2, -1},
		{"5$9b4o$9bo$9bo!", ":T0,3", -2, -1},
		{"#CXRLE Pos=7,8\n4o$o$o!", ":T100", 7, 8},
		{"#CXRLE Pos=47,8\n4o$o$o!", ":T100", -2, -1},
		{"x = 0, y = 0, rule = Life:T20\n4o$o$o!", "", -10, -10},
		{"x = 0, y = 0, rule = Life:T20\n4o$o$o!", ":T10", -2, -1},
	} {
		engine := newEngine(t, "Life"+c.grid)
		assert.OK(t, read(t, c.text).Place(background, engine))
		want := life.Rect{X: c.x, Y: c.y, Width: 4, Height: 3}
		if got := census(t, engine); got.Population != 6 || got.Bounds != want {
			t.Errorf("%q on %q: %+v", c.text, c.grid, got)
		}
	}
}

func TestPlaceRefusesASmallGrid(t *testing.T) {
	var tooLarge *pattern.SizeError
	err := read(t, "4o$o$o!").Place(background, newEngine(t, "Life:T9,2"))
	if !errors.As(err, &tooLarge) || !strings.Contains(err.Error(), "4x3") || !strings.Contains(err.Error(), "9x2") {
		t.Errorf("got %v", err)
	}
}

func TestBandsShareAPattern(t *testing.T) {
	whole := soupEngine(t, "Life:T300,600", life.Universe{}.Bounds(), life.Soup{Density: 0.3})
	p := read(t, written(t, pattern.Snapshot, whole, pattern.HeaderOf(whole, pattern.Info{})))
	var sum life.Census
	for _, rows := range [][2]int64{{-300, 1}, {-299, 400}, {101, 199}} {
		band, err := cpuref.New(life.Config{Universe: p.Universe.Band(rows[0], rows[1])})
		assert.OK(t, err)
		assert.OK(t, p.PlacePart(background, band, p.Universe))
		sum = sum.Add(census(t, band))
	}
	if want := census(t, whole); sum != want {
		t.Errorf("got %+v, want %+v", sum, want)
	}
}

func TestPositionsAreGollys(t *testing.T) {
	const body = "\n7o$obo2bo2$b5o$o5bo!\n"
	for _, text := range []string{
		"x = 7, y = 5" + body, "#CXRLE Pos=-9,4\nx = 7, y = 5" + body,
		"x = 7, y = 5, rule = B3/S23:T20,21" + body, "x = 10, y = 8, rule = B3/S23:P21,20" + body,
		"x = 0, y = 0, rule = B3/S23:T20,21" + body, "x = 7, y = 5, rule = B3/S23:T5,4" + body,
		"x = 7, y = 5, rule = B3/S23:T0,9" + body, "x = 7, y = 5, rule = B3/S23:T0,4" + body,
		"#Life 1.05\n#P -3 4\n.*\n\n**\n#P 9 -9\n*\n", "#Life 1.06\n-3 4\n5 -6\n", "!c\n3k4h@!\n3.2O\n\nO\n",
	} {
		if got, want := runsOf(t, read(t, text)), runsOf(t, gollytest.Evolve(t, text, 0)); !slices.Equal(got, want) {
			t.Errorf("%q: %v, and in Golly %v", text, got, want)
		}
	}
}

func TestTrianglesPointTheSameWayOnAnyGrid(t *testing.T) {
	const rule = "R1,C2,S1-3,B2,NL"
	populationOn := func(p *pattern.Pattern, grid string) int64 {
		engine := newEngine(t, rule+grid)
		assert.OK(t, p.Place(t.Context(), engine))
		assert.OK(t, engine.Step(t.Context(), 2))
		return census(t, engine).Population
	}
	grids := []string{"", ":T32,32", ":T34,32", ":P31,33"}
	populations := map[int64]bool{}
	for _, position := range []string{"", "#CXRLE Pos=0,1\n", "#CXRLE Pos=100,100\n", "#CXRLE Pos=101,100\n"} {
		for _, own := range []string{"", ":T300,302"} {
			p := read(t, position+"x = 3, y = 2, rule = "+rule+own+"\n3o$o!")
			want := populationOn(p, own)
			populations[want] = true
			for _, grid := range grids {
				if got := populationOn(p, grid); got != want {
					t.Errorf("%q from %q to %q: %d cells, want %d", position, own, grid, got, want)
				}
			}
		}
	}
	if len(populations) != 2 {
		t.Errorf("the two ways up gave the populations %v", populations)
	}
	full := read(t, "#CXRLE Pos=0,1\nx = 4, y = 4, rule = "+rule+"\no3$3bo!")
	if full.Place(t.Context(), newEngine(t, rule+":P4,4")) == nil {
		t.Error("triangles with no room to move were turned over")
	}
}
