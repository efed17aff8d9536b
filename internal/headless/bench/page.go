package bench

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"gpulife/internal/platform/printable"
)

var markdownSyntax = regexp.MustCompile("[\\\\`*_\\[\\]<>|&~#!$@]")

func escapeMarkdown(text string) string {
	return markdownSyntax.ReplaceAllString(printable.Line(text), `\$0`)
}

func (t table) markdown() string {
	lines := t.joined(" | ", escapeMarkdown)
	lines = slices.Insert(lines, 1, strings.Repeat("--- | ", len(t[0])-1)+"---")
	return "| " + strings.Join(lines, " |\n| ") + " |"
}

// PageStart is how every report begins.
const PageStart = "# gpulife on "

// Page is the report in Markdown, ready to post. It links to the chart and the
// JSON by the given file names.
func (r Report) Page(chartName, jsonName string) string {
	title := r.deviceName()
	if title == "" || r.onSoftware() {
		title = r.ProcessorModel
	}
	blocks := append([]string{PageStart + escapeMarkdown(title), r.headline()}, r.Cautions()...)
	blocks = append(blocks, r.facts().markdown(), "## Verification", r.verification())
	if soups := r.table(true); soups != nil {
		blocks = append(blocks, "## Soups", "![Cell updates per second against size]("+url.PathEscape(chartName)+")",
			soups.markdown(),
			"Squares of 50% soup under "+escapeMarkdown(r.Rule)+", with no settled cell skipped. "+
				"G and T are 10^9 and 10^12.")
	}
	if patterns := r.table(false); patterns != nil {
		blocks = append(blocks, "## Patterns", patterns.markdown(),
			"Settled regions sleep, as they do in `gpulife run`.")
	}
	if tuning := (Report{Rows: r.Tuning}).table(true); tuning != nil {
		blocks = append(blocks, "## Tuning", "<details><summary>Every kernel that was tried, the best first</summary>",
			tuning.markdown(), "</details>")
	}
	if failures := r.failures(); len(failures) > 0 {
		blocks = append(blocks, "## Failures")
		for _, failure := range failures {
			blocks = append(blocks, "- "+escapeMarkdown(failure))
		}
	}
	blocks = append(blocks, "## Method", fmt.Sprintf(method, url.PathEscape(jsonName)))
	return strings.Join(blocks, "\n\n") + "\n"
}

const method = `Each rate is the median of its repeats, without warm-up or compilation.
The spread is half their range. Every timed run ended with the right checksum.
The engine "plain" is the usual compute shader, with one cell per texel, and "golly" is Golly's own algorithm,
on one core. Rates are compared with QuickLife only on the plane, which it is made for.

` + "`gpulife bench --report FILE.md` writes this page. To set your machine beside this one,\n" +
	"give [its figures](%s) to `gpulife bench --compare`."

// fastest is an engine's best row on a soup, or nil.
func (r Report) fastest(engine string) (best *Row) {
	for _, row := range measured(r.Rows, true) {
		if row.Engine == engine && (best == nil || row.rate() > best.rate()) {
			best = &row
		}
	}
	return best
}

func (r Report) headline() string {
	if slices.ContainsFunc(r.Verification, func(c Check) bool { return !c.OK }) {
		return "**Verification failed.** An engine that failed was not measured."
	}
	best := r.fastest(CPU)
	if !r.onSoftware() {
		best = cmp.Or(r.fastest(GPU), best)
	}
	if best == nil {
		return "Neither a GPU nor the CPU engine has a figure on a soup."
	}
	return fmt.Sprintf("**%s cell updates per second** on the %s engine, at %s, %s.",
		FormatRate(best.rate()), best.Engine, best.subject(), best.Edges)
}

// facts describes the machine, beside the compared one.
func (r Report) facts() table {
	cells := table{{""}, {"gpulife"}, {"Date"}, {"GPU"}, {"Driver"}, {"Processor"}, {"Kernel"}, {"GPU busy"}}
	for i, fact := range r.factColumn("this machine") {
		cells[i] = append(cells[i], fact)
	}
	if r.Compared != nil {
		for i, fact := range r.Compared.factColumn("other") {
			cells[i] = append(cells[i], fact)
		}
	}
	return slices.DeleteFunc(cells, func(line []string) bool { return strings.Join(line[1:], "") == "" })
}

func (r Report) factColumn(heading string) []string {
	kernel, busy, gpu := r.Tuned, "", r.deviceName()
	if best := r.fastest(GPU); best != nil {
		kernel = best.kernelLabel()
		if best.Busy > 0 && !r.onSoftware() {
			busy = fmt.Sprintf("%s of the time at %s", formatShare(best.Busy), best.subject())
		}
	}
	if r.Tuned != "" {
		kernel += ", chosen by tuning"
	}
	if r.onSoftware() {
		gpu = "none, but the software driver " + gpu
	}
	// Older reports have the driver only as a part of the device.
	_, driver, _ := strings.Cut(r.Device, r.deviceName()+", ")
	return []string{heading, r.Version, r.Date, gpu, cmp.Or(r.Driver, driver), r.processor(), kernel, busy}
}

func (r Report) verification() string {
	if len(r.Verification) == 0 {
		return "Neither the shader nor the CPU engine was asked for, so neither was verified."
	}
	cells := table{{"engine", "kernel", "against the reference engine", "detail"}}
	for _, check := range r.Verification {
		result := "FAILED"
		if check.OK {
			result = "OK"
		}
		detail := strings.ReplaceAll(check.Detail, "\n", "; ")
		cells = append(cells, []string{check.Engine, cmp.Or(check.Kernel, "automatic"), result, detail})
	}
	return cells.markdown()
}
