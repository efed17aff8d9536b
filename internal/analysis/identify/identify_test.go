package identify

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gpulife/cpuref"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

const (
	block, blinker, beehive, glider = "xs4_33", "xp2_7", "xs6_696", "xq4_153"
	boat, loaf, ship                = "xs5_253", "xs7_2596", "xs6_356"
)

// load takes RLE, or anything that pattern.Open does, and a rule with its grid.
func load(t testing.TB, newEngine func(life.Config) (life.Engine, error), source, ruleText string) life.Engine {
	t.Helper()
	rule, universe, err := life.ParseRule(ruleText)
	if err != nil {
		t.Fatal(err)
	}
	p, err := pattern.Open(source)
	if strings.HasSuffix(source, "!") {
		p, err = pattern.Read(strings.NewReader("x = 0, y = 0\n"+source), "test")
	}
	engine := assert.OrPanic(newEngine(life.Config{Rule: rule, Universe: universe}))
	t.Cleanup(func() { _ = engine.Close() })
	if err := assert.OrPanic(p, err).Place(t.Context(), engine); err != nil {
		t.Fatal(err)
	}
	return engine
}

func identified(t testing.TB, source, rule string, limit int64) Result {
	t.Helper()
	return assert.OrPanic(Identify(t.Context(), load(t, newCPU, source, rule), Options{Limit: limit, MostPlaces: 100}))
}

func TestTheRPentominoOnEachEngine(t *testing.T) {
	want := map[string]int64{block: 8, glider: 6, beehive: 4, blinker: 4, boat: 1, loaf: 1, ship: 1}
	for name, newEngine := range map[string]func(life.Config) (life.Engine, error){
		"cpu":  newCPU,
		"hash": newHashLife,
	} {
		engine := load(t, newEngine, "r-pentomino", "Life")
		got := assert.OrPanic(Identify(t.Context(), engine, Options{Limit: DefaultLimit, MostPlaces: 6}))
		if got.Kind != Settles || got.Lifespan != 1103 || got.Population != 116 || !maps.Equal(got.Counts(), want) {
			t.Fatalf("%s gives %+v", name, got)
		}
		var bounds life.Rect
		for _, object := range got.Objects {
			for _, place := range object.Places {
				bounds = bounds.Union(place)
				if assert.OrPanic(engine.Census(t.Context(), place)).Bounds != place {
					t.Errorf("no %s fills %v in generation %d", object.Name, place, engine.Generation())
				}
			}
		}
		if bounds.Width != 501 || bounds.Height != 525 || len(got.Objects[0].Places) != 6 {
			t.Errorf("%s gives places within %v: %+v", name, bounds, got.Objects)
		}
	}
}

func TestPublishedLifespans(t *testing.T) {
	checkLifespans(t, map[string][2]int64{
		"diehard": {130, 0}, "b-heptomino": {148, 28}, "pi-heptomino": {173, 55}, "acorn": {5206, 633},
	})
}

func BenchmarkLongLifespans(b *testing.B) {
	for b.Loop() {
		checkLifespans(b, map[string][2]int64{"rabbits": {17331, 1744}, "lidka": {29055, 1625}})
	}
}

// checkLifespans takes the lifespan and the population then, by name.
func checkLifespans(t testing.TB, published map[string][2]int64) {
	for name, want := range published {
		got := identified(t, name, "Life", DefaultLimit)
		if [2]int64{got.Lifespan, got.Population} != want || (got.Kind == Dies) != (name == "diehard") {
			t.Errorf("%s %s at %d with %d cells, want %v", name, got.Kind, got.Lifespan, got.Population, want)
		}
	}
}

