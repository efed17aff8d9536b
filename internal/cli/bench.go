package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gpulife/internal/atomicfile"
	"gpulife/internal/bench"
	"gpulife/internal/cpusimd"
	"gpulife/life"
)

const (
	defaultBenchGenerations, defaultRepeats = 512, 5
	// largestSlowSide is as far as the slow opponents, and with them the rows
	// on the plane, go unless asked for.
	largestSlowSide = 4096
)

var (
	defaultBenchSides = []int64{1024, 4096, 16384}
	benchEngines      = []string{gpuEngine, cpuEngine, bench.Plain, bench.Golly, refEngine}
)

type benchFlags struct {
	sides                 option[[]int64]
	engines, edges        option[[]string]
	rule                  option[life.Rule]
	generations, repeats  option[int64]
	kernel, chart         option[string]
	json, benchstat, tune bool
}

func newBenchCommand() *cobra.Command {
	var f benchFlags
	command := &cobra.Command{
		Use:   "bench",
		Short: "Measure the engines",
		Long: `Measure the engines on squares of 50% soup, beside a plain one-cell-a-texel shader
and, if bgolly is installed, Golly's QuickLife.

Each figure is the median of the repeats, in cell updates a second, with no
warm-up or compilation in it and no skipping of settled cells. Every result is
checked, and a wrong one gets no figure.`,
		Example: `  gpulife bench
  gpulife bench --size 4096,32768 --engine gpu,cpu --chart rates.svg
  gpulife bench --engine gpu --repeats 10 --benchstat > new.txt
  gpulife bench --tune`,
		Args: maxArgs(0),
		RunE: f.run,
	}
	flags := command.Flags()
	f.sides.define(command, "size N,...", listOf(parseSquare), "the squares' sides (default 1024,4096,16384)")
	f.engines.define(command, "engine NAME,...", listOf(oneOf(benchEngines)), "any of "+strings.Join(benchEngines, ", ")+" (default: all that can run, but ref)")
	f.edges.define(command, "edges torus,infinite", listOf(oneOf([]string{torusEdges, infiniteEdges})), "the universes (default: both up to size 4096, then torus)")
	f.rule.define(command, "rule RULE", parseBareRule, "the rule (default B3/S23)")
	f.generations.define(command, "gens N", parsePositive, "generations in a run (default 512)")
	f.repeats.define(command, "repeats N", between(1, 1000), "timed runs for each figure (default 5)")
	f.kernel.define(command, "kernel NAME", parseKernel, "a shader shape or CPU kernel to measure in place of the usual one")
	flags.BoolVar(&f.tune, "tune", false, "try every shader shape, and remember the fastest for this device")
	addJSONFlag(command, &f.json)
	flags.BoolVar(&f.benchstat, "benchstat", false, "print Go's benchmark format in place of the table")
	f.chart.define(command, "chart FILE.svg", parseChartPath, "also draw a bar chart")
	return command
}

func parseSquare(text string) (int64, error) {
	square, err := sizeUpTo(life.MaxCoordinate)(text)
	if err != nil || square.width != square.height {
		return 0, errors.New("expected the sides of squares, such as 1024,4096")
	}
	return square.width, nil
}

func parseBareRule(text string) (life.Rule, error) {
	parsed, err := parseRule(text)
	if err == nil && parsed.grid != (life.Universe{}) {
		err = errors.New("leave out the grid's suffix, and use --size and --edges")
	}
	return parsed.rule, err
}

func parseChartPath(text string) (string, error) {
	if !strings.EqualFold(filepath.Ext(text), ".svg") {
		return "", errors.New("a chart is an SVG picture; end its name in .svg")
	}
	return text, nil
}

func (f *benchFlags) run(command *cobra.Command, _ []string) (err error) {
	switch {
	case f.json && f.benchstat:
		return usagef("choose one of --json and --benchstat")
	case f.tune && (f.engines.given || f.edges.given || f.kernel.given || f.chart.given || f.rule.given || f.benchstat || len(f.sides.value) > 1):
		return usagef("--tune goes only with one --size, --gens, --repeats and --json")
	case f.kernel.given && !f.wants(engineOf(f.kernel.value)):
		return usagef("--kernel %s is for the %s engine, which --engine leaves out", f.kernel.value, engineOf(f.kernel.value))
	case f.chart.given:
		if err := atomicfile.Check(f.chart.value); err != nil {
			return err
		}
	}
	var d device
	if f.tune || f.wants(gpuEngine) || f.wants(bench.Plain) {
		if d, err = openDevice(); err == nil {
			defer closing(&err, d)
		} else if f.tune || f.engines.given {
			return fmt.Errorf("%w; only --engine cpu, golly and ref can be measured", err)
		} else {
			warn(command, "leaving out the shaders: %s", oneLine(err))
		}
	}
	if f.tune {
		return f.runTuning(command, d)
	}
	entrants, err := f.entrants(d)
	if err != nil {
		return err
	}
	report, err := measure(command, d, f.plan(entrants))
	if err != nil {
		return err
	}
	return f.print(command, report)
}

func (f *benchFlags) wants(engine string) bool {
	return slices.Contains(f.engines.value, engine) || !f.engines.given && engine != refEngine
}

func (f *benchFlags) newBench() *bench.Bench {
	return &bench.Bench{Oracle: cpuBackend("").newEngine, Repeats: int(f.repeats.or(defaultRepeats))}
}

// entrant is one engine of the table.
type entrant struct {
	engine, kernel string
	time           func(context.Context, bench.Task) (bench.Timing, error)
}

