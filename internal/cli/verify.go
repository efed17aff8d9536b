package cli

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"gpulife/internal/verify"
	"gpulife/life"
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
	// Verified is the share of the cell updates that was checked.
	Verified float64   `json:"verified"`
	Seconds  float64   `json:"seconds"`
	Mismatch *mismatch `json:"mismatch,omitempty"`

	covered string
}

func newVerifyCommand() *cobra.Command {
	var f verifyFlags
	command := &cobra.Command{
		Use:   "verify [PATTERN]",
		Short: "Check an engine against the reference engine",
		Long: `Check an engine against the reference engine, cell for cell.

Alone, it tries awkward sizes, edges, rules and kernels for about ten seconds.
Given a pattern, a size or --gens, it checks that run. Where the reference would
be too slow, it checks patches, corners and seams first, and says how much.`,
		Example: `  gpulife verify
  gpulife verify --engine cpu --time 1m
  gpulife verify acorn --gens 5206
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
	f.time.define(command, "time DURATION", parseDuration, "the longest to spend on awkward cases (default 10s)")
	addJSONFlag(command, &f.json)
}

var errVerifyingReference = usagef("the reference engine cannot be checked against itself; use --engine gpu or cpu")

func (f *verifyFlags) run(command *cobra.Command, args []string) (err error) {
	if f.givesRun(args) && f.time.given {
		return usagef("--time is for the awkward cases; a given run is checked to its end")
	}
	if f.engine.engine.value == refEngine {
		return errVerifyingReference
	}
	b, err := f.engine.open(command)
	if err != nil {
		return err
	}
	defer closing(&err, b)
	return f.check(command, args, b)
}

func (f *verifyFlags) givesRun(args []string) bool {
	return len(args) > 0 || f.generations.given || f.start.describesRun()
}

func (f *verifyFlags) check(command *cobra.Command, args []string, b backend) (err error) {
	report, began := verifyReport{Engine: b.engine, Device: b.device}, time.Now()
	if f.givesRun(args) {
		err = f.checkRun(command, args, b, &report)
	} else {
		if f.engine.kernel.given {
			b.kernels = b.kernels[:1]
		}
		err = checkSuite(command, b, f.start.seed.or(newSeed()), f.time.or(defaultVerifyTime), &report)
	}
	report.OK, report.Seconds = err == nil, time.Since(began).Seconds()
	if report.Mismatch, _ = errors.AsType[*mismatch](err); report.Mismatch != nil {
		return errors.Join(err, printResult(command.OutOrStdout(), f.json, report, ""))
	} else if err != nil {
		return err
	}
	return printResult(command.OutOrStdout(), f.json, report, report.describe())
}

func (r verifyReport) describe() string {
	var text fields
	text.add("result", "OK, the engine agrees with the reference")
	text.add("checked", "%s", r.covered)
	text.add("engine", "%s, on %s", r.Engine, r.Device)
	if r.Seed != nil {
		text.add("seed", "%d", *r.Seed)
	}
	text.add("time", "%.1fs", r.Seconds)
	return text.String()
}

func (f *verifyFlags) checkRun(command *cobra.Command, args []string, b backend, report *verifyReport) (err error) {
	s, err := f.start.resolve(command, args, false)
	if err != nil {
		return err
	}
	defer closing(&err, s)
	report.Seed, report.Cases = s.seed(), 1
	ctx, generations := command.Context(), f.generations.or(defaultVerifyGenerations)
	engine, err := s.newEngine(ctx, b)
	if err != nil {
		return err
	}
	defer closing(&err, engine)
	checked, err := s.watch(ctx, engine, generations)
	if err == nil {
		err = stepWithProgress(command, checked, generations)
	}
	if err != nil {
		return explainMismatch(err, b, s.arguments)
	}
	report.Verified = checked.Coverage().Share()
	report.covered = fmt.Sprintf("%s generations: %v", humanize.Comma(generations), checked.Coverage())
	return nil
}

// checkSuite runs awkward cases until the time is up, and at least the essential
// ones.
func checkSuite(command *cobra.Command, b backend, seed uint64, limit time.Duration, report *verifyReport) error {
	report.Seed = &seed
	if b.kernels[0] == "" && len(b.kernels) > 1 {
		// Left to choose, an engine may not compile its longest pass for cases
		// this small. The next kernel is the same shape, by name.
		b.kernels = b.kernels[1:]
	}
	bar, began := newProgress(command, "case", unknownTotal), time.Now()
	defer bar.clear()
	rules, kernels := map[life.Rule]bool{}, map[int]bool{}
	for c := range verify.Suite(seed, len(b.kernels)) {
		if report.Cases >= verify.EssentialCases && time.Since(began) > limit {
			break
		}
		one := b
		one.kernels = b.kernels[c.Kernel:]
		report.Cases++
		if err := checkCase(command.Context(), one, c); err != nil {
			return explainMismatch(err, one, caseArguments(c))
		}
		rules[c.Config.Rule], kernels[c.Kernel] = true, true
		bar.set(int64(report.Cases))
	}
	report.Verified = 1
	report.covered = fmt.Sprintf("every cell of %d cases: all kinds of edge, %d of the rules, %d of the kernels", report.Cases, len(rules), len(kernels))
	return nil
}

func checkCase(ctx context.Context, b backend, c verify.Case) (err error) {
	engine, err := b.newEngine(c.Config)
	if err != nil {
		return err
	}
	defer closing(&err, engine)
	_, err = verify.Check(ctx, engine, c.Run())
	return err
}

// caseArguments are the flags that start the same soup.
func caseArguments(c verify.Case) []string {
	universe := c.Config.Universe
	arguments := []string{"--rule", c.Config.Rule.String() + universe.Suffix()}
	if !universe.Finite() {
		arguments = append(arguments, "--size", fmt.Sprintf("%dx%d", c.Area.Width, c.Area.Height))
	}
	if universe.Suffix() == "" {
		arguments = append(arguments, "--edges", infiniteEdges)
	}
	return append(arguments, soupArguments(c.Soup)...)
}

// mismatch is a verify.Mismatch with what a bug report needs.
type mismatch struct {
	Generation int64     `json:"generation"`
	Cell       *[2]int64 `json:"cell"`
	Command    string    `json:"command"`

	text string
}

func (m *mismatch) Error() string { return m.text }

// explainMismatch adds the device, and a command that repeats the mismatch. It
// leaves other errors as they are.
func explainMismatch(err error, b backend, start []string) error {
	found, ok := errors.AsType[*verify.Mismatch](err)
	if !ok {
		return err
	}
	words := append([]string{"gpulife", "verify"}, start...)
	words = append(words, "--gens", strconv.FormatInt(found.Steps, 10), "--engine", b.engine)
	if b.kernels[0] != "" {
		words = append(words, "--kernel", b.kernels[0])
	}
	m := &mismatch{Generation: found.Generation, Command: shellLine(words)}
	if found.Cell != nil {
		m.Cell = &[2]int64{found.Cell.X, found.Cell.Y}
	}
	m.text = fmt.Sprintf("%v\nengine: %s, on %s\nrepeat: %s", err, b.engine, b.device, m.Command)
	return m
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

func shellLine(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
