package bench

import (
	"context"
	"slices"
	"testing"
	"time"

	"gpulife/internal/platform/gpuloss"
	"gpulife/life"
	"gpulife/shaders"
)

func TestEveryShapeSuitsOneKindOfDevice(t *testing.T) {
	software, hardware := SuitableShapes(true), SuitableShapes(false)
	if len(software)+len(hardware) != len(shaders.Shapes()) ||
		!slices.Contains(software, shaders.SoftwareShape) || !slices.Contains(hardware, shaders.HardwareShape) {
		t.Errorf("software has %v, and hardware %v", software, hardware)
	}
	for _, shape := range software {
		if shape.Layout != shaders.Strips || shape.Lanes > 8 {
			t.Errorf("a software driver would try %v", shape)
		}
	}
}

func TestTuningRanksBothVariantsByTheDevicesTimer(t *testing.T) {
	b := Bench{Oracle: right, Repeats: 2}
	tuning := Tuning{Side: 16, Generations: 2, Candidates: []Candidate{
		meteredCandidate("default", 90*time.Second, 90*time.Second),
		meteredCandidate("slow to watch", time.Second, 30*time.Second),
		{Engine: GPU, Kernel: "wrong", New: wrong},
		meteredCandidate("best", 5*time.Second, 5*time.Second),
		meteredCandidate("slow on a torus", 20*time.Second, time.Second),
		meteredCandidate("no finalist", 20*time.Second, 20*time.Second),
	}}
	rows, winner, err := b.Tune(t.Context(), tuning)
	if err != nil || winner == nil || winner.Kernel != "best" {
		t.Fatalf("got %v, %v", winner, err)
	}
	var order []string
	var repeats []int
	for pair := range slices.Chunk(rows, 2) {
		order = append(order, pair[0].Kernel)
		repeats = append(repeats, len(pair[1].Seconds))
	}
	want := []string{
		"best as run", "slow on a torus as run", "slow to watch as run", "default as run",
		"no finalist as run", "wrong",
	}
	if !slices.Equal(order, want) || !slices.Equal(repeats, []int{2, 2, 2, 2, 1, 0}) {
		t.Errorf("got %q, repeated %v", order, repeats)
	}
}

func TestRankingUsesTheClockUnlessEveryRowHasADeviceTime(t *testing.T) {
	all := []candidateRows{
		{candidate: Candidate{Kernel: "slow"}, rows: []Row{{Generations: 1, Seconds: []float64{3}}}},
		{candidate: Candidate{Kernel: "fast"}, rows: []Row{{Generations: 2, Seconds: []float64{4}, BusySeconds: 1}}},
	}
	sortFastestFirst(all)
	if all[0].candidate.Kernel != "fast" {
		t.Errorf("got %+v", all)
	}
}

func TestTuningHasNoWinnerIfAllFailOrItIsCancelled(t *testing.T) {
	b := Bench{Oracle: right, Repeats: 1}
	tuning := Tuning{Side: 16, Generations: 2, Candidates: []Candidate{{Engine: GPU, Kernel: "a", New: wrong}}}
	if rows, winner, err := b.Tune(t.Context(), tuning); err != nil || winner != nil || len(rows) != 2 {
		t.Errorf("got %+v, %v, %v", rows, winner, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	tuning.Candidates[0].New = func(config life.Config) (life.Engine, error) {
		cancel()
		return right(config)
	}
	if _, winner, err := b.Tune(ctx, tuning); err == nil || winner != nil {
		t.Errorf("got %v, %v", winner, err)
	}
}

func TestAShapeMustBeatTheAutomaticChoiceByMoreThanNoise(t *testing.T) {
	for _, c := range []struct {
		seconds, spread float64
		wins            bool
	}{{0.98, 0, false}, {0.95, 0, true}, {0.95, 0.1, false}, {0.85, 0.1, true}} {
		all := []candidateRows{
			{rows: []Row{{Generations: 1, Seconds: []float64{c.seconds}}}},
			{rows: []Row{{Generations: 1, Seconds: []float64{1}, Spread: &c.spread}}, toBeat: true},
		}
		sortFastestFirst(all)
		if all[0].toBeat == c.wins {
			t.Errorf("%+v gave %+v", c, all)
		}
	}
}

func TestTuningNamesTheShapeThatStopsTheDevice(t *testing.T) {
	stopped := func(life.Config) (life.Engine, error) { return nil, gpuloss.FailedCheck{Finding: "a wrong cell"} }
	b := Bench{Oracle: right, Repeats: 1}
	rows, winner, err := b.Tune(t.Context(), Tuning{Side: 16, Generations: 2, Candidates: []Candidate{
		{Engine: GPU, New: right}, {Engine: GPU, Kernel: "at fault", New: stopped},
		{Engine: GPU, Kernel: "b", New: stopped},
	}})
	if err != nil || winner != nil || len(rows) != 1 || rows[0].Kernel != "at fault" {
		t.Errorf("got %+v, %v, %v", rows, winner, err)
	}
}
