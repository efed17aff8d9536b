package verify

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

func newCPU(maxMemory int64) func(life.Config) (life.Engine, error) {
	return func(config life.Config) (life.Engine, error) {
		config.MaxMemory = maxMemory
		return cpusimd.New(config, cpusimd.Options{})
	}
}

// fastCase is a soup on the CPU engine, with few patches and a second engine.
func fastCase(t *testing.T, rule string, generations int64) (life.Engine, Run) {
	t.Helper()
	slow, run := soupCase(t, rule, generations)
	engine, err := newCPU(0)(life.Config{Rule: slow.Rule(), Universe: slow.Universe()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = engine.Close() })
	run.Effort, run.Second = leastEffort, newCPU(0)
	return engine, run
}

func TestTheSecondEngineCatchesAFaultOutsideEveryPatch(t *testing.T) {
	// The first is in a segment with patches, and the second in a long one.
	for _, generation := range []int64{31, 150} {
		engine, run := fastCase(t, "B1357/S1357:T1500,900", 600)
		wrong, second := faulty{engine, generation, 101, -77}, run.Second
		run.Second = nil
		if coverage, err := Check(t.Context(), wrong, run); err != nil || coverage.Patches == 0 {
			t.Fatalf("patches alone should miss generation %d: covered %v, with error %v", generation, coverage, err)
		}
		run.Second = second
		_, err := Check(t.Context(), wrong, run)
		got, ok := errors.AsType[*Mismatch](err)
		if !ok || !got.BySecond || got.Generation != generation || got.Cell.X != 101 || got.Cell.Y != -77 {
			t.Errorf("generation %d: got %v", generation, err)
		}
	}
}

// wrongInLongSteps goes wrong only far into one call of Step.
type wrongInLongSteps struct{ life.Engine }

func (e wrongInLongSteps) Step(ctx context.Context, generations int64) error {
	return faulty{e.Engine, e.Generation() + 300, 5, 6}.Step(ctx, generations)
}

func TestAFaultOfLongStepsIsLocatedAndRepeats(t *testing.T) {
	const want = segmentLength + 300
	for _, generations := range []int64{1e6, want} {
		engine, run := fastCase(t, "B1357/S1357:T300,280", generations)
		_, err := Check(t.Context(), wrongInLongSteps{engine}, run)
		if got, ok := errors.AsType[*Mismatch](err); !ok || got.Steps != want || got.Cell.X != 5 || got.Cell.Y != 6 {
			t.Errorf("%d generations gave %v", generations, err)
		}
	}
}

func TestCoverageSaysWhichEngineCheckedWhat(t *testing.T) {
	engine, run := fastCase(t, "B3/S23:T600+70,500", 600)
	c, err := Check(t.Context(), engine, run)
	if err != nil || c.Share() != 1 || c.SecondShare() != 1 || c.ReferenceShare() > 0.1 || !c.MissesEdges ||
		!strings.HasPrefix(c.String(), "every cell by the CPU engine; 0.") {
		t.Errorf("covered %v, with error %v", c, err)
	}
}

func TestTheRunGoesOnWithoutTheSecondEngine(t *testing.T) {
	for _, test := range []struct {
		maxMemory, planned int64
		began              bool
		reason             string
	}{
		{1, 600, false, outOfMemory},
		{200 << 10, 600, true, outOfMemory},
		{0, 1e9, false, tooLong},
	} {
		engine, run := fastCase(t, "B1357/S1357", test.planned)
		run.Second = newCPU(test.maxMemory)
		checked := watch(t, engine, run)
		err := checked.Step(t.Context(), 600)
		c := checked.Coverage()
		if err != nil || checked.Generation() != 600 || c.Share() == 1 || c.Patches == 0 ||
			(c.BySecond > 0) != test.began || !strings.Contains(c.String(), test.reason) {
			t.Errorf("%+v: covered %v, with error %v", test, c, err)
		}
	}
}

func watch(t *testing.T, engine life.Engine, run Run) *Engine {
	t.Helper()
	if err := run.Load(t.Context(), engine); err != nil {
		t.Fatal(err)
	}
	checked, err := Watch(t.Context(), engine, run)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = checked.Close() })
	return checked
}

// stopping is interrupted on its way past a generation.
type stopping struct {
	life.Engine
	generation int64
}

