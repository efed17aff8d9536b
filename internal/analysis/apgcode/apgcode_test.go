package apgcode

import (
	"crypto/md5"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gpulife/cpuref"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

var square = Symmetries(life.Rule{})

func encodeStill(cells ...sparse.Point) string {
	return Encode(slices.Values([][]sparse.Point{cells}), false, square)
}

func TestGapsAndLimits(t *testing.T) {
	// A bar at each end, so that lying down is the shortest way to spell them.
	for gap, want := range map[int64]string{
		1: "0", 2: "w", 3: "x", 4: "y0", 39: "yz", 40: "yz0", 42: "yzx", 43: "yzy0", 78: "yzyz",
	} {
		var cells []sparse.Point
		for y := range int64(5) {
			cells = append(cells, sparse.Pt(0, y), sparse.Pt(gap+1, y))
		}
		if got := encodeStill(cells...); got != "xs10_v"+want+"v" {
			t.Errorf("a gap of %d gives %s", gap, got)
		}
	}
	if got := encodeStill(sparse.Pt(0, 0), sparse.Pt(47, 97)); !strings.HasPrefix(got, "xs2_") {
		t.Errorf("the largest area gives %s", got)
	}
	tooLarge := []sparse.Point{{}, {X: 48, Y: 97}}
	for want, got := range map[string]string{
		"ov_s2": encodeStill(tooLarge...),
		"ov_p2": Encode(slices.Values([][]sparse.Point{tooLarge, tooLarge}), false, square),
		"ov_q1": Encode(slices.Values([][]sparse.Point{tooLarge}), true, square),
		"xp2_1": Encode(slices.Values([][]sparse.Point{tooLarge, {{X: 9, Y: 9}}}), false, square),
		"xs0_0": encodeStill(),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnyCellsDecodeToTheSameCodeInAnyOrientation(t *testing.T) {
	point := rapid.Custom(func(r *rapid.T) sparse.Point {
		return sparse.Pt(rapid.Int64Range(-50, 50).Draw(r, "x"), rapid.Int64Range(-20, 20).Draw(r, "y"))
	})
	rapid.Check(t, func(r *rapid.T) {
		cells := rapid.SliceOfNDistinct(point, 1, 60, rapid.ID).Draw(r, "cells")
		code := encodeStill(cells...)
		for i, c := range cells {
			cells[i] = sparse.Pt(-c.Y, c.X)
		}
		turned, decoded := encodeStill(cells...), encodeStill(sparse.AppendLive(nil, assert.Must(Decode(code))(t))...)
		if turned != code || decoded != code {
			r.Fatalf("%s is %s when turned, and %s when decoded", code, turned, decoded)
		}
	})
}

func TestBadCodesAreRefused(t *testing.T) {
	for code, want := range map[string]string{
		"": "not an apgcode", "block": "not an apgcode", "xp0_7": "not an apgcode", "xs4_33\n3o!": "not an apgcode",
		"xs4_": "cells after", "xs4_3!": "a digit or a small letter", "xp2_7y": "after 'y'", "xs5_33": "4 cells",
		"ov_s99": "does not spell", "yl1_1_1_0": "does not spell",
		"xp2_" + strings.Repeat("v", 1<<20): "65536",
	} {
		if _, err := Decode(code); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %.200v, want %q", code, err, want)
		}
	}
}

func TestEveryNameHasTheCanonicalCodeOfARealObject(t *testing.T) {
	area, seen := life.Rect{X: -16, Y: -16, Width: 64, Height: 64}, map[string]bool{}
	for code, name := range names {
		engine := assert.Must(cpuref.New(life.Config{}))(t)
		assert.OK(t, assert.Must(pattern.Open(code))(t).Place(t.Context(), engine))
		period := 1
		if code[1] != 's' {
			period = assert.Must(strconv.Atoi(regexp.MustCompile(`\d+`).FindString(code)))(t)
		}
		var phases [][]sparse.Point
		for range period + 1 {
			phases = append(phases, sparse.AppendLive(nil, assert.Must(engine.Read(t.Context(), area))(t)))
			assert.OK(t, engine.Step(t.Context(), 1))
		}
		first, last := phases[0], phases[period]
		moved := last[0].Minus(first[0])
		recurs := slices.EqualFunc(first, last, func(a, b sparse.Point) bool { return a.Plus(moved) == b })
		got := Encode(slices.Values(phases[:period]), moved != sparse.Point{}, square)
		if got != code || !recurs || seen[name] {
			t.Errorf("%s, %s: got %s; recurs: %v; repeated: %v", name, code, got, recurs, seen[name])
		}
		seen[name] = true
	}
}

func TestNamesAreOnlyForLife(t *testing.T) {
	for ruleText, want := range map[string]string{"B3/S23": "block", "23/3": "block", "B36/S23": ""} {
		rule, _, err := life.ParseRule(ruleText)
		assert.OK(t, err)
		if got := Name(rule, "xs4_33"); got != want {
			t.Errorf("%s: got %q, want %q", ruleText, got, want)
		}
	}
}

func TestLinearGrowth(t *testing.T) {
	series := func(population func(i int64) int64) (all []int64) {
		for i := range int64(60) {
			all = append(all, population(i))
		}
		return all
	}
	// The differences are 3, 3 and -1.
	code, period := LinearGrowth(series(func(i int64) int64 { return i/3*5 + i%3*3 }))
	if want := fmt.Sprintf("yl3_1_5_%x", md5.Sum([]byte("19#53"))); code != want || period != 3 {
		t.Errorf("got %s and period %d, want %s", code, period, want)
	}
	// Even and odd generations grow at different rates, so the differences are 2 and 4.
	code, _ = LinearGrowth(series(func(i int64) int64 { return i * (1 + i%2) }))
	if want := fmt.Sprintf("yl2_2_6_%x", md5.Sum([]byte("20#72"))); code != want {
		t.Errorf("got %s, want %s", code, want)
	}
	for name, populations := range map[string][]int64{
		"empty":     nil,
		"periodic":  series(func(i int64) int64 { return i % 7 }),
		"shrinking": series(func(i int64) int64 { return 99 - i }),
		"quadratic": series(func(i int64) int64 { return i * i }),
	} {
		if code, period := LinearGrowth(populations); code != "" || period != 0 {
			t.Errorf("%s: got %s and period %d", name, code, period)
		}
	}
}
