package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"gpulife/cpuref"
	"gpulife/internal/engine/tiles"
	"gpulife/internal/headless/verify"
	"gpulife/internal/machine"
	"gpulife/life"
	"gpulife/pattern"
)

func right(config life.Config) (life.Engine, error) { return cpuref.New(config) }

// lazy skips a generation and says that it did not.
type lazy struct{ life.Engine }

func (l lazy) Step(ctx context.Context, generations int64) error {
	err := l.Engine.Step(ctx, generations-1)
	l.SetGeneration(l.Generation() + 1)
	return err
}

func wrong(config life.Config) (life.Engine, error) {
	engine, err := right(config)
	return lazy{engine}, err
}

var small = Task{Side: 40, Generations: 9}

func TestAWrongResultGetsNoFigure(t *testing.T) {
	b := Bench{Oracle: right, Repeats: 2}
	if timing, err := b.Engine(t.Context(), right, small); err != nil || len(timing.Seconds) != 2 {
		t.Errorf("a right engine gave %+v, %v", timing, err)
	}
	if timing, err := b.Engine(t.Context(), wrong, small); !errors.Is(err, errWrong) || len(timing.Seconds) != 0 {
		t.Errorf("a wrong engine gave %+v, %v", timing, err)
	}
}

func TestAWrongOracleCannotVouchForItself(t *testing.T) {
	b := Bench{Oracle: wrong, Repeats: 1}
	_, err := b.Engine(t.Context(), wrong, small)
	if _, ok := errors.AsType[*verify.Mismatch](err); !ok {
		t.Errorf("got %v", err)
	}
}

func TestGollysResultIsChecked(t *testing.T) {
	b := Bench{Oracle: right, Repeats: 1, answers: map[Task]life.Census{small: {Population: 1}}}
	if _, err := b.Golly(t.Context(), small); !errors.Is(err, errWrong) {
		t.Errorf("got %v", err)
	}
}

// metered claims that each step keeps its device busy for a fixed time.
type metered struct {
	life.Engine
	usage   tiles.Usage
	perStep time.Duration
}

func (m *metered) Step(ctx context.Context, generations int64) error {
	m.usage.Busy += m.perStep
	return m.Engine.Step(ctx, generations)
}

func (m *metered) Usage() tiles.Usage { return m.usage }

func meteredCandidate(kernel string, onTorus, onPlane time.Duration) Candidate {
	return Candidate{Engine: GPU, Kernel: kernel, New: func(config life.Config) (life.Engine, error) {
		engine, err := right(config)
		m := &metered{Engine: engine, usage: tiles.Usage{Kernel: kernel + " as run"}, perStep: onPlane}
		if config.Universe.Finite() {
			m.perStep = onTorus
		}
		return m, err
	}}
}

