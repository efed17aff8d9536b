package verify

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gpulife/cpuref"
	"gpulife/internal/engine/start"
	"gpulife/internal/headless/verify/edgecases"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

// faulty flips one cell on reaching a generation.
type faulty struct {
	life.Engine
	generation, x, y int64
}

func (f faulty) Step(ctx context.Context, generations int64) error {
	for range generations {
		if err := f.Engine.Step(ctx, 1); err != nil {
			return err
		}
		if f.Generation() != f.generation {
			continue
		}
		cell, err := f.Read(ctx, life.Rect{X: f.x, Y: f.y, Width: 1, Height: 1})
		if err != nil {
			return err
		}
		cell.Set(f.x, f.y, !cell.Get(f.x, f.y))
		if err := f.Write(ctx, cell); err != nil {
			return err
		}
	}
	return nil
}

// miscounting has the right cells and the wrong population.
type miscounting struct{ life.Engine }

func (m miscounting) Census(ctx context.Context, area life.Rect) (life.Census, error) {
	census, err := m.Engine.Census(ctx, area)
	census.Population++
	return census, err
}

// misfilling takes the wrong seed.
type misfilling struct{ life.Engine }

func (m misfilling) Fill(ctx context.Context, area life.Rect, soup life.Soup) error {
	soup.Seed++
	return m.Engine.Fill(ctx, area, soup)
}

func soupCase(t *testing.T, rule string, generations int64) (life.Engine, Run) {
	t.Helper()
	c := Case{Start: start.Start{Soup: life.Soup{Seed: 1, Density: 0.4}}, Generations: generations}
	var err error
	if c.Config.Rule, c.Config.Universe, err = life.ParseRule(rule); err != nil {
		t.Fatal(err)
	}
	c.SoupArea = start.SoupArea(c.Config.Universe, 400, 400)
	engine, err := cpuref.New(c.Config)
	if err != nil {
		t.Fatal(err)
	}
	return engine, c.Run()
}

// The rules are explosive, so that a margin too thin would show, and the
// hexagonal one would show a mirrored patch.
func TestPatchesAgreeWithARightEngine(t *testing.T) {
	for _, rule := range []string{
		"B1357/S1357:T300,280", "B1357/S1357:P300,280", "B1357/S1357:K300*+1,280",
		"B135/S024H:K300,281*", "B135/S024H:C301,280", "B135/S024H:S290",
		"B1357/S1357:T300+70,280", "B1357/S1357:T3000,30", "B1357/S1357:P0,300",
		"B1357/S1357", "B0123/S0124:T300,280",
	} {
		engine, run := soupCase(t, rule, 40)
		run.Effort = 1
		coverage, err := Check(t.Context(), engine, run)
		if err != nil || coverage.Patches == 0 || coverage.Share() <= 0 || coverage.Share() >= 1 {
			t.Errorf("%s: covered %v, with error %v", rule, coverage, err)
		}
		shifted := strings.Contains(rule, "T300+")
		if strings.Contains(coverage.String(), "none at the edges") != shifted {
			t.Errorf("%s: covered %v", rule, coverage)
		}
	}
}

func TestPatchesLieAcrossTwistedEdges(t *testing.T) {
	for _, grid := range []string{"K330*+1,280", "K280,330*+1", "K331*,3", "C301,280", "S291"} {
		engine, run := soupCase(t, "B135/S024H:"+grid, segmentLength)
		if err := run.Load(t.Context(), engine); err != nil {
			t.Fatal(err)
		}
		checked, bounds := &Engine{Engine: engine}, engine.Universe().Bounds()
		s := &segment{}
		onEdges := [][2]int64{
			{-40, bounds.Y}, {70, bounds.Bottom() - 1}, {bounds.X, 0}, {bounds.Right() - 1, bounds.Y / 3},
		}
		for _, place := range onEdges {
			patch, ok := spreadOf(engine.Rule()).patchAround(engine.Universe(), place[0], place[1])
			p, err := checked.copyPatch(t.Context(), engine.Read, patch)
			trustsPlace := func(w window) bool { return w.trusted.Contains(place[0], place[1]) }
			if !ok || err != nil || !slices.ContainsFunc(p.windows, trustsPlace) {
				t.Fatalf("%s: no patch holds %v: %v", grid, place, err)
			}
			s.probes = append(s.probes, p)
		}
		if err := errors.Join(engine.Step(t.Context(), segmentLength), checked.check(t.Context(), s)); err != nil {
			t.Errorf("%s: %v", grid, err)
		}
	}
}

func TestAWrongCellIsLocated(t *testing.T) {
	for _, fault := range []struct {
		rule   string
		effort float64
		x, y   int64
	}{
		{"B1357/S1357:T90,70", 0, 17, -3},
		{"B1357/S1357:T300,280", 1, 149, -140},
	} {
		engine, run := soupCase(t, fault.rule, 100)
		run.Effort = fault.effort
		_, err := Check(t.Context(), faulty{engine, 35, fault.x, fault.y}, run)
		got, ok := errors.AsType[*Mismatch](err)
		if !ok || got.Generation != 35 || got.Cell == nil || got.Cell.X != fault.x || got.Cell.Y != fault.y {
			t.Errorf("%+v: got %v", fault, err)
		}
	}
}

func TestWrongCountsAndSoupsAreCaught(t *testing.T) {
	for _, effort := range []float64{0, 1} {
		engine, run := soupCase(t, "B3/S23:T300,280", 1)
		run.Effort = effort
		_, err := Check(t.Context(), miscounting{engine}, run)
		if got, ok := errors.AsType[*Mismatch](err); !ok || got.Cell != nil {
			t.Errorf("a wrong population gave %v", err)
		}
		_, err = Check(t.Context(), misfilling{engine}, run)
		if got, ok := errors.AsType[*Mismatch](err); !ok || got.Cell == nil || got.Generation != 0 {
			t.Errorf("a wrong soup gave %v", err)
		}
	}
}

func TestAnImpossibleStepIsAnError(t *testing.T) {
	engine, run := soupCase(t, "B3/S23:T8,8", 1)
	checked := watch(t, engine, run)
	assert.OK(t, checked.Step(t.Context(), 1))
	for _, generations := range []int64{-1, math.MaxInt64} {
		if checked.Step(t.Context(), generations) == nil {
			t.Errorf("a step of %d generations gave no error", generations)
		}
	}
}

func TestTheSuiteCoversEveryEdgeKernelAndRule(t *testing.T) {
	edges, kernels, rules := map[life.Edges]bool{}, map[int]bool{}, map[life.Rule]bool{}
	count := 0
	for c := range Suite(1, 9) {
		if err := c.Config.Validate(); err != nil {
			t.Error(err)
		}
		count++
		if count <= edgecases.Kinds {
			edges[c.Config.Universe.Edges] = true
		}
		kernels[c.Kernel], rules[c.Config.Rule] = true, true
	}
	if len(edges) != int(life.Sphere)+1 || len(kernels) != 9 || len(rules) != suiteRules+len(familyRules) {
		t.Errorf("got %d edges, %d kernels and %d rules", len(edges), len(kernels), len(rules))
	}
}
