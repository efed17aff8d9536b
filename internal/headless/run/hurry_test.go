package run

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gpulife/internal/engine/start"
	"gpulife/internal/headless/progress"
	"gpulife/internal/machine"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

// slowEngine takes a second for each generation, and a set time for each save to the output.
type slowEngine struct {
	life.Engine
	output   string
	saveTime time.Duration
}

func (s *slowEngine) Step(ctx context.Context, generations int64) error {
	for range generations {
		if err := ctx.Err(); err != nil {
			return err
		}
		time.Sleep(time.Second)
		if err := s.Engine.Step(context.WithoutCancel(ctx), 1); err != nil {
			return err
		}
	}
	return nil
}

func (s *slowEngine) Save(ctx context.Context, path string, info pattern.Info) error {
	if path == s.output {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(s.saveTime):
		}
	}
	return pattern.Save(ctx, path, s, pattern.HeaderOf(s, info))
}

// runSlowly runs ten generations. At signalAt it calls signal, and cancels the run.
func runSlowly(t *testing.T, config Config, saveTime, signalAt time.Duration, signal func()) (Result, error) {
	var result Result
	if config.Start == nil {
		config.Start = &start.Start{Soup: life.Soup{Seed: 1, Density: 0.5}, SoupArea: life.Rect{Width: 9, Height: 9}}
	}
	config.Backend = machine.Reference()
	config.Backend.Build = func(c life.Config, _ string) (life.Engine, error) {
		engine, err := machine.Reference().NewEngine(c)
		return &slowEngine{engine, config.Output, saveTime}, err
	}
	config.Generations, config.Progress, config.Notify = 10, progress.Hidden, func(string) {}
	config.Report = func(reported Result) error {
		result = reported
		return nil
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	timer := time.AfterFunc(signalAt, func() {
		signal()
		cancel()
	})
	defer timer.Stop()
	err := Run(ctx, config)
	return result, err
}

func filesIn(t *testing.T, folder string) (names []string) {
	for _, path := range assert.Must(filepath.Glob(filepath.Join(folder, "*")))(t) {
		names = append(names, filepath.Base(path))
	}
	return names
}

func TestASignalCutsOnlyASlowSaveShort(t *testing.T) {
	const stepping, saving = 3500 * time.Millisecond, 10500 * time.Millisecond
	for _, c := range []struct {
		output                         string
		saveTime, signalAt, checkpoint time.Duration
		want                           string
		interrupted                    bool
	}{
		{"a.rle", time.Hour, stepping, 0, "a-4.lifesnap", true},
		{"a.rle", time.Hour, saving, 0, "a-10.lifesnap", true},
		{"a.rle", time.Hour, time.Minute, 1200 * time.Millisecond, "a-", true},
		{"a.rle", time.Second, stepping, 0, "a.rle", true},
		{"a.rle", time.Second, saving, 0, "a.rle", false},
		{"a.lifesnap", time.Hour, stepping, 0, "a.lifesnap", true},
	} {
		folder := t.TempDir()
		var result Result
		var err error
		var waited time.Duration
		synctest.Test(t, func(t *testing.T) {
			signalled := time.Now().Add(c.signalAt)
			config := Config{Output: filepath.Join(folder, c.output), CheckpointEvery: c.checkpoint}
			result, err = runSlowly(t, config, c.saveTime, c.signalAt, func() {})
			waited = time.Since(signalled)
		})
		files, interrupted := filesIn(t, folder), errors.Is(err, context.Canceled)
		if len(files) != 1 || !strings.HasPrefix(files[0], c.want) || interrupted != c.interrupted {
			t.Fatalf("%+v left %v, with %v", c, files, err)
		}
		if c.output == "a.rle" && waited > time.Second+saveGrace {
			t.Errorf("%+v went on for %v", c, waited)
		}
		saved := assert.Must(pattern.Open(filepath.Join(folder, files[0])))(t)
		if saved.Generation != result.Generation || saved.Bounds() != result.Census.Bounds {
			t.Errorf("%+v saved generation %d, with %+v", c, saved.Generation, result)
		}
		assert.OK(t, saved.Close())
	}
}

func TestACheckpointThatItsFormatCannotHoldIsKeptInOneCompactFile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder := t.TempDir()
		far := assert.Must(pattern.Read(strings.NewReader("2o$2o900000$900000b2o$900000b2o!"), "far"))(t)
		config := Config{
			Start: &start.Start{Pattern: far}, Output: filepath.Join(folder, "a.cells"),
			CheckpointEvery: 1200 * time.Millisecond,
		}
		var during []string
		result, _ := runSlowly(t, config, 0, 8500*time.Millisecond, func() { during = filesIn(t, folder) })
		if len(during) != 1 || filepath.Ext(during[0]) != ".lifesnap" {
			t.Errorf("a killed run would leave %v", during)
		}
		if left := filesIn(t, folder); !slices.Equal(left, []string{filepath.Base(result.Fallback)}) {
			t.Errorf("the run left %v, with the fallback %q", left, result.Fallback)
		}
	})
}

func TestAGridThatCannotFitOnTheDiskIsRefusedBeforeStepping(t *testing.T) {
	grid := life.Config{Universe: life.Universe{Width: 1 << 40, Height: 1 << 40}}
	config := Config{Start: &start.Start{Config: grid}, Output: filepath.Join(t.TempDir(), "a.npy")}
	result, err := runSlowly(t, config, 0, time.Hour, func() {})
	if _, refused := errors.AsType[pattern.TooLargeError](err); !refused || result.Steps != 0 {
		t.Errorf("got %v, with %+v", err, result)
	}
}
