package bench

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// The line chart's layout, in pixels.
const (
	lineChartWidth, lineChartHeight = 1000, 540
	plotLeft, plotRight             = 76, 670
	plotTop, plotBottom             = 104, 470
	plotInset, legendSpacing        = 28, 24
)

// series is one engine's rates on one kind of edges, by rising size.
type series struct {
	label, colour string
	rows          []Row
}

func (s series) last() Row { return s.rows[len(s.rows)-1] }

func seriesOf(rows []Row, name func(engine string) (label, colour string)) (all []series) {
	for _, row := range measured(rows, true) {
		i := slices.IndexFunc(all, func(s series) bool {
			return s.last().Engine == row.Engine && s.last().Edges == row.Edges
		})
		if i < 0 {
			label, colour := name(row.Engine)
			i = len(all)
			all = append(all, series{label: label + ", " + row.Edges, colour: colour})
		}
		if !slices.ContainsFunc(all[i].rows, func(r Row) bool { return r.Size == row.Size }) {
			all[i].rows = append(all[i].rows, row)
		}
	}
	for _, s := range all {
		slices.SortFunc(s.rows, func(a, b Row) int { return cmp.Compare(a.Size, b.Size) })
	}
	return all
}

// series has this machine's rows, and the compared machine's own two engines.
func (r Report) series() []series {
	all := seriesOf(r.Rows, func(engine string) (string, string) { return r.engineLabel(engine), colourOf(engine) })
	if r.Compared == nil || r.Compared.Rule != r.Rule {
		return all
	}
	colours := map[string]string{GPU: "#e0642e", CPU: "#d9a514"}
	theirs := slices.DeleteFunc(slices.Clone(r.Compared.Rows), func(row Row) bool { return colours[row.Engine] == "" })
	return append(all, seriesOf(theirs, func(engine string) (string, string) {
		return "other " + r.Compared.engineLabel(engine), colours[engine]
	})...)
}

// SizeChart is an SVG picture of the soups' rates against their size.
func (r Report) SizeChart() string {
	var d drawing
	d.text(24, 38, titleText, "Cell updates per second, by the size of the grid")
	d.text(24, 60, faintText, r.hardware())
	if r.Compared != nil {
		d.text(24, 79, faintText, "other: "+r.Compared.hardware())
	}
	all := r.series()
	if len(all) == 0 {
		d.text(24, plotTop+20, "", "No soup has a figure.")
		return d.svg(lineChartWidth, plotTop+50)
	}
	sizes, rates := drawAxes(&d, all)
	// The first series matter most, so they go on top.
	for _, s := range slices.Backward(all) {
		s.draw(&d, sizes, rates)
	}
	drawLegend(&d, all)
	return d.svg(lineChartWidth, lineChartHeight)
}

func drawAxes(d *drawing, all []series) (sizes, rates axis) {
	var rows []Row
	var sides []float64
	for _, s := range all {
		for _, row := range s.rows {
			rows = append(rows, row)
			sides = append(sides, float64(row.Size))
		}
	}
	rates = rateAxis(rows, plotBottom, plotTop)
	for _, tick := range rates.ticks() {
		d.gridLine(plotLeft, rates.place(tick), plotRight, rates.place(tick))
		d.text(plotLeft-10, rates.place(tick)+4, faintText+flushEnd, FormatRate(tick))
	}
	slices.Sort(sides)
	sizes = axis{math.Log10(sides[0]), math.Log10(sides[len(sides)-1]), plotLeft + plotInset, plotRight - plotInset}
	free := 0.0
	for _, side := range sides {
		if x := sizes.place(side); x >= free {
			d.gridLine(x, plotBottom, x, plotBottom+6)
			d.text(x, plotBottom+22, faintText+centred, fmt.Sprintf("%.0f", side))
			free = x + 48
		}
	}
	d.text((plotLeft+plotRight)/2, plotBottom+48, faintText+centred, "cells per side (both scales are logarithmic)")
	return sizes, rates
}

// drawLine joins points and draws dots. On the plane the
// line is dashed and the dots are hollow.
func (s series) drawLine(d *drawing, points, dots [][2]float64) {
	dashes, fill := "none", s.colour
	if s.last().Edges == Infinite {
		dashes, fill = "5 5", paperColour
	}
	var list []string
	for _, p := range points {
		list = append(list, fmt.Sprintf("%.1f,%.1f", p[0], p[1]))
	}
	fmt.Fprintf(&d.Builder, `<g stroke="%s" stroke-width="2.2" stroke-linejoin="round">`, s.colour)
	fmt.Fprintf(&d.Builder, `<polyline points="%s" fill="none" stroke-dasharray="%s"/>`,
		strings.Join(list, " "), dashes)
	for _, p := range dots {
		fmt.Fprintf(&d.Builder, `<circle cx="%.1f" cy="%.1f" r="3.6" fill="%s"/>`, p[0], p[1], fill)
	}
	d.WriteString("</g>\n")
}

func (s series) draw(d *drawing, sizes, rates axis) {
	var points [][2]float64
	for _, row := range s.rows {
		points = append(points, [2]float64{sizes.place(float64(row.Size)), rates.place(row.rate())})
	}
	s.drawLine(d, points, points)
}

func (s series) best() float64 {
	return slices.MaxFunc(s.rows, func(a, b Row) int { return cmp.Compare(a.rate(), b.rate()) }).rate()
}

// drawLegend lists the series with their best rates, the fastest first.
func drawLegend(d *drawing, all []series) {
	const left, right = plotRight + 24, lineChartWidth - 24
	d.text(right, plotTop+4, faintText+flushEnd, "best")
	fastestFirst := func(a, b series) int { return cmp.Compare(b.best(), a.best()) }
	for i, s := range slices.SortedStableFunc(slices.Values(all), fastestFirst) {
		y := float64(plotTop + legendSpacing*(i+1))
		s.drawLine(d, [][2]float64{{left, y}, {left + 26, y}}, [][2]float64{{left + 13, y}})
		d.text(left+34, y+4, "", s.label)
		d.text(right, y+4, `font-weight="bold"`+flushEnd, FormatRate(s.best()))
	}
}
