package run

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"gpulife/internal/engine/start"
	"gpulife/internal/engine/tiles"
	"gpulife/internal/headless/progress"
	"gpulife/internal/machine"
	"gpulife/internal/platform/atomicfile"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

// slowToCompile claims an hour of compiling at each step.
type slowToCompile struct {
	life.Engine
	usage tiles.Usage
}

func (s *slowToCompile) Usage() tiles.Usage { return s.usage }

func (s *slowToCompile) Step(ctx context.Context, generations int64) error {
	s.usage.Compiling += time.Hour
	return s.Engine.Step(context.WithoutCancel(ctx), generations)
}

// runOn makes a run on the reference engine, under a wrapper.
func runOn(t *testing.T, config Config, wrap func(life.Engine) life.Engine) Result {
	t.Helper()
	return assert.Must(tryRunOn(t, config, wrap))(t)
}

func tryRunOn(t *testing.T, config Config, wrap func(life.Engine) life.Engine) (result Result, err error) {
	config.Start = &start.Start{Soup: life.Soup{Seed: 1, Density: 0.5}, SoupArea: life.Rect{Width: 9, Height: 9}}
	config.Backend = machine.Reference()
	config.Backend.Build = func(config life.Config, _ string) (life.Engine, error) {
		engine, err := machine.Reference().NewEngine(config)
		return wrap(engine), err
	}
	config.Progress = progress.Hidden
	config.Report = func(reported Result) error {
		result = reported
		return nil
	}
	err = Run(t.Context(), config)
	return result, err
}

func TestOnlyTheRunsOwnCompileTimeIsReported(t *testing.T) {
	got := runOn(t, Config{Generations: 10}, func(engine life.Engine) life.Engine {
		return &slowToCompile{engine, tiles.Usage{Compiling: time.Minute}}
	})
	if got.Compiling != time.Hour || got.Steps != 10 {
		t.Errorf("got %+v", got)
	}
}

// savingSampler can save itself and sample as it steps, and notes which it was asked for.
type savingSampler struct {
	life.Engine
	savedAs string
	sampled bool
}

func (a *savingSampler) Save(_ context.Context, path string, _ pattern.Info) error {
	a.savedAs = path
	return nil
}

func (a *savingSampler) StepSampling(ctx context.Context, generations int64, _ tiles.Sampling) error {
	a.sampled = true
	return a.Step(ctx, generations)
}

func TestVerifyingKeepsAnEnginesOwnSaveButChecksEveryStep(t *testing.T) {
	for _, verifying := range []bool{false, true} {
		folder := t.TempDir()
		config := Config{
			Generations: 10, Verify: verifying, Output: filepath.Join(folder, "a.lifesnap"),
			StatsPath: filepath.Join(folder, "a.csv"), StatsEvery: 1,
		}
		var engine savingSampler
		runOn(t, config, func(inner life.Engine) life.Engine {
			engine.Engine = inner
			return &engine
		})
		if engine.savedAs != config.Output || engine.sampled == verifying {
			t.Errorf("verifying %v: saved as %q, sampled %v", verifying, engine.savedAs, engine.sampled)
		}
	}
}

// unplaceable saves whole files whose rename fails, as it does onto a file that a container mounts.
type unplaceable struct {
	life.Engine
	saves int
}

// Step is slow enough for a checkpoint to be due after it.
func (u *unplaceable) Step(ctx context.Context, generations int64) error {
	if err := u.Engine.Step(context.WithoutCancel(ctx), min(generations, 1)); err != nil || generations == 1 {
		return err
	}
	<-ctx.Done()
	return ctx.Err()
}

func (u *unplaceable) Save(_ context.Context, path string, _ pattern.Info) error {
	u.saves++
	defer func() { _ = os.Remove(path) }()
	return atomicfile.Write(path, func(io.Writer) error { return os.Mkdir(path, 0o700) })
}

func TestSavesThatCannotTakeTheirPlaceLeaveOneCopy(t *testing.T) {
	folder := t.TempDir()
	config := Config{
		Generations: 4, Output: filepath.Join(folder, "a.rle"), CheckpointEvery: time.Millisecond,
		Notify: func(string) {},
	}
	var engine unplaceable
	result, err := tryRunOn(t, config, func(inner life.Engine) life.Engine {
		engine.Engine = inner
		return &engine
	})
	left := assert.Must(filepath.Glob(filepath.Join(folder, "*")))(t)
	if err == nil || engine.saves < 2 || len(left) != 1 || left[0] != result.Fallback {
		t.Errorf("%d saves left %v, with the fallback %q and %v", engine.saves, left, result.Fallback, err)
	}
}
