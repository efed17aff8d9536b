package bench

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"gpulife/internal/platform/printable"
)

// missing fills a cell that has no value.
const missing = "-"

// FormatRate gives a rate to three figures, as in "61.2 G".
func FormatRate(rate float64) string {
	unit := 0
	for ; rate >= 999.5 && unit < len("kMGTP"); unit++ {
		rate /= 1000
	}
	return strings.TrimSpace(fmt.Sprintf("%.3g %c", rate, " kMGTP"[unit]))
}

func formatRatio(ratio float64) string {
	switch {
	case ratio == 0:
		return missing
	case ratio < 10:
		return fmt.Sprintf("%.2gx", ratio)
	}
	return fmt.Sprintf("%.0fx", ratio)
}

func formatShare(share float64) string {
	if share == 0 {
		return missing
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

func formatSpread(row Row) string {
	if len(row.Seconds) < 2 || row.Spread == nil {
		return missing
	}
	return fmt.Sprintf("±%.0f%%", 100**row.Spread)
}

func formatFigure(row *Row) string {
	switch {
	case row == nil:
		return missing
	case row.failed():
		return "no figure"
	}
	return FormatRate(row.rate())
}

// table is rows of cells, the headings first. The cells are not yet escaped.
type table [][]string

type column struct {
	heading string
	shown   bool
	cell    func(pair) string
}

// either is the row that says what a pair measured.
func (p pair) either() Row { return *cmp.Or(p.ours, p.theirs) }

// ourCell is a cell that only this machine's row fills.
func ourCell(format func(Row) string) func(pair) string {
	return func(p pair) string {
		if p.ours == nil || p.ours.failed() {
			return missing
		}
		return format(*p.ours)
	}
}

func (r Report) busyHeading() string {
	if r.onSoftware() {
		return "driver busy"
	}
	return "GPU busy"
}

func (r Report) columns(soups bool) []column {
	subject, unit := "pattern", "generations/s"
	if soups {
		subject, unit = "size", "updates/s"
	}
	// An optional column is left out where it would be empty.
	optional := func(heading string, format func(Row) string) column {
		filled := slices.ContainsFunc(measured(r.Rows, soups), func(row Row) bool { return format(row) != missing })
		return column{heading, filled, ourCell(format)}
	}
	all := []column{
		{subject, true, func(p pair) string { return p.either().subject() }},
		{"edges", true, func(p pair) string { return p.either().Edges }},
		{"engine", true, func(p pair) string { return p.either().Engine }},
		{"generations", true, func(p pair) string {
			if p.either().failed() {
				return missing
			}
			return strconv.FormatInt(p.either().Generations, 10)
		}},
		{unit, true, func(p pair) string { return formatFigure(p.ours) }},
		{"spread", true, ourCell(formatSpread)},
		{"other", r.Compared != nil, func(p pair) string { return formatFigure(p.theirs) }},
		{"vs other", r.Compared != nil, func(p pair) string {
			if p.ours == nil || p.theirs == nil {
				return missing
			}
			return formatRatio(p.ours.over(*p.theirs))
		}},
		optional(r.busyHeading(), func(row Row) string { return formatShare(row.Busy) }),
		optional("vs plain", func(row Row) string { return formatRatio(row.VersusPlain) }),
		optional("vs Golly", func(row Row) string { return formatRatio(row.VersusGolly) }),
		optional("vs golly-hash", func(row Row) string { return formatRatio(row.VersusGollyHash) }),
		{"kernel", true, func(p pair) string { return cmp.Or(p.either().kernelLabel(), missing) }},
	}
	return slices.DeleteFunc(all, func(c column) bool { return !c.shown })
}

// table holds the soups or else the patterns, and is nil if there are none.
func (r Report) table(soups bool) table {
	pairs := slices.DeleteFunc(r.pairs(), func(p pair) bool { return p.either().isSoup() != soups })
	if len(pairs) == 0 {
		return nil
	}
	cells := make(table, 1+len(pairs))
	for _, column := range r.columns(soups) {
		cells[0] = append(cells[0], column.heading)
		for i, p := range pairs {
			cells[1+i] = append(cells[1+i], column.cell(p))
		}
	}
	return cells
}

// joined returns each line as escaped cells between separators.
func (t table) joined(separator string, escape func(string) string) (lines []string) {
	for _, cells := range t {
		var escaped []string
		for _, cell := range cells {
			escaped = append(escaped, escape(cell))
		}
		lines = append(lines, strings.Join(escaped, separator))
	}
	return lines
}

func (t table) text() string {
	if t == nil {
		return ""
	}
	var text strings.Builder
	// Writing to a strings.Builder cannot fail.
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(columns, strings.Join(t.joined("\t", printable.Line), "\n"))
	_ = columns.Flush()
	return "\n" + text.String()
}

// machine is a line for the GPU, if there is one, and a line for the processor.
func (r Report) machine(prefix string) string {
	text := prefix + "cpu: " + printable.Line(r.processor()) + "\n"
	if r.Device == "" {
		return text
	}
	return prefix + "gpu: " + printable.Line(r.Device) + "\n" + text
}

// Table is the report for a terminal.
func (r Report) Table() string {
	text := r.machine("")
	if other := r.Compared; other != nil {
		text += other.machine("other ")
		if other.Rule != r.Rule {
			text += "other rule: " + printable.Line(other.Rule) + ", so its soups are listed apart\n"
		}
	}
	text += r.table(true).text() + r.table(false).text()
	if cautions := r.Cautions(); cautions != nil {
		text += "\n" + strings.Join(cautions, "\n") + "\n"
	}
	return text
}

// GoFormat is the report as Go benchmarks, one line per repeat, for benchstat.
func (r Report) GoFormat() string {
	var text strings.Builder
	fmt.Fprintf(&text, "goos: %s\ngoarch: %s\n", runtime.GOOS, runtime.GOARCH)
	// benchstat compares only files with the same settings, so the model is left out.
	text.WriteString(Report{Device: r.Device, Processor: r.Processor}.machine(""))
	for _, row := range r.Rows {
		subject, unit, work := fmt.Sprint("size=", row.Size), "updates/s", float64(row.Size)*float64(row.Size)
		if !row.isSoup() {
			name := strings.Join(strings.Fields(printable.Line(row.Pattern)), "_")
			subject, unit, work = "pattern="+name, "generations/s", 1
		}
		for _, seconds := range row.Seconds {
			perGeneration := seconds / float64(row.Generations)
			fmt.Fprintf(&text, "BenchmarkStep/%s/edges=%s/engine=%s\t%d\t%.0f ns/op\t%.0f %s\n",
				subject, row.Edges, row.Engine, row.Generations, perGeneration*1e9, work/perGeneration, unit)
		}
	}
	return text.String()
}
