package bench

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"math"
	"runtime"
	"strings"
	"text/tabwriter"
)

// The opponents that other rows are compared with.
const (
	Plain = "plain"
	Golly = "golly"
)

// Row is one engine on one task.
type Row struct {
	Engine, Kernel string
	// Timing has no seconds if there is an error.
	Timing
	Err error
}

// Edges names the row's universe as the command line does.
func (r Row) Edges() string {
	if r.Task.Unbounded {
		return "infinite"
	}
	return "torus"
}

// Report is the rows of one benchmark run.
type Report struct {
	Device, Processor string
	Rows              []Row
}

// Versus returns how many times faster a row is than an opponent on the same
// grid, or zero if the two cannot be compared.
func (r Report) Versus(row Row, opponent string) float64 {
	for _, other := range r.Rows {
		sameGrid := other.Task.Side == row.Task.Side && other.Task.Unbounded == row.Task.Unbounded
		if other.Engine == opponent && sameGrid && other.Err == nil && row.Err == nil {
			return row.Rate() / other.Rate()
		}
	}
	return 0
}

// Err says why each row that has no figure has none.
func (r Report) Err() error {
	var all []error
	for _, row := range r.Rows {
		if row.Err != nil {
			name := strings.TrimSpace(row.Engine + " " + row.Kernel)
			all = append(all, fmt.Errorf("no figure for %s at %dx%[2]d, %s: %w", name, row.Task.Side, row.Edges(), row.Err))
		}
	}
	return errors.Join(all...)
}

// FormatRate gives cell updates a second to three figures, as in "61.2 G".
func FormatRate(rate float64) string {
	unit := 0
	for ; rate >= 999.5 && unit < len("kMGTP"); unit++ {
		rate /= 1000
	}
	return strings.TrimSpace(fmt.Sprintf("%.3g %c", rate, " kMGTP"[unit]))
}

func formatSpread(timing Timing) string {
	if len(timing.Seconds) < 2 {
		return "-"
	}
	return fmt.Sprintf("±%.0f%%", 100*timing.Spread())
}

func formatRatio(ratio float64) string {
	switch {
	case ratio == 0:
		return "-"
	case ratio < 10:
		return fmt.Sprintf("%.2gx", ratio)
	}
	return fmt.Sprintf("%.0fx", ratio)
}

func (r Report) machine() string {
	if r.Device == "" {
		return "cpu: " + r.Processor + "\n"
	}
	return "gpu: " + r.Device + "\ncpu: " + r.Processor + "\n"
}

// Table is the report for people.
func (r Report) Table() string {
	var text strings.Builder
	text.WriteString(r.machine() + "\n")
	lines := []string{"size\tedges\tengine\tgenerations\tupdates/s\tspread\tvs plain\tvs Golly\tkernel"}
	for _, row := range r.Rows {
		name := fmt.Sprintf("%dx%[1]d\t%s\t%s", row.Task.Side, row.Edges(), row.Engine)
		if row.Err != nil {
			lines = append(lines, name+"\t-\tno figure\t-\t-\t-\t"+row.Kernel)
			continue
		}
		lines = append(lines, fmt.Sprintf("%s\t%d\t%s\t%s\t%s\t%s\t%s", name, row.Task.Generations, FormatRate(row.Rate()),
			formatSpread(row.Timing), formatRatio(r.Versus(row, Plain)), formatRatio(r.Versus(row, Golly)), cmp.Or(row.Kernel, "default")))
	}
	// Writing to a strings.Builder cannot fail.
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(columns, strings.Join(lines, "\n"))
	_ = columns.Flush()
	return text.String()
}

// GoFormat is the report as Go benchmarks, a line a repeat, for benchstat.
func (r Report) GoFormat() string {
	var text strings.Builder
	fmt.Fprintf(&text, "goos: %s\ngoarch: %s\n%s", runtime.GOOS, runtime.GOARCH, r.machine())
	for _, row := range r.Rows {
		name := fmt.Sprintf("BenchmarkStep/size=%d/edges=%s/engine=%s", row.Task.Side, row.Edges(), row.Engine)
		for _, seconds := range row.Seconds {
			fmt.Fprintf(&text, "%s\t%d\t%.0f ns/op\t%.0f updates/s\n", name, row.Task.Generations, seconds*1e9/float64(row.Task.Generations), row.Updates()/seconds)
		}
	}
	return text.String()
}

// The chart's layout, in pixels.
const (
	chartWidth, barLeft, barSpace = 860, 270, 500
	chartTop, rowHeight           = 76, 24
)

// Chart is the report as an SVG bar chart. The scale is logarithmic, because
// the rates span several powers of ten.
func (r Report) Chart() string {
	var rows []Row
	low, high := math.Inf(1), math.Inf(-1)
	for _, row := range r.Rows {
		if row.Err == nil {
			rows = append(rows, row)
			low, high = min(low, math.Ceil(math.Log10(row.Rate()))-1), max(high, math.Ceil(math.Log10(row.Rate())))
		}
	}
	place := func(power float64) float64 { return barLeft + barSpace*(power-low)/(high-low) }
	bottom := chartTop + rowHeight*len(rows)
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13" fill="#1c2430">
<rect width="100%%" height="100%%" fill="#fbfbfd"/>
<text x="16" y="28" font-size="17" font-weight="bold">Cell updates a second (logarithmic scale)</text>
<text x="16" y="50" fill="#5b6573">%s</text>
`, chartWidth, bottom+36, html.EscapeString(strings.ReplaceAll(strings.TrimSpace(r.machine()), "\n", "; ")))
	for power := low; power <= high; power++ {
		fmt.Fprintf(&svg, `<path d="M%.1f %dV%d" stroke="#d9dde6"/><text x="%.1[1]f" y="%[4]d" text-anchor="middle" fill="#5b6573">%s</text>`+"\n",
			place(power), chartTop-6, bottom, bottom+18, FormatRate(math.Pow(10, power)))
	}
	for i, row := range rows {
		y, end := chartTop+rowHeight*i, place(math.Log10(row.Rate()))
		colour := map[string]string{"gpu": "#5560d8", "cpu": "#2fb4d6"}[row.Engine]
		if colour == "" {
			colour = "#a3acba"
		}
		fmt.Fprintf(&svg, `<text x="%d" y="%d" text-anchor="end">%dx%[3]d %s, %s</text>`, barLeft-10, y+13, row.Task.Side, row.Edges(), row.Engine)
		fmt.Fprintf(&svg, `<rect x="%d" y="%d" width="%.1f" height="17" fill="%s"/>`, barLeft, y, end-barLeft, colour)
		fmt.Fprintf(&svg, `<text x="%.1f" y="%d">%s</text>`+"\n", end+6, y+13, FormatRate(row.Rate()))
	}
	return svg.String() + "</svg>\n"
}
