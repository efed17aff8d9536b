package verify

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"gpulife/internal/cells/frozen"
	"gpulife/internal/engine/start"
	"gpulife/internal/headless/progress"
	"gpulife/internal/machine"
	"gpulife/internal/platform/gpus"
	"gpulife/internal/platform/memory"
	"gpulife/life"
)

// Outcome says what has been checked of a backend.
type Outcome struct {
	Cases    int
	Coverage Coverage
	// Summary is the same in words. It is empty after an error.
	Summary string
	// OnHash says that HashLife made most of a run's generations.
	OnHash bool
}

// secondEngine makes the CPU engine to check a backend with. It is nil if that
// is the engine under test. It is on another device, so it has its own budget.
func secondEngine(b machine.Backend) func(life.Config) (life.Engine, error) {
	if b.Engine == machine.CPU {
		return nil
	}
	return func(config life.Config) (life.Engine, error) {
		// The engine under test may need as much again, on a software driver.
		config.MaxMemory = max(memory.ForCells()/2, 1)
		if b.MaxMemory > 0 {
			config.MaxMemory = min(config.MaxMemory, b.MaxMemory)
		}
		return machine.Processor("").NewEngine(config)
	}
}

// WatchStart is Watch for an engine of a backend, which holds the start and is to
// run for about the given number of generations.
func WatchStart(
	ctx context.Context, b machine.Backend, s *start.Start, engine life.Engine, generations int64,
) (*Engine, error) {
	run := Case{Start: *s, Generations: generations}.Run()
	run.Second = secondEngine(b)
	if s.Pattern != nil {
		// The pattern may have been moved to fit the grid.
		placed, err := frozen.Outline(ctx, engine)
		if err != nil {
			return nil, err
		}
		own := s.Pattern.Bounds()
		run.Start = Moved(s.Pattern, placed.Bounds.X-own.X, placed.Bounds.Y-own.Y)
	}
	return Watch(ctx, engine, run)
}

// CheckRun checks so many generations from a start.
func CheckRun(
	ctx context.Context, b machine.Backend, s *start.Start, generations int64, display progress.Display,
) (outcome Outcome, err error) {
	outcome.Cases = 1
	engine, err := s.NewEngine(ctx, b.NewEngine)
	if err != nil {
		return outcome, err
	}
	checked, err := WatchStart(ctx, b, s, engine, generations)
	if err != nil {
		return outcome, errors.Join(err, engine.Close())
	}
	defer func() { err = errors.Join(err, checked.Close()) }()
	err = progress.Step(ctx, display, checked, generations)
	outcome.OnHash = b.Used(engine).Engine == machine.Hash
	if err != nil {
		return outcome, err
	}
	outcome.Coverage = checked.Coverage()
	outcome.Summary = fmt.Sprintf("%s generations: %v", humanize.Comma(generations), outcome.Coverage)
	return outcome, nil
}

// CaseError is an error in one of the suite's cases.
type CaseError struct {
	error
	Case Case
	// Backend has the kernel that ran the case.
	Backend machine.Backend
}

func (e CaseError) Unwrap() error { return e.error }

// CheckSuite runs cases until the time is up, and at least the essential ones. An
// error is a CaseError.
func CheckSuite(
	ctx context.Context, b machine.Backend, seed uint64, limit time.Duration, display progress.Display,
) (outcome Outcome, err error) {
	if b.Kernel() == "" && len(b.Kernels) > 1 && gpus.KindOf(b.DeviceName) == gpus.Software {
		// Left to choose, this engine may not compile its longest pass for cases
		// this small. The next kernel is the same shape, by name.
		b.Kernels = b.Kernels[1:]
	}
	bar := display("case", progress.UnknownTotal)
	defer bar.Clear()
	began := time.Now()
	tally := suiteTally{rules: map[life.Rule]bool{}, kernels: map[int]bool{}}
	offered := 0
	cases, essential, edges := Suite(seed, len(b.Kernels)), EssentialCases, "all kinds of edge"
	if b.Engine == machine.Hash {
		cases, essential, edges = planeSuite(seed), EssentialCases+1, "the unbounded plane"
	}
	for c := range cases {
		offered++
		if offered > essential && time.Since(began) > limit {
			break
		}
		if c.Long && b.Engine == machine.CPU {
			continue
		}
		outcome.Cases++
		one := b.Only(b.Kernels[c.Kernel])
		coverage, err := checkCase(ctx, one, c)
		if err != nil {
			if c.Mixed {
				err = fmt.Errorf("under %s%s: %w", c.Config.Rule, c.Config.Universe.Suffix(), err)
			}
			return outcome, CaseError{err, c, one}
		}
		tally.add(c, coverage)
		bar.Set(int64(outcome.Cases))
	}
	outcome.Coverage, outcome.Summary = tally.coverage, tally.summary(edges)
	return outcome, nil
}

// suiteTally counts what the cases that passed have covered.
type suiteTally struct {
	coverage    Coverage
	short, long int
	rules       map[life.Rule]bool
	kernels     map[int]bool
}

func (t *suiteTally) add(c Case, coverage Coverage) {
	t.coverage = t.coverage.Add(coverage)
	t.rules[c.Config.Rule] = true
	t.kernels[c.Kernel] = true
	if c.Long {
		t.long++
	} else {
		t.short++
	}
}

func (t *suiteTally) summary(edges string) string {
	text := fmt.Sprintf("every cell of %d cases by the reference: %s, %s, %s",
		t.short, edges, english.Plural(len(t.rules), "rule", ""), english.Plural(len(t.kernels), "kernel", ""))
	switch {
	case t.coverage.SecondStopped != "":
		text += fmt.Sprintf("; part of %d long cases, where the CPU engine stopped as %s",
			t.long, t.coverage.SecondStopped)
	case t.long > 0:
		text += fmt.Sprintf("; every cell of %d long cases by the CPU engine", t.long)
	}
	return text
}

func checkCase(ctx context.Context, b machine.Backend, c Case) (Coverage, error) {
	engine, err := b.NewEngine(c.Config)
	if err != nil {
		return Coverage{}, err
	}
	run := c.Run()
	if c.Long {
		run.Second = secondEngine(b)
	}
	coverage, err := Check(ctx, engine, run)
	return coverage, errors.Join(err, engine.Close())
}
