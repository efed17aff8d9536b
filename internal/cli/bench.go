package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"gpulife/internal/engine/start"
	"gpulife/internal/headless/bench"
	"gpulife/internal/machine"
	"gpulife/internal/machine/devices"
	"gpulife/internal/platform/atomicfile"
	"gpulife/life"
	"gpulife/pattern"
)

type benchFlags struct {
	sides                          option[[]int64]
	engines, edges                 option[[]string]
	rule                           option[ruleAndGrid]
	generations, repeats           option[int64]
	time                           option[time.Duration]
	kernel, chart, report, compare option[string]
	device                         option[string]
	image                          imageFlags
	json, benchstat, tune          bool
}

func newBenchCommand() *cobra.Command {
	var f benchFlags
	command := &cobra.Command{
		Use:   "bench [PATTERN...]",
		Short: "Measure the engines",
		Long: `Measure the engines on squares of 50% soup, beside a plain shader with one cell per
texel and, if bgolly is installed, Golly's algorithm for the rule. Given patterns,
it measures those, and soups too if there is a --size, --edges or --report.

Each figure is the median of the repeats, with no warm-up or compilation in it.
A soup's is in cell updates per second, with no skipping of settled cells. A
pattern's is in generations per second, as run steps it. Every result is checked,
and a wrong one gets no figure.
` + patternHelp,
		Example: `  gpulife bench
  gpulife bench acorn gosper-gun --gens 5000
  gpulife bench acorn --gens 1e6 --engine hash,golly-hash
  gpulife bench --report mine.md --compare theirs.json
  gpulife bench --size 4096,32768 --engine gpu,cpu --chart rates.svg
  gpulife bench --engine gpu --repeats 10 --benchstat > new.txt
  gpulife bench --tune`,
		Args: cobra.ArbitraryArgs,
		ValidArgsFunction: func(command *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			return completePattern(command, nil, typed)
		},
		RunE: f.run,
	}
	flags := command.Flags()
	f.sides.define(command, "size N,...", listOf(parseSquare), "the soups' sides (default 1024,4096,16384)")
	f.engines.define(command, "engine NAME,...", listOf(oneOf(bench.Engines)),
		"any of "+strings.Join(bench.Engines, ", ")+" (default: those of the first four that can run)")
	f.edges.define(command, "edges torus,infinite", listOf(oneOf([]string{bench.Torus, bench.Infinite})),
		"the soups' universes (default: both up to size 4096, then torus)")
	f.rule.define(command, "rule RULE", parseBareRule, "the rule (default: a pattern's own, or B3/S23)")
	defineRuleFolders(command)
	f.generations.define(command, "gens N", parsePositive,
		"generations in a run (default 512, or more on a soup where an engine is fast)")
	f.repeats.define(command, "repeats N", between(1, 1000), "samples for each figure (default 5)")
	f.time.define(command, "time DURATION", parseDuration, "how long each sample steps for (default 500ms)")
	f.kernel.define(command, "kernel NAME", machine.ParseKernel,
		"a shader shape or CPU kernel to measure in place of the usual one")
	f.image.define(command)
	defineDevice(command, &f.device)
	flags.BoolVar(&f.tune, "tune", false, "try the shader shapes that suit this device, and remember the fastest")
	f.report.define(command, "report FILE.md", pathEndingIn(".md", "a report is a Markdown page"),
		"verify, tune and measure, and write a page to post, with FILE.json and FILE.svg")
	f.compare.define(command, "compare FILE.json", parsePath, "show another machine's rows beside these")
	addJSONFlag(command, &f.json)
	flags.BoolVar(&f.benchstat, "benchstat", false, "print Go's benchmark format in place of the table")
	f.chart.define(command, "chart FILE.svg", pathEndingIn(".svg", "a chart is an SVG picture"),
		"also draw a bar chart")
	return command
}

func parseSquare(text string) (int64, error) {
	square, err := sizeUpTo(life.MaxCoordinate)(text)
	if err != nil || square.width != square.height {
		return 0, errors.New("expected the sides of squares, such as 1024,4096")
	}
	return square.width, nil
}

func parseBareRule(text string) (ruleAndGrid, error) {
	parsed, err := parseRule(text)
	if err == nil && parsed.grid != (life.Universe{}) {
		err = errors.New("leave out the grid's suffix, and use --size and --edges")
	}
	return parsed, err
}

func (f *benchFlags) check(args []string) error {
	choosesEngines := f.engines.given || f.kernel.given
	choosesStarts := f.edges.given || f.rule.given || len(f.sides.value) > 1 || len(args) > 0
	choosesOutput := f.chart.given || f.benchstat || f.compare.given
	switch {
	case f.json && f.benchstat:
		return usagef("choose one of --json and --benchstat")
	case f.compare.given && f.benchstat:
		return usagef("--benchstat has no place for the rows of --compare; choose one")
	case f.report.given && f.tune:
		return usagef("--report tunes already; leave out --tune")
	case f.report.given && f.chart.given:
		return usagef("--report draws its own chart; leave out --chart")
	case f.tune && (choosesEngines || choosesStarts || choosesOutput):
		return usagef("--tune goes only with one --size, --gens, --repeats, --time and --json")
	case f.kernel.given && !f.config().Wants(machine.EngineOf(f.kernel.value)):
		return usagef("--kernel %s is for the %s engine, which --engine leaves out",
			f.kernel.value, machine.EngineOf(f.kernel.value))
	case f.device.given && !f.wantsDevice():
		return usagef("--device is for the gpu and plain engines, which --engine leaves out")
	case f.chart.given:
		return atomicfile.Check(f.chart.value)
	case f.report.given:
		return f.checkReportFiles()
	}
	return nil
}

