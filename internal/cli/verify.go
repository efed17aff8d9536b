package cli

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"gpulife/internal/engine/start"
	"gpulife/internal/headless/verify"
	"gpulife/internal/machine"
)

const (
	defaultVerifyTime        = 10 * time.Second
	defaultVerifyGenerations = 100
)

type verifyFlags struct {
	start       startFlags
	engine      engineFlags
	generations option[int64]
	time        option[time.Duration]
	json        bool
}

type verifyReport struct {
	OK     bool    `json:"ok"`
	Engine string  `json:"engine"`
	Device string  `json:"device"`
	Seed   *uint64 `json:"seed,omitempty"`
	Cases  int     `json:"cases"`
	coverageReport
	Seconds  float64   `json:"seconds"`
	Mismatch *mismatch `json:"mismatch,omitempty"`

	covered string
}

// coverageReport gives shares of the cell updates, from 0 to 1.
type coverageReport struct {
	// Verified is the share that either engine checked.
	Verified    float64 `json:"verified"`
	ByReference float64 `json:"verified_by_reference"`
	ByCPU       float64 `json:"verified_by_cpu"`
	Patches     int     `json:"patches"`
	MissEdges   bool    `json:"patches_miss_edges"`
	// CPUStopped says why the CPU engine did not check to the end.
	CPUStopped string `json:"cpu_check_stopped,omitempty"`
	// Leapt counts the generations of HashLife's leaps that nothing checked.
	Leapt int64 `json:"unchecked_generations,omitempty"`
}

func reportCoverage(c verify.Coverage) coverageReport {
	return coverageReport{
		Verified: c.Share(), ByReference: c.ReferenceShare(), ByCPU: c.SecondShare(),
		Patches: c.Patches, MissEdges: c.MissesEdges, CPUStopped: c.SecondStopped, Leapt: c.Leapt,
	}
}

func newVerifyCommand() *cobra.Command {
	var f verifyFlags
	command := &cobra.Command{
		Use:   "verify [PATTERN]",
		Short: "Check an engine against the reference engine",
		Long: `Check an engine against the reference engine, cell for cell.

Alone, it tries awkward sizes, edges, rules and kernels for about ten seconds.
Given a pattern, a size or --gens, it checks that run. Where the reference would
be too slow, it checks patches, corners and seams first. The CPU engine also
checks every cell of a GPU's or HashLife's run, as far as it can follow.
The result says which checked what.`,
		Example: `  gpulife verify
  gpulife verify --engine cpu --time 1m
  gpulife verify acorn --gens 5206 --engine gpu
  gpulife verify --size 32768 --gens 256`,
		RunE: f.run,
	}
	f.define(command)
	return command
}

func (f *verifyFlags) define(command *cobra.Command) {
	f.generations.define(command, "gens N", parseCount, "how many generations of the run to check (default 100)")
	f.start.define(command)
	f.engine.define(command)
	f.engine.underTest = true
	f.time.define(command, "time DURATION", parseDuration, "time for awkward cases; some always run (default 10s)")
	addJSONFlag(command, &f.json)
}

var errVerifyingReference = usagef("the reference engine cannot be checked against itself; use --engine gpu or cpu")

func (f *verifyFlags) run(command *cobra.Command, args []string) (err error) {
	if f.givesRun(args) && f.time.given {
		return usagef("--time is for the awkward cases; a given run is checked to its end")
	}
	if f.engine.engine.value == machine.Ref {
		return errVerifyingReference
	}
	b, err := f.engine.open(command)
	if err != nil {
		return err
	}
	defer closingBackend(&err, b)
	return f.check(command, args, b)
}

func (f *verifyFlags) givesRun(args []string) bool {
	return len(args) > 0 || f.generations.given || f.start.describesRun()
}

func (f *verifyFlags) check(command *cobra.Command, args []string, b machine.Backend) error {
	began := time.Now()
	check := f.checkSuite
	if f.givesRun(args) {
		check = f.checkRun
	}
	seed, outcome, err := check(command, args, b)
	if outcome.OnHash {
		b = b.NamedHash()
	}
	report := verifyReport{
		OK: err == nil, Engine: b.Engine, Device: b.DeviceName, Seed: seed, Cases: outcome.Cases,
		coverageReport: reportCoverage(outcome.Coverage), covered: outcome.Summary,
		Seconds: time.Since(began).Seconds(),
	}
	report.Mismatch, _ = errors.AsType[*mismatch](err)
	if report.Mismatch != nil {
		return errors.Join(err, printResult(command.OutOrStdout(), f.json, report, ""))
	}
	if err != nil {
		return err
	}
	return printResult(command.OutOrStdout(), f.json, report, report.describe())
}

func (r verifyReport) describe() string {
	var text fields
	text.add("result", "OK, the engine agrees with the reference")
	text.add("checked", "%s", r.covered)
	text.add("engine", "%s, on %s", r.Engine, r.Device)
	text.addSeed(r.Seed)
	text.add("time", "%.1fs", r.Seconds)
	return text.String()
}

func (f *verifyFlags) checkRun(
	command *cobra.Command, args []string, b machine.Backend,
) (seed *uint64, outcome verify.Outcome, err error) {
	s, err := f.start.resolve(command, args, false)
	if err != nil {
		return nil, outcome, err
	}
	defer closing(&err, s)
	generations := f.generations.or(defaultVerifyGenerations)
	outcome, err = verify.CheckRun(command.Context(), b, &s.Start, generations, progressOn(command))
	return s.Seed(), outcome, explainMismatch(err, b, f.engine.device.value, s.arguments)
}

func (f *verifyFlags) checkSuite(
	command *cobra.Command, _ []string, b machine.Backend,
) (*uint64, verify.Outcome, error) {
	if f.engine.kernel.given {
		b = b.Only(b.Kernel())
	}
	seed := f.start.seed.or(start.NewSeed())
	outcome, err := verify.CheckSuite(command.Context(), b, seed, f.time.or(defaultVerifyTime), progressOn(command))
	return &seed, outcome, explainCase(err, f.engine.device.value)
}
