package panel

import (
	"image"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"gpulife/internal/gui/population"
	"gpulife/internal/gui/widget"
)

const (
	// plotRecords is how many calls of Record the plot shows: about ten seconds of a run.
	plotRecords = 100
	// axisHeight is that of an axis value, in units.
	axisHeight = 14
	// Past densestCurve generations per pixel, an oscillation would beat against the pixels.
	// Each column then takes in bandMargin more on each side, which gives an even band.
	densestCurve, bandMargin = 4, 24
	// Generations that were not counted are left blank if they take more than this share of the axis.
	widestGuess = 1.0 / 12
)

// plot is the population over the latest generations.
type plot struct {
	ranges []population.Range
	// starts has the first generation of each record.
	starts []int64
	// The masks are nil until painted.
	area, band, line *image.Alpha
}

// extent is the least and the most of some values.
type extent struct{ least, most float64 }

var emptyExtent = extent{math.Inf(1), math.Inf(-1)}

func (e extent) with(other extent) extent {
	return extent{min(e.least, other.least), max(e.most, other.most)}
}

// Record adds populations to the plot. Each makes it forget those of later generations.
func (p *Panel) Record(added []population.Range) {
	if len(added) == 0 {
		return
	}
	ranges, starts := p.plot.ranges, p.plot.starts
	from := added[0].First
	for _, next := range added {
		for len(ranges) > 0 && ranges[len(ranges)-1].First >= next.First {
			ranges = ranges[:len(ranges)-1]
		}
		if last := len(ranges) - 1; last >= 0 {
			ranges[last].Last = min(ranges[last].Last, next.First-1)
		}
		ranges = append(ranges, next)
		from = min(from, next.First)
	}
	starts = append(slices.DeleteFunc(starts, func(start int64) bool { return start >= from }), from)
	starts = starts[max(0, len(starts)-plotRecords):]
	kept := slices.IndexFunc(ranges, func(r population.Range) bool { return r.First >= starts[0] })
	p.plot = plot{ranges: ranges[kept:], starts: starts}
}

// ClearPlot empties the plot.
func (p *Panel) ClearPlot() { p.plot = plot{} }

// generations returns the ends of the horizontal axis.
func (p *plot) generations() (first, last int64) {
	return p.ranges[0].First, p.ranges[len(p.ranges)-1].Last
}

// populations returns the ends of the vertical axis. They are the populations' own,
// but never so close that a change of a few cells in many looks large.
func (p *plot) populations() (bottom, top int64) {
	bottom = math.MaxInt64
	for _, r := range p.ranges {
		bottom, top = min(bottom, r.Least), max(top, r.Most)
	}
	top = max(top, 1)
	return min(bottom, top-max(top/20, 1)), top
}

func (p *Panel) showPlot(r widget.Rect) {
	c, plot := p.ui, &p.plot
	if len(plot.ranges) < 2 || c.Pixels(r).Dy() < 4 {
		c.Fill(r.Bottom(1), 0, c.Theme.Border)
		return
	}
	r = p.plotAxes(r)
	if size := c.Pixels(r).Size(); plot.area == nil || plot.area.Rect.Size() != size {
		plot.paint(size, float64(c.Px(3))/4)
	}
	c.Mask(r, plot.area, widget.Fade(c.Theme.Accent[0], 0.22))
	c.Mask(r, plot.band, widget.Fade(c.Theme.Accent[0], 0.5))
	c.Mask(r, plot.line, c.Theme.Accent[0])
	const label = "not counted"
	for _, blank := range plot.gaps() {
		left, right := plot.place(blank.First, r.W), plot.place(blank.Last, r.W)
		room := widget.Rect{X: r.X + int(left), Y: r.Y, W: int(right - left), H: r.H}
		if room.W >= c.Width(widget.Small, label)+2*gap {
			c.Label(room, label, widget.Small, c.Theme.Muted, widget.Middle)
		}
	}
}

// plotAxes writes the values that there is room for, and returns what is left for the curve.
func (p *Panel) plotAxes(r widget.Rect) widget.Rect {
	c := p.ui
	if r.H < 2*axisHeight {
		return r
	}
	var below widget.Rect
	if r.H >= 3*axisHeight {
		below = r.Bottom(axisHeight)
	}
	bottom, top := p.plot.populations()
	least, most := axisNumber(bottom), axisNumber(top)
	// In steps, so that the curve does not shift with every digit.
	width := (max(c.Width(widget.Small, least), c.Width(widget.Small, most))/gap + 1) * gap
	beside := r.Left(width)
	r.Left(4)
	c.Label(beside.Top(axisHeight), most, widget.Small, c.Theme.Muted, widget.End)
	c.Label(beside.Bottom(axisHeight), least, widget.Small, c.Theme.Muted, widget.End)
	c.Fill(widget.Rect{X: r.X, Y: r.Y, W: r.W, H: 1}, 0, c.Theme.Border)
	c.Fill(widget.Rect{X: r.X, Y: r.Y + r.H - 1, W: r.W, H: 1}, 0, c.Theme.Border)
	if below.H > 0 {
		below.Left(r.X - below.X)
		below.Y += 2
		first, last := p.plot.generations()
		ends := below.Columns(2, gap)
		c.Label(ends[0], p.fittedNumber(first, widget.Small, ends[0].W), widget.Small, c.Theme.Muted, widget.Start)
		c.Label(ends[1], p.fittedNumber(last, widget.Small, ends[1].W), widget.Small, c.Theme.Muted, widget.End)
	}
	return r
}