func (f *benchFlags) config() bench.Config {
	config := bench.Config{
		Engines: f.engines.value, Edges: f.edges.value, Sides: f.sides.value, Kernel: f.kernel.value,
		Generations: f.generations.value, Repeats: int(f.repeats.value), SampleTime: f.time.value,
		ForPage: f.report.given, VerifyTime: defaultVerifyTime,
	}
	if f.rule.given {
		config.Rule = &f.rule.value.rule
	}
	return config
}

func (f *benchFlags) wantsDevice() bool {
	return f.config().Wants(machine.GPU) || f.config().Wants(bench.Plain)
}

func (f *benchFlags) run(command *cobra.Command, args []string) (err error) {
	if err := f.check(args); err != nil {
		return err
	}
	r := newBenchRun(f, command)
	defer closing(&err, r)
	if err := r.open(args); err != nil {
		return err
	}
	switch {
	case f.tune:
		return r.tuneAndPrint()
	case f.report.given:
		return r.writeReport()
	}
	plan, err := r.plan()
	if err != nil {
		return err
	}
	report := r.newReport()
	if report.Rows, err = r.session.Measure(command.Context(), plan); err != nil {
		return err
	}
	return r.print(report)
}

// benchRun is what one bench command has open.
type benchRun struct {
	flags    *benchFlags
	command  *cobra.Command
	session  bench.Session
	compared *bench.Report
}

func newBenchRun(f *benchFlags, command *cobra.Command) *benchRun {
	return &benchRun{flags: f, command: command, session: bench.Session{
		Config: f.config(), Progress: progressOn(command), Notify: notifier(command),
		Explain: func(err error) error { return explainCase(err, f.device.value) },
	}}
}

func (r *benchRun) open(args []string) (err error) {
	f := r.flags
	if f.compare.given {
		r.compared, err = bench.Load(f.compare.value)
		if err != nil {
			return err
		}
	}
	if err := f.image.check(args); err != nil {
		return err
	}
	if len(args) == 0 {
		if err := findRule(&f.rule, pattern.RuleSearch{}); err != nil {
			return err
		}
	}
	for _, source := range args {
		cells, err := f.image.read(r.command, source)
		if err != nil {
			return err
		}
		if cells, err = underRule(r.command, &f.rule, cells); err != nil {
			return err
		}
		showWarnings(r.command, cells)
		r.session.Patterns = append(r.session.Patterns, &bench.Pattern{Name: start.NameOf(source), Cells: cells})
	}
	if !f.wantsDevice() {
		return nil
	}
	d, err := devices.Open(machine.Options{Device: f.device.value})
	switch {
	case err == nil:
		r.session.Device = d
	case f.device.given:
		return err
	case f.tune || f.engines.given:
		return fmt.Errorf("%w; only --engine cpu, golly, ref, hash and golly-hash can be measured", err)
	default:
		warn(r.command, "leaving out the shaders: %s", oneLine(err))
	}
	return nil
}

func (r *benchRun) Close() (err error) {
	for _, opened := range r.session.Patterns {
		closing(&err, opened.Cells)
	}
	if r.session.Device != nil {
		closing(&err, r.session.Device)
	}
	return err
}

func (r *benchRun) newReport() bench.Report {
	report := r.session.NewReport()
	report.Version = describeBuild()
	report.Compared = r.compared
	return report
}

func (r *benchRun) plan() (bench.Plan, error) {
	plan, err := r.session.Plan()
	if err == nil && len(plan.Trials()) == 0 {
		err = usagef("there is nothing to measure: the plain shader runs only soups of B3/S23 on a torus, " +
			"and HashLife only the 3x3 neighbourhood on the unbounded plane")
	}
	return plan, err
}

func (r *benchRun) tuneAndPrint() error {
	report := r.newReport()
	message, err := r.session.Tune(r.command.Context(), &report)
	if err != nil {
		return err
	}
	text := report.Table() + "\n" + message + "\n"
	return errors.Join(r.printText(report, text), report.Err())
}

// printText puts the cautions, which only the table holds, beside any other format.
func (r *benchRun) printText(report bench.Report, text string) error {
	if r.flags.json || r.flags.benchstat {
		for _, caution := range report.Cautions() {
			warn(r.command, "%s", caution)
		}
	}
	return printResult(r.command.OutOrStdout(), r.flags.json, report, text)
}

func (r *benchRun) print(report bench.Report) error {
	text := report.Table()
	if r.flags.benchstat {
		text = report.GoFormat()
	}
	err := r.printText(report, text)
	if r.flags.chart.given {
		err = errors.Join(err, atomicfile.WriteText(r.flags.chart.value, report.Chart()))
	}
	return errors.Join(err, report.Err())
}
