package main

import (
	"fmt"
	"slices"
)

// squareRows is 32x32 cells, as an upper and a lower half. Lane n of a half's
// vector j has its row 4n + j, so only between the last vector and the first must lanes move.
type squareRows [2][]vector

// generation leaves the square's rim wrong.
func (f *function) generation(r rule, rows squareRows) squareRows {
	summarise := func(row vector) summary {
		return r.summarise(f, f.binary("VADD", words, row, row), row, f.shift(words, row, -1))
	}
	// from gives four lanes of two summaries, from the given one on.
	from := func(lane int, upper, lower summary) summary {
		return summary{f.extract(upper[0], lower[0], 4*lane), f.extract(upper[1], lower[1], 4*lane)}
	}
	step := func(cells []vector, first summary, lastAbove *summary, firstBelow summary) ([]vector, summary) {
		own := []summary{first, summarise(cells[1]), summarise(cells[2]), summarise(cells[3])}
		if lastAbove == nil {
			lastAbove = &own[3]
		}
		above, below := from(3, *lastAbove, own[3]), from(1, first, firstBelow)
		return r.decide(f, slices.Concat([]summary{above}, own, []summary{below}), cells), own[3]
	}
	upperFirst, lowerFirst := summarise(rows[0][0]), summarise(rows[1][0])
	upper, upperLast := step(rows[0], upperFirst, nil, lowerFirst)
	lower, _ := step(rows[1], lowerFirst, &upperLast, lowerFirst)
	return squareRows{upper, lower}
}

// square writes the function that steps B3/S23 in four squares of 16x16 cells,
// and gives the 16x16 in their middle.
func square() *function {
	const centre, northWest, generations = 0, 1, 5
	f := newFunction("squareLife",
		"centre *[16]uint16", "nw *[16]uint16", "ne *[16]uint16", "sw *[16]uint16", "se *[16]uint16", "generations int")
	quarter := func(base int) []vector {
		return f.several(4, fmt.Sprintf("VLD4 (R%d), [V<0>.H4, V<1>.H4, V<2>.H4, V<3>.H4]", base))
	}
	var rows squareRows
	for half := range rows {
		west, east := quarter(northWest+2*half), quarter(northWest+2*half+1)
		for i := range west {
			rows[half] = append(rows[half], f.binary("VZIP1", halves, west[i], east[i]))
		}
	}

	f.loop()
	next := f.generation(conway, rows)
	for half := range rows {
		for i, row := range rows[half] {
			f.assign(row, next[half][i])
		}
	}
	f.repeat(generations, 1)

	var middle []vector
	for i := range rows[0] {
		cells := f.shift(words, f.extract(rows[0][i], rows[1][i], 8), -8)
		middle = append(middle, f.binary("VUZP1", halves, cells, cells))
	}
	f.do(fmt.Sprintf("VST4 [V{0}.H4, V{1}.H4, V{2}.H4, V{3}.H4], (R%d)", centre), f.consecutive(middle...)...)
	return f
}