// axisNumber has enough figures to tell the ends of an axis apart.
func axisNumber(value int64) string {
	if value < 1e6 {
		return humanize.Comma(value)
	}
	return humanize.SIWithDigits(float64(value), 2, "")
}

// place returns how far along an axis of some width a generation lies.
func (p *plot) place(generation int64, width int) float64 {
	first, last := p.generations()
	return float64(width) * float64(generation-first) / float64(last-first)
}

// tooLongToGuess reports whether a line from one generation to another could mislead.
func (p *plot) tooLongToGuess(from, to int64) bool {
	return to-from > 1 && p.place(to, 1)-p.place(from, 1) > widestGuess
}

// shown leaves out the ranges in which a few counts stand for too many.
func (p *plot) shown() []population.Range {
	guessed := func(r population.Range) bool { return p.tooLongToGuess(r.First, r.Last) }
	return slices.DeleteFunc(slices.Clone(p.ranges), guessed)
}

// gaps returns the generations between which nothing is drawn.
func (p *plot) gaps() (gaps []population.Range) {
	shown := p.shown()
	for i := 1; i < len(shown); i++ {
		if from, to := shown[i-1].Last, shown[i].First; p.tooLongToGuess(from, to) {
			gaps = append(gaps, population.Range{First: from, Last: to})
		}
	}
	return gaps
}

// columns returns the populations that each column of pixels covers, so that no peak
// falls between two of them. Straight lines join one range to the next, but cross no gap.
func (p *plot) columns(width int) []extent {
	columns := slices.Repeat([]extent{emptyExtent}, width)
	first, last := p.generations()
	place := func(generation int64) float64 { return p.place(generation, width) }
	join := func(left, right float64, from, to extent) {
		at := func(x float64) extent {
			part := (max(left, min(x, right)) - left) / max(right-left, 1e-12)
			return extent{from.least + part*(to.least-from.least), from.most + part*(to.most-from.most)}
		}
		for x := min(int(left), width-1); x <= min(int(right), width-1); x++ {
			columns[x] = columns[x].with(at(float64(x))).with(at(float64(x + 1)))
		}
	}
	var before extent
	shown := p.shown()
	for i, r := range shown {
		now := extent{float64(r.Least), float64(r.Most)}
		if i > 0 && !p.tooLongToGuess(shown[i-1].Last, r.First) {
			join(place(shown[i-1].Last), place(r.First), before, now)
		}
		join(place(r.First), place(r.Last), now, now)
		before = now
	}
	if p.banded(width) {
		return widen(columns, int(math.Round(place(first+min(bandMargin, last-first)))))
	}
	return columns
}

func (p *plot) banded(width int) bool {
	first, last := p.generations()
	return last-first > int64(densestCurve*width)
}

// widen gives each column the extent of those within a margin of it.
func widen(columns []extent, margin int) []extent {
	wide := slices.Clone(columns)
	for x := range wide {
		if wide[x] == emptyExtent {
			continue
		}
		for _, near := range columns[max(x-margin, 0):min(x+margin+1, len(columns))] {
			wide[x] = wide[x].with(near)
		}
	}
	return wide
}

// paint draws a line along the least and the most of each column, and fills between them.
func (p *plot) paint(size image.Point, halfWidth float64) {
	bottom, top := p.populations()
	height := float64(size.Y)
	row := func(population float64) float64 {
		return halfWidth + (height-2*halfWidth)*(float64(top)-population)/float64(top-bottom)
	}
	bounds := image.Rectangle{Max: size}
	p.area, p.band, p.line = image.NewAlpha(bounds), image.NewAlpha(bounds), image.NewAlpha(bounds)
	between := p.line
	if p.banded(size.X) {
		between = p.band
	}
	columns := p.columns(size.X)
	for x, column := range columns {
		if column == emptyExtent {
			continue
		}
		upper, lower := row(column.most), row(column.least)
		shade(p.area, x, lower, height)
		shade(between, x, upper, lower)
		shade(p.line, x, upper-halfWidth, upper+halfWidth)
		shade(p.line, x, lower-halfWidth, lower+halfWidth)
		afterGap := x > 0 && columns[x-1] == emptyExtent
		beforeGap := x+1 < size.X && columns[x+1] == emptyExtent
		if afterGap || beforeGap {
			dot(p.line, float64(x)+0.5, (upper+lower)/2, 3*halfWidth)
		}
	}
	for i, coverage := range p.area.Pix {
		p.area.Pix[i] = uint8(int(coverage) * (size.Y - i/size.X) / size.Y)
	}
}

// dot covers a disc, moved in from the edges of the mask.
func dot(mask *image.Alpha, x, y, radius float64) {
	x = max(radius, min(x, float64(mask.Rect.Dx())-radius))
	y = max(radius, min(y, float64(mask.Rect.Dy())-radius))
	for column := max(int(x-radius), 0); column < min(int(x+radius)+1, mask.Rect.Dx()); column++ {
		across := float64(column) + 0.5 - x
		half := math.Sqrt(max(radius*radius-across*across, 0))
		shade(mask, column, y-half, y+half)
	}
}

// shade covers a column of a mask from one height to another.
func shade(mask *image.Alpha, x int, from, to float64) {
	for y := max(int(from), 0); y < mask.Rect.Dy() && float64(y) < to; y++ {
		pixel := &mask.Pix[mask.PixOffset(x, y)]
		*pixel = max(*pixel, uint8(0xff*(min(to, float64(y+1))-max(from, float64(y)))))
	}
}
