package bench

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"gpulife/internal/cells/frozen"
	"gpulife/internal/engine/hashlife"
	"gpulife/internal/platform/clock"
	"gpulife/life"
)

// mostOracleTileSteps take the CPU engine a few seconds.
const mostOracleTileSteps = 1 << 22

// onFreshTable loads a task into a HashLife engine that has learnt nothing, for one use.
func onFreshTable(ctx context.Context, task Task, use func(*hashlife.Engine) error) error {
	engine, err := hashlife.New(task.config(), nil)
	if err != nil {
		return err
	}
	if err = task.load(ctx, engine); err == nil {
		err = use(engine)
	}
	return errors.Join(err, engine.Close())
}

// hashAnswer is the oracle's answer if the oracle can get that far. Otherwise it
// is HashLife's own, by shorter leaps than a timed run makes.
func (b *Bench) hashAnswer(ctx context.Context, task Task) (answer life.Census, err error) {
	if known, ok := b.answers[task]; ok {
		return known, nil
	}
	if known, ok := b.hashAnswers[task]; ok {
		return known, nil
	}
	var tiles int64
	err = onFreshTable(ctx, task, func(engine *hashlife.Engine) (err error) {
		for _, generations := range []int64{0, task.Generations / 2, task.Generations - task.Generations/2} {
			if err := engine.Step(ctx, generations); err != nil {
				return err
			}
			tiles = max(tiles, engine.Tree().Tiles())
		}
		answer, err = engine.Census(ctx, engine.Universe().Bounds())
		return err
	})
	if err != nil {
		return answer, err
	}
	if max(tiles, 1) <= mostOracleTileSteps/task.Generations {
		return b.answer(ctx, task)
	}
	if b.hashAnswers == nil {
		b.hashAnswers = map[Task]life.Census{}
	}
	b.hashAnswers[task] = answer
	return answer, nil
}

// Hash times HashLife on a task. Each run has a fresh table, or it would only look up the last.
func (b *Bench) Hash(ctx context.Context, task Task) (Timing, error) {
	want, err := b.hashAnswer(ctx, task)
	if err != nil {
		return Timing{}, err
	}
	run := func() (cost, error) { return checkedHashRun(ctx, task, want) }
	return repeat(task, want, b.Repeats, func() (cost, error) { return b.sample(run) })
}

func checkedHashRun(ctx context.Context, task Task, want life.Census) (took cost, err error) {
	err = onFreshTable(ctx, task, func(engine *hashlife.Engine) error {
		began := clock.Now()
		if err := engine.Step(ctx, task.Generations); err != nil {
			return err
		}
		// Golly's time includes counting the cells.
		if _, err := frozen.Outline(ctx, engine); err != nil {
			return err
		}
		took.wall = clock.Since(began)
		got, err := engine.Census(ctx, engine.Universe().Bounds())
		if err != nil {
			return err
		}
		if got.NoChecksum {
			got.Checksum, got.NoChecksum = want.Checksum, want.NoChecksum
		}
		return compare(got, want)
	})
	return took, err
}

// GollyHash times Golly's HashLife on a task, less the time that it takes to
// start and load the cells. Its result's population must be right.
func (b *Bench) GollyHash(ctx context.Context, task Task) (Timing, error) {
	newHashLife := func(config life.Config) (life.Engine, error) { return hashlife.New(config, nil) }
	return b.timeGolly(ctx, task, gollyAlgorithm{"start.mc", newHashLife, b.hashAnswer, sampleHashLife})
}

func sampleHashLife(ctx context.Context, task Task, start string, want life.Census) (time.Duration, error) {
	_, loading, err := runGollyHash(ctx, task.Rule, start, 0)
	if err != nil {
		return 0, err
	}
	population, took, err := runGollyHash(ctx, task.Rule, start, task.lastGeneration())
	switch {
	case err != nil:
		return 0, err
	case population != want.Population:
		return 0, fmt.Errorf("%w: population %d, not %d", errWrong, population, want.Population)
	case took-loading < shortestGollyRun:
		return 0, errTooShort
	}
	return took - loading, nil
}

func runGollyHash(
	ctx context.Context, rule life.Rule, path string, last int64,
) (population int64, took time.Duration, err error) {
	began := clock.Now()
	output, err := runGolly(ctx, rule, true, path, "-M", "4000", "-m", strconv.FormatInt(last, 10), path)
	took = clock.Since(began)
	if err != nil {
		return 0, 0, err
	}
	// The last line is such as "1,024: 213".
	text := strings.TrimSpace(output)
	line := text[strings.LastIndexByte(text, '\n')+1:]
	_, count, _ := strings.Cut(line, ": ")
	if population, err = strconv.ParseInt(strings.ReplaceAll(count, ",", ""), 10, 64); err != nil {
		return 0, 0, fmt.Errorf("%s ended with %q, and not with a population", gollyProgram, line)
	}
	return population, took, nil
}
