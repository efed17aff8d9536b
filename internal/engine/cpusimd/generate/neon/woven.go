package main

import (
	"fmt"
	"slices"
	"strings"

	"gpulife/internal/engine/cpusimd/generate/layout"
)

// A vector is two rows of a column. Sheets are woven: see cpusimd.wovenPlace.
const vectorRows = 2

func woven(r rule) *function {
	const target, source, rows, prefetch, firstColumn = 0, 1, 2, 3, 5
	f := newFunction(strings.ToLower(r.name[:1])+r.name[1:],
		slices.Concat([]string{"target *uint64", "source *uint64", "rows int", "prefetch *uint64"}, r.parameters)...)
	// Each column has a pointer to the row above, so one load gets the rows above and below.
	f.do(fmt.Sprintf("SUB $8, R%d, R%d", source, firstColumn))
	for i := firstColumn + 1; i < firstColumn+layout.SheetColumns; i++ {
		f.do(fmt.Sprintf("ADD $%d, R%d, R%d", layout.ColumnBytes, i-1, i))
	}

	f.loop()
	f.do(fmt.Sprintf("PRFM (R%d), PLDL2KEEP", prefetch))
	var ring []summary
	var cells []vector
	for column := range layout.SheetColumns {
		cells = append(cells, f.load(firstColumn+column, 8))
		ends := f.several(2, fmt.Sprintf("FLDPQ.P 16(R%d), (F<0>, F<1>)", firstColumn+column))
		ring = append(ring, r.summarise(f, ends[0], cells[column], ends[1]))
	}
	rotated := func(s summary, by int) []summary { return []summary{{f.rotate(s[0], by), f.rotate(s[1], by)}} }
	ring = slices.Concat(rotated(ring[len(ring)-1], len(ring)), ring, rotated(ring[0], -len(ring)))
	for column, next := range r.decide(f, ring, cells) {
		f.store(next, target, column*layout.ColumnBytes)
	}
	f.do(fmt.Sprintf("ADD $16, R%d", target))
	f.do(fmt.Sprintf("ADD $16, R%d", prefetch))
	f.repeat(rows, vectorRows)
	return f
}

// weaving writes a function that weaves or unweaves rows of a sheet in place, as for AVX2.
func weaving(name string, weave bool) *function {
	const cells, rows = 0, 1
	f := newFunction(name, "cells *uint64", "rows int")
	var masks, columns [layout.SheetColumns]vector
	for i := range masks {
		masks[i] = f.constant(layout.EveryFifth<<i, layout.EveryFifth<<i)
	}

	f.loop()
	for i := range columns {
		columns[i] = f.load(cells, i*layout.ColumnBytes)
		if !weave {
			columns[i] = f.rotate(columns[i], i)
		}
	}
	for to := range columns {
		result := columns[0]
		for from := 1; from < len(columns); from++ {
			result = f.Choose(masks[(from+to)%len(masks)], result, columns[from])
		}
		if weave {
			result = f.rotate(result, -to)
		}
		f.store(result, cells, to*layout.ColumnBytes)
	}
	f.do(fmt.Sprintf("ADD $16, R%d", cells))
	f.repeat(rows, vectorRows)
	return f
}
