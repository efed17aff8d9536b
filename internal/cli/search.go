package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"gpulife/internal/analysis/objects"
	"gpulife/internal/backends"
	"gpulife/internal/cells/apgsoup"
	"gpulife/internal/headless/progress"
	"gpulife/internal/headless/search"
	"gpulife/internal/platform/atomicfile"
	"gpulife/internal/platform/printable"
)

// freshRootLength gives 60 random bits.
const freshRootLength = 12

type searchFlags struct {
	soups    option[int64]
	root     string
	rule     option[ruleAndGrid]
	symmetry option[apgsoup.Symmetry]
	engine   engineFlags
	output   string
	json     bool
}

func newSearchCommand() *cobra.Command {
	var f searchFlags
	command := &cobra.Command{
		Use:   "search --soups N",
		Short: "Take a census of many small soups",
		Long: `Run apgsearch's 16x16 soups until they settle, and count the objects that they leave.
Ctrl+C keeps the census so far. Nothing is uploaded.`,
		Example: `  gpulife search --soups 10000
  gpulife search --soups 1e6 --root mine --engine cpu -o haul.txt
  gpulife search --soups 10000 --rule HighLife --symmetry D2_+1 --json`,
		Args: maxArgs(0), ValidArgsFunction: cobra.NoFileCompletions,
		RunE: f.run,
	}
	f.soups.define(command, "soups N", parsePositive, "how many soups to search")
	command.Flags().StringVar(&f.root, "root", "", "make the soups from this `TEXT` (default: chosen and shown)")
	f.rule.define(command, "rule RULE", parseRule, "an isotropic rule without B0 (default B3/S23)")
	f.symmetry.define(command, "symmetry NAME", apgsoup.ParseSymmetry,
		"one of apgsearch's, such as D8_1 or 8x32 (default C1)")
	symmetries := cobra.FixedCompletions(apgsoup.SymmetryNames(), cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(command.RegisterFlagCompletionFunc("symmetry", symmetries))
	defineChoice(command, &f.engine.engine, "engine", []string{backends.Auto, backends.GPU, backends.CPU},
		"what steps the soups (default auto: gpu, or cpu with no OpenGL 4.3)")
	defineDevice(command, &f.engine.device)
	addOutputFlag(command, &f.output, "save the census to `FILE` as an apgsearch haul; - is standard output")
	addJSONFlag(command, &f.json)
	return command
}

func (f *searchFlags) check(command *cobra.Command) error {
	switch {
	case !f.soups.given:
		return usagef("say how many soups to search, with --soups N")
	case command.Flags().Changed("root") && f.root == "":
		return usagef("--root is empty; leave it out to have one chosen")
	case printable.Line(f.root) != f.root || strings.TrimSpace(f.root) != f.root:
		return usagef("--root %q must be one line of printable text, with no space at either end", f.root)
	case f.rule.value.grid.Finite():
		return usagef("soups are searched on the unbounded plane; leave %s out of the rule", f.rule.value.suffix)
	case f.json && f.output == standardStream:
		return errJSONAndStream
	}
	if err := objects.CheckRule(f.rule.value.rule); err != nil {
		return usageError{err}
	}
	if f.output == "" || f.output == standardStream {
		return nil
	}
	return atomicfile.Check(f.output)
}

func (f *searchFlags) run(command *cobra.Command, _ []string) (err error) {
	if err := f.check(command); err != nil {
		return err
	}
	b, err := f.open(command)
	if err != nil {
		return err
	}
	defer closingBackend(&err, b)
	began := time.Now()
	job := search.Job{Root: f.root, Symmetry: f.symmetry.value, Rule: f.rule.value.rule}
	if job.Root == "" {
		job.Root = strings.ToLower(rand.Text()[:freshRootLength])
	}
	census, stopped := f.search(command, job, b, nil)
	used := b
	if b.CanOutlive(command.Context(), stopped) {
		from := "the start"
		if census != nil {
			from = "soup " + humanize.Comma(census.Soups)
		}
		notifier(command)(b.DescribeTakeover(stopped, from))
		used = *b.Standby
		census, stopped = f.search(command, job, used, census)
	}
	if census == nil {
		return stopped
	}
	stopped = explainShortSearch(stopped, census.Soups, f.soups.value)
	if census.Soups == 0 {
		return stopped
	}
	// The haul comes first, since mpirun allows little time after Ctrl+C.
	err = f.save(command, census)
	longest, rankingErr := census.LongestLived(context.WithoutCancel(command.Context()))
	report := reportSearch(census, longest, used, time.Since(began))
	if rank := leaderOf(command); rank != nil {
		report.Ranks = rank.Size()
	}
	out := summaryStream(command, f.output)
	if err := errors.Join(err, rankingErr, printResult(out, f.json, report, report.describe())); err != nil {
		// An interruption in the chain would hide this.
		return err
	}
	return stopped
}

// open has every rank open its own backend too.
func (f *searchFlags) open(command *cobra.Command) (backends.Backend, error) {
	rank := leaderOf(command)
	if rank == nil {
		return f.engine.open(command)
	}
	// Each rank takes soups at its own pace, so their engines may differ.
	return f.engine.openOnRanks(command, rank, func(string) {})
}

func (f *searchFlags) search(
	command *cobra.Command, job search.Job, b backends.Backend, begun *search.Census,
) (*search.Census, error) {
	stepper, err := search.OpenStepper(b, job.Rule)
	if err != nil {
		return nil, err
	}
	display := f.engine.progressFor(command, &b, job.Rule, f.json)
	config := search.Config{Job: job, Soups: f.soups.value, Stepper: stepper, Progress: display, Begun: begun}
	if rank := leaderOf(command); rank != nil {
		return search.RunOnRanks(command.Context(), config, rank)
	}
	return search.Run(command.Context(), config)
}

// explainShortSearch adds to an error which soups the census covers.
func explainShortSearch(err error, searched, wanted int64) error {
	covers := fmt.Sprintf("the census is of the first %s of %s soups", humanize.Comma(searched), humanize.Comma(wanted))
	if searched == 0 {
		covers = "no soup was counted"
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, context.Canceled):
		return progress.Interruption("interrupted; " + covers)
	}
	return fmt.Errorf("%w; %s", err, covers)
}

func (f *searchFlags) save(command *cobra.Command, census *search.Census) error {
	if f.output == "" {
		return nil
	}
	release, _, _ := strings.Cut(describeBuild(), " ")
	haul := census.Haul("gpulife-" + release)
	if f.output != standardStream {
		return atomicfile.WriteText(f.output, haul)
	}
	if _, err := io.WriteString(command.OutOrStdout(), haul); err != nil {
		return fmt.Errorf("cannot print the haul: %w", err)
	}
	return nil
}
