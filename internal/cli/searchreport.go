package cli

import (
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"gpulife/internal/headless/search"
	"gpulife/internal/machine"
	"gpulife/life"
)

// The text lists so many of the commonest and of the rarest kinds.
const commonestShown, rarestShown = 20, 10

type searchReport struct {
	Root     string           `json:"root"`
	Soups    int64            `json:"soups"`
	Rule     string           `json:"rule"`
	Symmetry string           `json:"symmetry"`
	Objects  map[string]int64 `json:"objects"`
	// Samples has the numbers of the first soups with each object.
	Samples      map[string][]int64 `json:"samples"`
	LongestLived []longLivedSoup    `json:"longest_lived"`
	Engine       string             `json:"engine"`
	Device       string             `json:"device"`
	Ranks        int                `json:"ranks,omitempty"`
	Seconds      float64            `json:"seconds"`
	HostSeconds  float64            `json:"host_seconds_per_soup"`
	Finished     int64              `json:"finished_elsewhere"`
	Resumed      int64              `json:"resumed_soups,omitempty"`
	RankedFrom   int64              `json:"longest_lived_from,omitempty"`
	// Fallback is the file that was saved because -o could not be.
	Fallback string `json:"fallback_file,omitempty"`

	census *search.Census
}

type longLivedSoup struct {
	Soup     string `json:"soup"`
	Lifespan int64  `json:"lifespan"`
}

func reportSearch(c *search.Census, longest []search.Lifespan, b machine.Backend, took time.Duration) searchReport {
	r := searchReport{
		Root: c.Root, Soups: c.Soups, Rule: c.Rule.String(), Symmetry: c.Symmetry.String(),
		Objects: map[string]int64{}, Samples: map[string][]int64{}, LongestLived: []longLivedSoup{},
		Engine: b.Engine, Device: b.DeviceName, Seconds: took.Seconds(),
		HostSeconds: c.HostTime().Seconds() / float64(max(c.Soups-c.Resumed, 1)), Finished: c.Finished(),
		Resumed: c.Resumed, RankedFrom: c.RankedFrom, census: c,
	}
	for _, kind := range c.Kinds() {
		r.Objects[kind.Code] = kind.Count
		r.Samples[kind.Code] = kind.Samples
	}
	for _, l := range longest {
		r.LongestLived = append(r.LongestLived, longLivedSoup{c.Soup(l.Soup).String(), l.Generations})
	}
	return r
}

func (r searchReport) describe() string {
	kinds := r.census.Kinds()
	var text fields
	text.add("root", "%s", r.Root)
	text.add("soups", "%s, numbered from 0, in symmetry %s", humanize.Comma(r.Soups), r.Symmetry)
	if r.Resumed > 0 {
		text.add("resumed", "after %s soups", humanize.Comma(r.Resumed))
	}
	text.add("rule", "%s", r.Rule)
	text.add("objects", "%s, of %s kinds", humanize.Comma(r.census.Objects()), humanize.Comma(int64(len(kinds))))
	text.add("engine", "%s, on %s", r.Engine, r.Device)
	if r.Ranks > 0 {
		text.add("ranks", "%d", r.Ranks)
	}
	rate := float64(r.Soups-r.Resumed) / r.Seconds
	text.add("time", "%.3fs, %s soups per second", r.Seconds, humanize.Comma(int64(rate)))
	text.add("host", "%.1f µs of one core per soup; soups finished elsewhere: %s",
		r.HostSeconds*1e6, humanize.Comma(r.Finished))

	var common, rare, longest []tableRow
	for _, kind := range kinds[:min(len(kinds), commonestShown)] {
		share := 100 * float64(kind.Count) / float64(r.census.Objects())
		columns := fmt.Sprintf("%7.3f%%\t%s", share, describeKind(kind))
		common = append(common, tableRow{humanize.Comma(kind.Count), columns})
	}
	for _, kind := range slices.Backward(kinds[max(len(kinds)-rarestShown, 0):]) {
		soup := r.argumentsFor(r.census.Soup(kind.Samples[0]).String())
		rare = append(rare, tableRow{humanize.Comma(kind.Count), soup + "\t" + describeKind(kind)})
	}
	for _, soup := range r.LongestLived {
		longest = append(longest, tableRow{humanize.Comma(soup.Lifespan), r.argumentsFor(soup.Soup)})
	}
	title := "Longest-lived soups"
	if r.RankedFrom > 0 {
		title += " from soup " + humanize.Comma(r.RankedFrom) + " on"
	}
	return text.String() + section("Commonest objects", common) + section("Rarest finds", rare) +
		section(title+", in generations", longest)
}

func section(title string, rows []tableRow) string {
	if len(rows) == 0 {
		return ""
	}
	return "\n" + title + "\n" + table("  ", rows)
}

func describeKind(kind *search.Kind) string {
	if kind.Name == "" {
		return kind.Code
	}
	return fmt.Sprintf("%s (%s)", kind.Code, kind.Name)
}

// argumentsFor returns the arguments that open a soup, ready to paste in a shell.
func (r searchReport) argumentsFor(soup string) string {
	if r.census.Rule == (life.Rule{}) {
		return shellLine([]string{soup})
	}
	return shellLine([]string{soup, "--rule", r.Rule})
}
