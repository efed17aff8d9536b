package bench

import "fmt"

// The bar chart's layout, in pixels.
const (
	barChartWidth, barLeft, barRight = 890, 300, 800
	barsTop, barSpacing              = 76, 24
)

// Chart is the report as an SVG bar chart. The scale is logarithmic, because
// the rates span several powers of ten.
func (r Report) Chart() string {
	var d drawing
	bottom := r.drawBars(&d, 0, "Cell updates per second", measured(r.Rows, true))
	bottom = r.drawBars(&d, bottom, "Generations per second", measured(r.Rows, false))
	return d.svg(barChartWidth, max(bottom, barsTop))
}

// drawBars returns where the panel ends.
func (r Report) drawBars(d *drawing, top float64, title string, rows []Row) float64 {
	if len(rows) == 0 {
		return top
	}
	d.text(16, top+28, titleText, title+" (logarithmic scale)")
	d.text(16, top+50, faintText, r.hardware())
	top += barsTop
	rates, bottom := rateAxis(rows, barLeft, barRight), top+barSpacing*float64(len(rows))
	for _, tick := range rates.ticks() {
		d.gridLine(rates.place(tick), top-6, rates.place(tick), bottom)
		d.text(rates.place(tick), bottom+18, faintText+centred, FormatRate(tick))
	}
	for i, row := range rows {
		y, end := top+barSpacing*float64(i), rates.place(row.rate())
		label := fmt.Sprintf("%s %s, %s", row.subject(), row.Edges, r.engineLabel(row.Engine))
		d.text(barLeft-10, y+13, flushEnd, label)
		fmt.Fprintf(&d.Builder, `<rect x="%d" y="%.0f" width="%.1f" height="17" fill="%s"/>`,
			barLeft, y, end-barLeft, colourOf(row.Engine))
		d.text(end+6, y+13, "", FormatRate(row.rate()))
	}
	return bottom + 36
}
