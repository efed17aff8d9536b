package panel

import (
	"slices"
	"testing"

	"gpulife/internal/gui/population"
)

func TestAFastOscillationIsPlottedAsAnEvenBand(t *testing.T) {
	var p Panel
	var ranges []population.Range
	for generation := range int64(3001) {
		ranges = append(ranges, population.At(generation, 40+generation%30))
	}
	p.Record(ranges)
	for _, width := range []int{50, 100, 230} {
		for x, column := range p.plot.columns(width) {
			if column != (extent{40, 69}) && x > 1 && x < width-2 {
				t.Fatalf("column %d of %d spans %v", x, width, column)
			}
		}
	}
}

func TestGoingBackForgetsLaterPopulations(t *testing.T) {
	var p Panel
	p.Record([]population.Range{population.At(0, 5), {First: 1, Last: 900, Least: 5, Most: 9}})
	p.Record([]population.Range{population.At(901, 7)})
	p.Record([]population.Range{population.At(500, 6)})
	want := []population.Range{population.At(0, 5), {First: 1, Last: 499, Least: 5, Most: 9}, population.At(500, 6)}
	if !slices.Equal(p.plot.ranges, want) {
		t.Errorf("got %v, want %v", p.plot.ranges, want)
	}
}

func TestNothingIsPlottedAcrossALongStretchThatWasNotCounted(t *testing.T) {
	for _, between := range [][]population.Range{nil, {{First: 2, Last: 999_999, Least: 5, Most: 9000}}} {
		var p Panel
		p.Record([]population.Range{population.At(0, 5), population.At(1, 6)})
		p.Record(append(between, population.At(1_000_000, 9000)))
		want := slices.Repeat([]extent{emptyExtent}, 100)
		want[0], want[99] = extent{5, 6}, extent{9000, 9000}
		if got := p.plot.columns(100); !slices.Equal(got, want) {
			t.Errorf("with %v between: got %v", between, got)
		}
	}
}

func TestTheCountsOfARunAreJoined(t *testing.T) {
	var p Panel
	for i := range int64(20) {
		p.Record([]population.Range{population.At(1000*i, i)})
	}
	if columns := p.plot.columns(100); slices.Contains(columns, emptyExtent) {
		t.Errorf("got %v", columns)
	}
}
