package bench

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"gpulife/internal/platform/clock"
	"gpulife/life"
	"gpulife/pattern"
)

const (
	gollyProgram = "bgolly"
	// mostGollyRepeats keeps the slowest row to about a minute.
	mostGollyRepeats = 3
	// shortestGollyRun is well above the noise in starting a process.
	shortestGollyRun = 50 * time.Millisecond
)

var errTooShort = errors.New("the run is too short to tell from loading and saving; raise --gens")

// findGolly reports why Golly cannot be measured.
func findGolly() error {
	if _, err := exec.LookPath(gollyProgram); err != nil {
		return errors.New("bgolly is not installed; on Debian and Ubuntu it is in the package golly")
	}
	return nil
}

// Golly times Golly's algorithm for the rule on a task, less the time that it takes to
// start, load the cells and save the result.
func (b *Bench) Golly(ctx context.Context, task Task) (Timing, error) {
	return b.timeGolly(ctx, task, gollyAlgorithm{"start.rle", b.Oracle, b.answer, sampleGolly})
}

// gollyAlgorithm is how to give Golly a task, and how to check and time one run of it.
type gollyAlgorithm struct {
	startName string
	newWriter Constructor
	answer    func(ctx context.Context, task Task) (life.Census, error)
	sample    func(ctx context.Context, task Task, start string, want life.Census) (time.Duration, error)
}

func (b *Bench) timeGolly(ctx context.Context, task Task, algorithm gollyAlgorithm) (_ Timing, err error) {
	want, err := algorithm.answer(ctx, task)
	if err != nil {
		return Timing{}, err
	}
	folder, err := os.MkdirTemp("", "gpulife-bench-")
	if err != nil {
		return Timing{}, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	start := filepath.Join(folder, algorithm.startName)
	if err := saveStart(ctx, algorithm.newWriter, task, start); err != nil {
		return Timing{}, err
	}
	if err := explainRule(task.Rule, start); err != nil {
		return Timing{}, err
	}
	return repeat(task, want, min(b.Repeats, mostGollyRepeats), func() (cost, error) {
		took, err := algorithm.sample(ctx, task, start, want)
		return cost{wall: took}, err
	})
}

func saveStart(ctx context.Context, newEngine Constructor, task Task, path string) (err error) {
	engine, err := newEngine(task.config())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, engine.Close()) }()
	if err := task.load(ctx, engine); err != nil {
		return err
	}
	return pattern.Save(ctx, path, engine, pattern.HeaderOf(engine, pattern.Info{}))
}

func sampleGolly(ctx context.Context, task Task, start string, want life.Census) (time.Duration, error) {
	result, copied := start+".result.rle", start+".copy.rle"
	var stepping time.Duration
	for _, run := range []struct {
		sign      time.Duration
		arguments []string
	}{
		{+1, []string{"-m", strconv.FormatInt(task.lastGeneration(), 10), "-o", result, start}},
		{-1, []string{"-m", "0", start}},
		// Saving takes what loading and saving take, less loading.
		{-1, []string{"-m", "0", "-o", copied, result}},
		{+1, []string{"-m", "0", result}},
	} {
		arguments := append([]string{"-q", "-q"}, run.arguments...)
		began := clock.Now()
		if _, err := runGolly(ctx, task.Rule, false, start, arguments...); err != nil {
			return 0, err
		}
		stepping += run.sign * clock.Since(began)
	}
	if err := checkGollyResult(ctx, task, result, want); err != nil {
		return 0, err
	}
	if stepping < shortestGollyRun {
		return 0, errTooShort
	}
	// Golly exits with 0 even when it cannot write, so no old result may stay.
	return stepping, errors.Join(os.Remove(result), os.Remove(copied))
}

// checkGollyResult allows for Golly's RLE having no position.
func checkGollyResult(ctx context.Context, task Task, path string, want life.Census) (err error) {
	result, err := pattern.Open(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, result.Close()) }()
	box := result.Bounds()
	cells, err := result.Read(ctx, box)
	if err != nil {
		return err
	}
	return compare(cells.Translate(want.Bounds.X-box.X, want.Bounds.Y-box.Y).Census(task.config().Universe), want)
}
