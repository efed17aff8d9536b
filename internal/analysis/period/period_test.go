package period

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"gpulife/cpuref"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
)

func load(t *testing.T, rule string, cells *life.Bitmap) life.Engine {
	t.Helper()
	parsed, universe, err := life.ParseRule(rule)
	if err != nil {
		t.Fatal(err)
	}
	engine, err := cpuref.New(life.Config{Rule: parsed, Universe: universe})
	if err != nil {
		t.Fatal(err)
	}
	if err := engine.Write(t.Context(), cells); err != nil {
		t.Fatal(err)
	}
	return engine
}

func step(t *testing.T, engine life.Engine, generations int64) {
	t.Helper()
	if err := engine.Step(t.Context(), generations); err != nil {
		t.Fatal(err)
	}
}

func census(t *testing.T, engine life.Engine) life.Census {
	return assert.OrPanic(engine.Census(t.Context(), engine.Universe().Bounds()))
}

// watch returns the fate of the cells, or nil after the limit.
func watch(t *testing.T, rule string, cells *life.Bitmap, limit int64, stride func() int64) *Result {
	t.Helper()
	var watcher Watcher
	for engine := load(t, rule, cells); engine.Generation() <= limit; step(t, engine, stride()) {
		candidate := assert.OrPanic(watcher.Observe(t.Context(), engine))
		if candidate == nil {
			continue
		}
		scratch, replay := load(t, rule, cells), load(t, rule, cells)
		result := assert.OrPanic(candidate.Confirm(t.Context(), scratch))
		if result == nil {
			continue
		}
		step(t, replay, result.Generation)
		if scratch.Generation() != result.Generation || census(t, scratch) != census(t, replay) {
			t.Errorf("the scratch engine was not left at generation %d", result.Generation)
		}
		return result
	}
	return nil
}

func strides() map[string]func() int64 {
	random := rand.New(rand.NewPCG(1, 2))
	return map[string]func() int64{
		"1":      func() int64 { return 1 },
		"96":     func() int64 { return 96 },
		"uneven": func() int64 { return 1 + random.Int64N(150) },
	}
}

func TestKnownFates(t *testing.T) {
	pair := assert.OrPanic(life.NewBitmap(life.Rect{X: -1, Width: 600, Height: 3}))
	pair.Copy(lifetest.Glider.At(-1, 0))
	pair.Copy(lifetest.Glider.At(500, 0))
	for _, known := range []struct {
		rule  string
		cells *life.Bitmap
		want  string
	}{
		{"Life", lifetest.Diehard.At(0, 0), "dead at generation 130"},
		{"Life", lifetest.Shape(".").At(0, 0), "dead at generation 0"},
		{"Life", lifetest.Shape("oo o.").At(0, 0), "still from generation 1"},
		{"Life", lifetest.Pulsar.At(-6, -6), "period 3 from generation 0"},
		{"Life", lifetest.Shape("oooooooooo").At(0, 0), "period 15 from generation 2"},
		{"Life", lifetest.Glider.At(-2, -2), "period 4 moving (1,1) from generation 0"},
		{"Life", pair, "period 4 moving (1,1) from generation 0"},
		{"Life", lifetest.Spaceship.At(0, 0), "period 4 moving (2,0) from generation 0"},
		{"B3/S23:T33,7", lifetest.Glider.At(14, 1), "period 4 moving (1,1) from generation 0"},
		{"B3/S23:T0,9", lifetest.Glider.At(0, 0), "period 4 moving (1,1) from generation 0"},
	} {
		for name, stride := range strides() {
			if got := fmt.Sprint(watch(t, known.rule, known.cells, 10_000, stride)); got != known.want {
				t.Errorf("%s by %s: got %s, want %s", known.rule, name, got, known.want)
			}
		}
	}
}

func TestGrowthIsNotPeriodic(t *testing.T) {
	if got := watch(t, "Life", lifetest.GosperGun.At(0, 0), 200, strides()["1"]); got != nil {
		t.Errorf("a gun is %v", got)
	}
}

// slowFate keeps every generation. It knows nothing of movement.
func slowFate(t *testing.T, engine life.Engine) Result {
	seen := map[string]int64{}
	for ; ; step(t, engine, 1) {
		generation := engine.Generation()
		if census(t, engine).Population == 0 {
			return Result{Generation: generation, Period: 1, Dead: true}
		}
		bitmap := assert.OrPanic(engine.Read(t.Context(), engine.Universe().Bounds()))
		cells := fmt.Sprint(generation%phases(engine.Rule()), string(bitmap.AppendRows(nil, bitmap.Area())))
		if first, ok := seen[cells]; ok {
			return Result{Generation: first, Period: generation - first}
		}
		seen[cells] = generation
	}
}

func TestSoupsAgreeWithKeepingEveryGeneration(t *testing.T) {
	rules := []string{"B3/S23:P12,11", "B36/S23:K10*,9", "B3/S23:T9+2,8", "B0123/S0124:P5,4", "B3/S23:S10"}
	for _, rule := range rules {
		for seed := range uint64(15) {
			cells := assert.OrPanic(life.NewBitmap(life.Rect{X: -6, Y: -6, Width: 12, Height: 12}))
			life.Soup{Seed: seed, Density: 0.4}.Fill(cells)
			want := slowFate(t, load(t, rule, cells))
			for name, stride := range strides() {
				if got := watch(t, rule, cells, 1_000_000, stride); got == nil || *got != want {
					t.Errorf("%s, seed %d, by %s: got %v, want %v", rule, seed, name, got, want)
				}
			}
		}
	}
}

func TestAFalseLeadIsRefused(t *testing.T) {
	// Two generations on, a glider has the same population and size.
	for _, candidate := range []Candidate{{gap: 2, dy: 1}, {gap: 4, dx: 1}} {
		got := assert.OrPanic(candidate.Confirm(t.Context(), load(t, "Life", lifetest.Glider.At(0, 0))))
		if got != nil {
			t.Errorf("%+v was confirmed as %v", candidate, got)
		}
	}
}

func TestAFullTableStillCatchesALongPeriod(t *testing.T) {
	const period = 5*maxObservations + 1
	watcher := Watcher{seen: map[key]observation{}}
	for i := range int64(2 * period) {
		keys, now := []key{{}, {detail: placed, hash: uint64(i % period)}}, observation{generation: i, ordinal: i}
		if candidate := watcher.findRepeat(keys, now); candidate != nil {
			if candidate.gap != period {
				t.Errorf("the gap is %d, want %d", candidate.gap, period)
			}
			return
		}
		watcher.remember(keys, now)
		if len(watcher.seen) > maxObservations+len(keys) {
			t.Fatalf("the table has grown to %d", len(watcher.seen))
		}
	}
	t.Error("no candidate")
}