func measure(t *testing.T, plan Plan) []Row {
	t.Helper()
	rows, err := (&Bench{Oracle: right, Repeats: 2}).Measure(t.Context(), plan.Trials())
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestRowsHaveWhatTheEngineReports(t *testing.T) {
	rows := measure(t, Plan{Sides: []int64{40}, Edges: []string{Torus}, Generations: 9, Candidates: []Candidate{
		meteredCandidate("a", time.Microsecond, 0), {Engine: Plain, Kernel: "b", New: right}, {Engine: CPU, New: wrong},
	}})
	gpu, plain, failed := rows[0], rows[1], rows[2]
	if gpu.Kernel != "a as run" || gpu.BusySeconds != 1e-6 || gpu.Busy != 1e-6/median(gpu.Seconds) {
		t.Errorf("a metered engine gave %+v", gpu)
	}
	if plain.Kernel != "b" || plain.Busy != 0 || gpu.VersusPlain != gpu.UpdateRate/plain.UpdateRate {
		t.Errorf("an engine with no timer gave %+v, beside %+v", plain, gpu)
	}
	if !failed.failed() || failed.UpdateRate != 0 || failed.VersusPlain != 0 {
		t.Errorf("a wrong engine gave %+v", failed)
	}
}

func TestAPatternKeepsItsRuleAndGridAndMaySleep(t *testing.T) {
	const file = "#CXRLE Pos=-2,-2 Gen=7\nx = 3, y = 3, rule = B36/S23:T20,12\nbo$2bo$3o!"
	cells, err := pattern.Read(strings.NewReader(file), "a.rle")
	if err != nil {
		t.Fatal(err)
	}
	var config life.Config
	recording := func(c life.Config) (life.Engine, error) {
		config = c
		return right(c)
	}
	rows := measure(t, Plan{Patterns: []*Pattern{{"a.rle", cells}}, Generations: 40, Candidates: []Candidate{
		{Engine: CPU, New: recording}, {Engine: Plain, New: right}, {Engine: GPU, New: wrong},
	}})
	if config != (life.Config{Rule: cells.Rule, Universe: cells.Universe}) {
		t.Errorf("the engine got %+v", config)
	}
	if len(rows) != 2 || !rows[1].failed() {
		t.Fatalf("got %+v", rows)
	}
	row := rows[0]
	if row.Rule != "B36/S23" || row.Edges != "T20,12" || row.GenerationRate != 40/median(row.Seconds) {
		t.Errorf("got %+v", row)
	}
}

func TestASampleRepeatsRunsUntilItsTimeIsFilled(t *testing.T) {
	b := Bench{SampleTime: time.Hour}
	runs := 0
	took, err := b.sample(func() (cost, error) {
		runs++
		return cost{wall: time.Duration(runs) * 10 * time.Minute, busy: time.Minute}, nil
	})
	if err != nil || runs != 3 || took != (cost{20 * time.Minute, time.Minute}) {
		t.Errorf("got %v after %d runs, %v", took, runs, err)
	}
}

func TestTheOracleGoesOnWhereTheReferenceStops(t *testing.T) {
	b := Bench{Oracle: machine.Processor("").NewEngine, Repeats: 1}
	// An odd length shows a missing step even in a soup that has settled.
	task := Task{Side: 40, Generations: mostCheckedGenerations + 1}
	if _, err := b.Engine(t.Context(), right, task); err != nil {
		t.Error(err)
	}
	if b.answers[task].Checksum == 0 {
		t.Error("the soup died, so it shows nothing")
	}
}

// idle steps in no time.
type idle struct{ life.Engine }

func (idle) Step(context.Context, int64) error { return nil }

func newIdle(config life.Config) (life.Engine, error) {
	engine, err := machine.Processor("").NewEngine(config)
	return idle{engine}, err
}

func TestARunIsLengthenedOnlyAsFarAsIsUsefulAndCanBeChecked(t *testing.T) {
	lengthOf := func(b Bench, task Task) int64 {
		t.Helper()
		longer, err := b.lengthen(t.Context(), Trial{Candidate: Candidate{New: newIdle}, Task: task})
		if err != nil {
			t.Fatal(err)
		}
		return longer.Generations
	}
	patient, torus := Bench{Oracle: newIdle, SampleTime: time.Hour}, Task{Side: 256, Generations: 4}
	if got := lengthOf(patient, torus); got < 1<<16 {
		t.Errorf("a fast engine got %d generations", got)
	}
	if got := lengthOf(patient, Task{Side: 256, Generations: 4, Unbounded: true}); got != 32 {
		t.Errorf("a soup on the plane spread for %d generations", got)
	}
	if got := lengthOf(Bench{Oracle: right, SampleTime: time.Microsecond}, torus); got != 4 {
		t.Errorf("a slow oracle must follow for %d generations", got)
	}
}

func TestGollyIsComparedOnlyOnThePlaneAndOverTheSameGenerations(t *testing.T) {
	plan := Plan{Sides: []int64{512}, Edges: []string{Torus, Infinite}, Candidates: []Candidate{
		{Engine: CPU, New: machine.Processor("").NewEngine}, {Engine: Golly, Optional: true},
	}}
	describe := func() (trials []string) {
		for _, trial := range plan.Trials() {
			trials = append(trials, fmt.Sprint(trial.Engine, " ", trial.Task.Unbounded, " ", trial.Lengthen))
		}
		return trials
	}
	want := []string{"cpu false true", "cpu true false", "golly true false"}
	if got := describe(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	plan.Generations, plan.Candidates[1].Optional = 8, false
	want = []string{"cpu false false", "golly false false", "cpu true false", "golly true false"}
	if got := describe(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
