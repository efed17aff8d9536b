package main

import "gpulife/internal/engine/circuit"

// summary is two vectors that stand for three cells in a line.
type summary [2]vector

// rule is one way to decide cells.
type rule struct {
	name string
	// parameters are a kernel's last, after four others.
	parameters []string
	summarise  func(f *function, before, cell, after vector) summary
	// decide steps cells that lie side by side. There is one more summary at each end.
	decide func(f *function, summaries []summary, cells []vector) []vector
}

var conway = rule{
	name: "Life",
	summarise: func(f *function, before, cell, after vector) summary {
		code := circuit.CodeColumn(f, before, cell, after)
		return summary{code.Odd, code.Mixed}
	},
	decide: func(f *function, summaries []summary, cells []vector) (next []vector) {
		code := func(i int) circuit.Column { return circuit.Column{Odd: summaries[i+1][0], Mixed: summaries[i+1][1]} }
		for i := 0; i < len(cells); i += 2 {
			pair := circuit.NewPair(f, code(i+1), code(i))
			next = append(next, pair.Next(code(i-1), cells[i]))
			if i+1 < len(cells) {
				next = append(next, pair.Next(code(i+2), cells[i+1]))
			}
		}
		return next
	},
}

// lifeLike takes a cpusimd.wideTotals, which is in R4.
var lifeLike = rule{
	name:       "LifeLike",
	parameters: []string{"rule *[10][2][2]uint64"},
	summarise: func(f *function, before, cell, after vector) summary {
		sum := f.add(before, after, cell)
		return summary{sum.Low, sum.High}
	},
	decide: func(f *function, summaries []summary, cells []vector) (next []vector) {
		for i, cell := range cells {
			a, b, c := summaries[i], summaries[i+1], summaries[i+2]
			ones, twos := f.add(a[0], b[0], c[0]), f.add(a[1], b[1], c[1])
			var loaded [10][]vector
			next = append(next, circuit.ByTotal(f, ones, twos, cell, func(total, alive int) vector {
				if loaded[total] == nil {
					loaded[total] = f.loadTwo(4, 32*total)
				}
				return loaded[total][alive]
			}))
		}
		return next
	},
}
