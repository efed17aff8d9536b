package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"text/tabwriter"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"gpulife/internal/platform/printable"
	"gpulife/life"
)

// warn prints to standard error. Like printResult, it keeps users' text from
// controlling the terminal, so everything is printed through one or the other.
func warn(command *cobra.Command, format string, args ...any) {
	text := printable.Lines(fmt.Sprintf(format, args...))
	command.PrintErrln("gpulife:", text)
	printed.Lock()
	defer printed.Unlock()
	printed.warnings = append(printed.warnings, strings.TrimPrefix(text, "warning: "))
}

// printed is what warn has said. A process runs one command.
var printed struct {
	sync.Mutex
	warnings []string
}

// warningFields ends every JSON result.
type warningFields struct {
	Warnings []string `json:"warnings"`
}

func printedWarnings() warningFields {
	printed.Lock()
	defer printed.Unlock()
	return warningFields{append([]string{}, printed.warnings...)}
}

// notifier is warn as a callback.
func notifier(command *cobra.Command) func(string) {
	return func(remark string) { warn(command, "%s", remark) }
}

// printResult prints the value, which is a struct, as JSON with the warnings, or else the text.
func printResult[T any](out io.Writer, asJSON bool, value T, text string) error {
	text = printable.Lines(text)
	if asJSON {
		var encoded strings.Builder
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false)
		if err := errors.Join(encoder.Encode(value), encoder.Encode(printedWarnings())); err != nil {
			return err
		}
		// Each object is one line, so this joins the two and changes nothing else.
		text = printable.JSON(strings.Replace(encoded.String(), "}\n{", ",", 1))
	}
	if _, err := io.WriteString(out, text); err != nil {
		return fmt.Errorf("cannot print the result: %w", err)
	}
	return nil
}

// summaryStream is standard output, unless -o has taken that.
func summaryStream(command *cobra.Command, output string) io.Writer {
	if output == standardStream {
		return command.ErrOrStderr()
	}
	return command.OutOrStdout()
}

var errJSONAndStream = usagef("--json and -o - both need standard output; give -o a file name")

func addJSONFlag(command *cobra.Command, asJSON *bool) {
	command.Flags().BoolVar(asJSON, "json", false, "print one JSON object in place of the summary")
}

// outputPath refuses an empty name, as from an unset shell variable, which
// would otherwise mean that nothing is saved.
type outputPath struct{ path *string }

func addOutputFlag(command *cobra.Command, path *string, help string) {
	command.Flags().VarP(outputPath{path}, "output", "o", help)
}

func (o outputPath) Set(text string) (err error) {
	*o.path, err = parsePath(text)
	return err
}

func (o outputPath) String() string { return *o.path }
func (outputPath) Type() string     { return "FILE" }

// fields is text in two columns, a name and a value.
type fields struct{ strings.Builder }

func (f *fields) add(name, format string, args ...any) {
	fmt.Fprintf(&f.Builder, "%-12s%s\n", name, printable.Line(fmt.Sprintf(format, args...)))
}

// addSeed adds nothing unless the start was a soup.
func (f *fields) addSeed(seed *uint64) {
	if seed != nil {
		f.add("seed", "%d", *seed)
	}
}

// tableRow is a number, and then columns parted by tabs.
type tableRow struct{ number, columns string }

func table(indent string, rows []tableRow) string {
	width := 0
	for _, row := range rows {
		width = max(width, len(row.number))
	}
	// Writing to memory cannot fail.
	var text strings.Builder
	aligned := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintf(aligned, "%s%*s\t%s\n", indent, width, row.number, row.columns)
	}
	_ = aligned.Flush()
	return text.String()
}

// jobFields says in JSON what was stepped, by what, and for how long.
type jobFields struct {
	Rule    string  `json:"rule"`
	Grid    string  `json:"grid,omitempty"`
	Engine  string  `json:"engine"`
	Device  string  `json:"device"`
	Seed    *uint64 `json:"seed,omitempty"`
	Seconds float64 `json:"seconds"`
}

func newJobFields(rule life.Rule, universe life.Universe) jobFields {
	return jobFields{Rule: rule.String(), Grid: strings.TrimPrefix(universe.Suffix(), ":")}
}

func (j jobFields) describeJob(text *fields) {
	text.add("rule", "%s", strings.TrimSuffix(j.Rule+":"+j.Grid, ":"))
	text.addSeed(j.Seed)
	text.add("engine", "%s, on %s", j.Engine, j.Device)
}

// summary is the state that a run or a window ended in.
type summary struct {
	Generation int64     `json:"generation"`
	Population int64     `json:"population"`
	States     []int64   `json:"states,omitempty"`
	BBox       *[4]int64 `json:"bbox"`
	Checksum   *string   `json:"checksum"`
	jobFields

	// alive is nil unless some states are only marks.
	alive *int64
}

func summarise(rule life.Rule, universe life.Universe, generation int64, census life.Census) summary {
	s := summary{Generation: generation, Population: census.Population, jobFields: newJobFields(rule, universe)}
	if rule.OnlyMarks() {
		s.alive = new(census.Alive(rule))
	}
	if !census.NoChecksum {
		s.Checksum = new(fmt.Sprintf("%016x", census.Checksum))
	}
	if box := census.Bounds; !box.Empty() {
		s.BBox = &[4]int64{box.X, box.Y, box.Width, box.Height}
	}
	return s
}

func (s summary) describe(text *fields) {
	text.add("generation", "%s", humanize.Comma(s.Generation))
	text.add("population", "%s", humanize.Comma(s.Population))
	if s.alive != nil {
		text.add("alive", "%s", humanize.Comma(*s.alive))
	}
	if states := describeStates(s.States); states != "" {
		text.add("states", "%s", states)
	}
	if box := s.BBox; box != nil {
		text.add("bounds", "%dx%d from (%d, %d)", box[2], box[3], box[0], box[1])
	}
	if s.Checksum != nil {
		text.add("checksum", "%s", *s.Checksum)
	} else {
		text.add("checksum", "none, as there are too many cells to visit")
	}
	s.describeJob(text)
}

// describeStates takes the counts from state 1 up, and names the first few that have cells.
func describeStates(counts []int64) string {
	const mostNamed = 8
	var parts []string
	for i, count := range counts {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%s in state %d", humanize.Comma(count), i+1))
		}
	}
	if len(parts) > mostNamed {
		parts = append(parts[:mostNamed], "--json has the rest")
	}
	return strings.Join(parts, "; ")
}