func TestPeriodsAndMoves(t *testing.T) {
	for _, want := range []struct {
		source, rule string
		kind         Kind
		code         string
		period       int64
		move         [2]int64
	}{
		{"block", "Life", StillLife, block, 1, [2]int64{}},
		{"2ob2o$2ob2o!", "Life", StillLife, "", 1, [2]int64{}},
		{"pentadecathlon", "Life", Oscillator, "xp15_4r4z4r4", 15, [2]int64{}},
		{"glider", "Life", Spaceship, glider, 4, [2]int64{1, 1}},
		{"glider", "B3/S23:T33,7", Spaceship, glider, 4, [2]int64{1, 1}},
		{"lwss", "B3/S23:P0,20", Spaceship, "xq4_6frc", 4, [2]int64{-2, 0}},
		{"8o!", "B3/S23:T8,2", StillLife, "xs8_vz7", 1, [2]int64{}},
		{"gosper-gun", "Life", Grows, "", 30, [2]int64{}},
		{"simkin-gun", "Life", Grows, "", 120, [2]int64{}},
		{"puffer-train", "Life", Grows, "", 140, [2]int64{70, 0}},
		{"block-layer", "Life", Grows, "", 288, [2]int64{-24, -24}},
	} {
		got := identified(t, want.source, want.rule, 60_000)
		if got.Kind != want.kind || got.Apgcode != want.code || got.Period != want.period ||
			got.Displacement == nil || *got.Displacement != want.move {
			t.Errorf("%v gives %s %q, period %d, moving %v", want, got.Kind, got.Apgcode, got.Period, got.Displacement)
		}
	}
}

func BenchmarkASwitchEngineSoup(b *testing.B) {
	for b.Loop() {
		got := identified(b, "soup:benchseed:194768", "Life", DefaultLimit)
		if got.Period != 384 || got.Counts()["yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"] != 1 {
			b.Errorf("got %+v", got)
		}
	}
}

func TestDebrisIsCountedAtTheChosenGeneration(t *testing.T) {
	count := func(generation int64) int64 {
		options := Options{Limit: DefaultLimit, CountDebrisAt: generation}
		got := assert.OrPanic(Identify(t.Context(), load(t, newCPU, "gosper-gun", "Life"), options))
		if len(got.Objects) != 2 || !got.Objects[1].Grows || !strings.HasPrefix(got.Objects[1].Apgcode, "yl30_1_5_") {
			t.Errorf("generation %d has %+v", generation, got.Objects)
		}
		return got.Counts()[glider]
	}
	if more := count(3300) - count(300); more != 100 {
		t.Errorf("100 periods made %d gliders", more)
	}
}

func TestEachPufferIsCounted(t *testing.T) {
	engine := load(t, newCPU, "block-layer", "Life")
	cells := assert.OrPanic(engine.Read(t.Context(), life.Rect{X: -16, Y: -16, Width: 32, Height: 32}))
	if err := engine.Write(t.Context(), assert.OrPanic(sparse.MirrorX.Bitmap(cells)).Translate(400, 2000)); err != nil {
		t.Fatal(err)
	}
	got := assert.OrPanic(Identify(t.Context(), engine, Options{Limit: 60_000}))
	if count := got.Counts()["yl144_1_16_afb5f3db909e60548f086e22ee3353ac"]; count != 2 || got.Displacement != nil {
		t.Errorf("got %+v", got)
	}
}

func TestADistantCollisionIsWaitedFor(t *testing.T) {
	const source = "bo$2bo$3o500$502b2o$502b2o!"
	if got := identified(t, source, "Life", 1500); got.Kind != Unknown || got.Generation != 1500 || got.Objects != nil {
		t.Errorf("before the collision: %+v", got)
	}
	if got := identified(t, source, "Life", DefaultLimit); !got.HasLifespan() || got.Lifespan < 1990 {
		t.Errorf("after it: %+v", got)
	}
	if got := identified(t, "bo$2bo$3o500$520b2o$520b2o!", "Life", 0); got.Kind != Settles || got.Lifespan != 0 {
		t.Errorf("with the block aside: %+v", got)
	}
}

