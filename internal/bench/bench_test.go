package bench

import (
	"context"
	"errors"
	"strings"
	"testing"

	"gpulife/cpuref"
	"gpulife/internal/verify"
	"gpulife/life"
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

func TestTheTableComparesRatesNotTimes(t *testing.T) {
	report := Report{Processor: "test", Rows: []Row{
		{Engine: "gpu", Timing: Timing{Task{Side: 1000, Generations: 600}, []float64{0.011, 0.009, 0.01}}},
		{Engine: Plain, Timing: Timing{Task{Side: 1000, Generations: 2}, []float64{0.01}}},
		{Engine: "cpu", Timing: Timing{Task: Task{Side: 1000, Generations: 600}}, Err: errWrong},
	}}
	got := strings.Join(strings.Fields(report.Table()), " ")
	for _, want := range []string{"torus gpu 600 60 G ±10% 300x -", "torus plain 2 200 M", "torus cpu - no figure"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from %q", want, got)
		}
	}
	if !errors.Is(report.Err(), errWrong) || strings.Contains(report.GoFormat()+report.Chart(), "=cpu") {
		t.Error("the wrong row was not set apart")
	}
}