func (s stopping) Step(ctx context.Context, generations int64) error {
	if left := s.generation - s.Generation(); left < generations {
		return errors.Join(s.Engine.Step(ctx, left), context.Canceled)
	}
	return s.Engine.Step(ctx, generations)
}

func TestCatchUpChecksAnInterruptedSegment(t *testing.T) {
	engine, run := fastCase(t, "B1357/S1357:T300,280", 600)
	checked := watch(t, stopping{faulty{engine, 70, 1, 2}, 100}, run)
	if err := checked.Step(t.Context(), 600); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	err := checked.CatchUp(t.Context())
	if got, ok := errors.AsType[*Mismatch](err); !ok || got.Generation != 70 {
		t.Errorf("got %v", err)
	}
}

func TestPatchesOfALongRunKeepToTheirEffort(t *testing.T) {
	for _, test := range []struct {
		second      life.Engine
		generations int64
	}{{nil, 100}, {nil, 11040}, {faulty{}, 100}, {faulty{}, 11040}, {faulty{}, 1e7}} {
		e := &Engine{second: test.second, run: Run{Generations: test.generations, Effort: defaultEffort}}
		e.Engine = assert.Must(newCPU(0)(life.Config{}))(t)
		patches := 0
		for generation := int64(0); generation < test.generations; generation += e.segmentLeft(generation) {
			patches += e.patchCount(generation)
		}
		if allowed := int(e.affordablePatches()); patches < allowed/3 || patches > allowed+fewestPatches {
			t.Errorf("%+v: %d patches, where %d are affordable", test, patches, allowed)
		}
	}
}

func TestTheReferenceGivesUpOnAnExplosion(t *testing.T) {
	var c Case
	c.Soup = life.Soup{Seed: 1, Density: 0.5}
	c.SoupArea = life.Rect{X: 99, Y: 99, Width: 8, Height: 8}
	c.Generations = cycleLength
	engine, _ := fastCase(t, "B1/S012345678", c.Generations)
	run := c.Run()
	run.Effort, run.Second = 70_000*cycleLength, newCPU(0)
	checked := watch(t, engine, run)
	if err := checked.Step(t.Context(), 2*segmentLength); err != nil || checked.Coverage().ReferenceShare() != 1 {
		t.Errorf("the start: covered %v, with error %v", checked.Coverage(), err)
	}
	checked = watch(t, engine, run)
	err := checked.Step(t.Context(), cycleLength)
	if got := checked.Coverage(); err != nil || got.Share() != 1 || got.ReferenceShare() > 0.1 {
		t.Errorf("the whole run: covered %v, with error %v", got, err)
	}
}

func TestTheLongCasesGrowAndSleep(t *testing.T) {
	essential := slices.Collect(Suite(1, 1))[:EssentialCases]
	long := slices.DeleteFunc(essential, func(c Case) bool { return !c.Long })
	if len(long) != 2 {
		t.Fatalf("%d of the essential cases are long", len(long))
	}
	asleep := 0
	for _, c := range long {
		engine, err := newCPU(0)(c.Config)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = engine.Close() })
		if err := errors.Join(c.Run().Load(t.Context(), engine), engine.Step(t.Context(), c.Generations)); err != nil {
			t.Fatal(err)
		}
		before := tileCensuses(t, engine)
		if err := engine.Step(t.Context(), 2); err != nil {
			t.Fatal(err)
		}
		awake, grown := 0, 0
		for area, census := range tileCensuses(t, engine) {
			if area.Intersect(c.SoupArea).Empty() {
				grown++
			}
			if census == before[area] {
				asleep++
			} else {
				awake++
			}
		}
		if awake == 0 || grown == 0 {
			t.Errorf("%v: %d tiles are awake, and %d are outside the soup", c.Config.Rule, awake, grown)
		}
	}
	if asleep < 10 {
		t.Errorf("%d tiles are asleep", asleep)
	}
}

func tileCensuses(t *testing.T, engine life.Engine) map[life.Rect]life.Census {
	t.Helper()
	areas, err := engine.Occupied(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	censuses := map[life.Rect]life.Census{}
	for _, area := range areas {
		if censuses[area], err = engine.Census(t.Context(), area); err != nil {
			t.Fatal(err)
		}
	}
	return censuses
}