// Gliders, blocks and blinkers keep their population until they meet.
func TestLifespanIsZeroJustWhenNothingEverMeets(t *testing.T) {
	random, outcomes := rand.New(rand.NewPCG(1, 2)), map[bool]int{}
	for trial := range 120 {
		grid := []string{"B3/S23", "B3/S23:T40,40", "B3/S23:T0,36", "B3/S23:T48,32"}[trial%4]
		engine := load(t, newCPU, "b!", grid)
		for i, name := range []string{"glider", "glider", []string{"block", "blinker"}[trial/4%2]} {
			p := assert.OrPanic(pattern.Open(name))
			cells := assert.OrPanic(p.Read(t.Context(), p.Bounds()))
			cells = assert.OrPanic(sparse.Symmetry(random.IntN(8)).Bitmap(cells))
			x, y := int64(i)*11-16+random.Int64N(5), random.Int64N(24)-14
			if err := engine.Write(t.Context(), cells.Translate(x-cells.Area().X, y-cells.Area().Y)); err != nil {
				t.Fatal(err)
			}
		}
		got := assert.OrPanic(Identify(t.Context(), engine, Options{}))
		record := &recorder{engine: engine}
		if err := record.step(t.Context(), 400); err != nil {
			t.Fatal(err)
		}
		undisturbed := slices.Min(record.populations) == slices.Max(record.populations)
		if got.HasLifespan() != undisturbed {
			t.Errorf("trial %d on %s is %s, with populations %v", trial, grid, got.Kind, record.populations)
		}
		outcomes[undisturbed]++
	}
	if min(outcomes[true], outcomes[false]) < 20 {
		t.Errorf("the trials are one-sided: %v", outcomes)
	}
}

// gliderLoop has the period 60, and 120 more for each lap of 15 cells between its two pentadecathlons.
func gliderLoop(laps int64) string {
	return fmt.Sprintf("%db2bo4bo$%[1]db2ob4ob2o$%[1]db2bo4bo%d$16b2o$17b2o$16bo$2bo4bo$2ob4ob2o$2bo4bo!",
		25+15*laps, 15*laps-1)
}