func (f *benchFlags) entrants(d device) ([]entrant, error) {
	b := f.newBench()
	var all []entrant
	enter := func(engine, kernel string, newEngine bench.Constructor, slow bool) {
		all = append(all, entrant{engine, kernel, func(ctx context.Context, task bench.Task) (_ bench.Timing, err error) {
			if slow {
				if task, err = bench.Shorten(ctx, newEngine, task); err != nil {
					return bench.Timing{}, err
				}
			}
			return b.Engine(ctx, newEngine, task)
		}})
	}
	gpuKernel, cpuKernel := f.kernel.value, ""
	if engineOf(f.kernel.value) == cpuEngine {
		gpuKernel, cpuKernel = cpuKernel, gpuKernel
	}
	if d != nil {
		shader := gpuBackend(d, gpuKernel)
		enter(gpuEngine, shader.kernels[0], shader.newEngine, false)
		enter(bench.Plain, "a cell a texel", d.NewPlainEngine, true)
	}
	processor := cpuBackend(cpuKernel)
	enter(cpuEngine, processor.kernels[0], processor.newEngine, false)
	enter(refEngine, "a byte a cell", refBackend().newEngine, true)
	if err := bench.FindGolly(); err == nil {
		all = append(all, entrant{bench.Golly, "QuickLife", b.Golly})
	} else if slices.Contains(f.engines.value, bench.Golly) {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(e entrant) bool { return !f.wants(e.engine) })
	slices.SortFunc(all, func(a, b entrant) int {
		return slices.Index(benchEngines, a.engine) - slices.Index(benchEngines, b.engine)
	})
	return all, nil
}

// heat is a row that is still to be measured.
type heat struct {
	entrant
	task bench.Task
}

func (f *benchFlags) plan(entrants []entrant) (heats []heat) {
	for _, side := range f.sides.or(defaultBenchSides) {
		for _, edges := range f.edges.or([]string{torusEdges, infiniteEdges}) {
			task := bench.Task{Rule: f.rule.value, Side: side, Unbounded: edges == infiniteEdges, Generations: f.generations.or(defaultBenchGenerations)}
			for _, e := range entrants {
				slow := e.engine == bench.Plain || e.engine == bench.Golly
				unasked := side > largestSlowSide && (slow && !f.engines.given || task.Unbounded && !f.edges.given)
				if impossible := e.engine == bench.Plain && (task.Unbounded || task.Rule != life.Rule{}); !impossible && !unasked {
					heats = append(heats, heat{e, task})
				}
			}
		}
	}
	return heats
}

func measure(command *cobra.Command, d device, heats []heat) (bench.Report, error) {
	report := bench.Report{Processor: cpusimd.Describe()}
	if len(heats) == 0 {
		return report, usagef("there is nothing to measure: the plain shader runs only B3/S23 on a torus")
	}
	if d != nil {
		report.Device = d.describe().title()
	}
	bar := newProgress(command, "row", int64(len(heats)))
	defer bar.clear()
	for i, h := range heats {
		timing, err := h.time(command.Context(), h.task)
		if command.Context().Err() != nil {
			return report, command.Context().Err()
		}
		if err != nil {
			timing = bench.Timing{Task: h.task}
		}
		report.Rows = append(report.Rows, bench.Row{Engine: h.engine, Kernel: h.kernel, Timing: timing, Err: err})
		bar.set(int64(i + 1))
	}
	return report, nil
}

type benchReport struct {
	Device    string     `json:"device,omitempty"`
	Processor string     `json:"processor"`
	Rule      string     `json:"rule"`
	Rows      []benchRow `json:"rows"`
	// Tuned is the kernel that --tune remembered.
	Tuned string `json:"tuned,omitempty"`
}

type benchRow struct {
	Engine      string    `json:"engine"`
	Kernel      string    `json:"kernel,omitempty"`
	Size        int64     `json:"size"`
	Edges       string    `json:"edges"`
	Generations int64     `json:"generations"`
	Seconds     []float64 `json:"seconds,omitempty"`
	Rate        float64   `json:"updates_per_second,omitempty"`
	Spread      *float64  `json:"spread,omitempty"`
	VersusPlain float64   `json:"vs_plain,omitempty"`
	VersusGolly float64   `json:"vs_golly,omitempty"`
	Error       string    `json:"error,omitempty"`
}

func forJSON(report bench.Report) benchReport {
	result := benchReport{Device: report.Device, Processor: report.Processor}
	for _, row := range report.Rows {
		r := benchRow{Engine: row.Engine, Kernel: row.Kernel, Size: row.Task.Side, Edges: row.Edges(), Generations: row.Task.Generations}
		if row.Err != nil {
			r.Error = row.Err.Error()
		} else {
			r.Seconds, r.Rate, r.Spread = row.Seconds, row.Rate(), new(row.Spread())
			r.VersusPlain, r.VersusGolly = report.Versus(row, bench.Plain), report.Versus(row, bench.Golly)
		}
		result.Rule, result.Rows = row.Task.Rule.String(), append(result.Rows, r)
	}
	return result
}

func (f *benchFlags) print(command *cobra.Command, report bench.Report) error {
	text := report.Table()
	if f.benchstat {
		text = report.GoFormat()
	}
	err := printResult(command.OutOrStdout(), f.json, forJSON(report), text)
	if f.chart.given {
		err = errors.Join(err, writeText(f.chart.value, report.Chart()))
	}
	return errors.Join(err, report.Err())
}

func writeText(path, text string) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}