func TestAGliderBetweenReflectorsIsAnOscillator(t *testing.T) {
	for laps, want := range map[int64]string{3: "xp420_", 22: "ov_p2700"} {
		got := identified(t, gliderLoop(laps), "Life", DefaultLimit)
		if got.Kind != Oscillator || got.Period != 60+120*laps || !strings.HasPrefix(got.Apgcode, want) {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
}

func TestAnObjectIsFoundWhileItsGliderIsInFlight(t *testing.T) {
	for _, limit := range []int64{1500, 1530, 1560} {
		engine := load(t, newCPU, gliderLoop(2), "Life")
		// With a spaceship that leaves, the universe never repeats.
		assert.OK(t, engine.Write(t.Context(), assert.OrPanic(load(t, newCPU, "glider", "Life").
			Read(t.Context(), life.Rect{X: -4, Y: -4, Width: 8, Height: 8})).Translate(200, 200)))
		got := assert.OrPanic(Identify(t.Context(), engine, Options{Limit: limit, LastLook: limit}))
		if got.Kind != Settles || got.Lifespan != 0 || len(got.Objects) != 2 || got.Objects[0].Period != 300 {
			t.Errorf("a look at generation %d gives %+v", limit, got)
		}
	}
}

func TestASpaceshipIsFoundWhileItsSparkIsFarBehind(t *testing.T) {
	// In 32 of its 40 phases, this ship and its spark are separate clusters.
	const rocket = "xq40_0gcuvucgz4pvvvvvp4zhovvvvvohz112pvp211zwrvvvrz03ff7ff3zzy0gzws5n5s"
	for _, limit := range []int64{400, 413, 427} {
		engine := load(t, newCPU, rocket, "B3678/S34678")
		assert.OK(t, engine.Fill(t.Context(), life.Rect{X: 60, Width: 2, Height: 2}, life.Soup{Density: 1}))
		got := assert.OrPanic(Identify(t.Context(), engine, Options{Limit: limit, LastLook: limit}))
		want := map[string]int64{rocket: 1, block: 1}
		if got.Kind != Settles || got.Lifespan != 0 || !maps.Equal(got.Counts(), want) {
			t.Errorf("a look at generation %d gives %+v", limit, got)
		}
	}
}

func TestSpeedsAreSpeltAsUsual(t *testing.T) {
	for want, given := range map[string][3]int64{
		"c/4 diagonal": {1, -1, 4}, "c/2 orthogonal": {-2, 0, 4}, "2c/7 orthogonal": {0, 2, 7},
		"(2,1)c/6": {1, 2, 6}, "c orthogonal": {1, 0, 1}, "c/11 diagonal": {2, 2, 22},
	} {
		if got := Speed([2]int64{given[0], given[1]}, given[2]); got != want {
			t.Errorf("%v is %s, want %s", given, got, want)
		}
	}
}

func TestAGunDoesNotGrowIfItsStreamWillBeStopped(t *testing.T) {
	for _, obstacle := range []life.Rect{{X: 2014, Y: 2000}, {X: -1986, Y: -2000}} {
		engine := load(t, newCPU, "gosper-gun", "Life")
		corner := assert.OrPanic(engine.Census(t.Context(), life.Universe{}.Bounds())).Bounds
		obstacle.Width, obstacle.Height = 2, 2
		if err := engine.Fill(t.Context(), obstacle.Translate(corner.X, corner.Y), life.Soup{Density: 1}); err != nil {
			t.Fatal(err)
		}
		got := assert.OrPanic(Identify(t.Context(), engine, Options{Limit: 3500}))
		if want := map[bool]Kind{true: Unknown, false: Grows}[obstacle.X > 0]; got.Kind != want {
			t.Errorf("with a block at %v it is %s, want %s", obstacle, got.Kind, want)
		}
	}
}

// firstOfCycle steps the reference engine until a generation comes again.
func firstOfCycle(t *testing.T, engine life.Engine) int64 {
	seen := map[uint64]int64{}
	for {
		checksum := assert.OrPanic(engine.Census(t.Context(), engine.Universe().Bounds())).Checksum
		if generation, known := seen[checksum]; known {
			return generation
		}
		seen[checksum] = engine.Generation()
		if err := engine.Step(t.Context(), 1); err != nil {
			t.Fatal(err)
		}
	}
}

func TestOnAFiniteGridTheLifespanStartsTheCycle(t *testing.T) {
	var kinds []Kind
	for _, grid := range []string{
		"B3/S23:T6,6", "B3/S23:T9,8", "B3/S23:T24,24", "B3/S23:P20,13", "B36/S23:T16,20", "B2/S34H:T12,10",
	} {
		rule, universe, _ := life.ParseRule(grid)
		for seed := range uint64(15) {
			config := life.Config{Rule: rule, Universe: universe}
			reference, fast := assert.OrPanic(cpuref.New(config)), assert.OrPanic(newCPU(config))
			soup := life.Soup{Seed: seed, Density: 0.4}
			err := errors.Join(reference.Fill(t.Context(), universe.Bounds(), soup),
				fast.Fill(t.Context(), universe.Bounds(), soup))
			got := assert.OrPanic(Identify(t.Context(), fast, Options{Limit: 50_000}))
			if want := firstOfCycle(t, reference); !got.HasLifespan() || got.Lifespan != want {
				t.Errorf("soup %d of %s %s at %d, want %d", seed, grid, got.Kind, got.Lifespan, want)
			}
			if err = errors.Join(err, reference.Close(), fast.Close()); err != nil {
				t.Fatal(err)
			}
			kinds = append(kinds, got.Kind)
		}
	}
	if !slices.Contains(kinds, Dies) || !slices.Contains(kinds, Settles) {
		t.Errorf("the soups gave only %v", kinds)
	}
}

func TestUnsuitableRulesAndEdgesAreRefused(t *testing.T) {
	for rule, want := range map[string]string{"B03/S23": "B0", "B3/S23:K8*,8": ":K8*,8"} {
		_, err := Identify(t.Context(), load(t, newCPU, "glider", rule), Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", rule, err)
		}
	}
}

func TestCancellingGivesUnknownAtTheGenerationReached(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var reached int64
	got, err := Identify(ctx, load(t, newCPU, "acorn", "Life"), Options{Limit: DefaultLimit, Progress: func(at int64) {
		reached = at
		cancel()
	}})
	if !errors.Is(err, context.Canceled) || got.Kind != Unknown || got.Generation != reached || reached == 0 {
		t.Errorf("got %+v, %v after generation %d", got, err, reached)
	}
}
