package pattern_test

import (
	"os"
	"slices"
	"testing"

	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/gollytest"
	"gpulife/life"
	"gpulife/pattern"
)

type motion struct{ period, dx, dy int64 }

var (
	motions = map[string]motion{
		"block": {1, 0, 0}, "beehive": {1, 0, 0}, "loaf": {1, 0, 0}, "boat": {1, 0, 0}, "eater": {1, 0, 0},
		"blinker": {2, 0, 0}, "toad": {2, 0, 0}, "beacon": {2, 0, 0}, "pulsar": {3, 0, 0}, "figure-eight": {8, 0, 0},
		"koks-galaxy": {8, 0, 0}, "pentadecathlon": {15, 0, 0},
		"queen-bee-shuttle": {30, 0, 0}, "twin-bees-shuttle": {46, 0, 0},
		"glider": {4, 1, 1}, "lwss": {4, -2, 0}, "mwss": {4, -2, 0}, "hwss": {4, -2, 0},
		"weekender": {7, 0, -2}, "loafer": {7, -1, 0}, "copperhead": {10, 0, -1},
	}
	// growth is the cells gained in each period, from a generation on.
	growth = map[string]struct{ from, period, cells int64 }{
		"gosper-gun": {0, 30, 5}, "simkin-gun": {240, 120, 5},
		"p46-gun": {0, 46, 5}, "p60-gun": {60, 60, 5}, "b52-bomber": {0, 104, 10},
		"puffer-train": {8400, 420, 1320}, "block-layer": {2000, 288, 32},
	}
	lifespans = map[string]struct{ generation, population int64 }{
		"r-pentomino": {1103, 116}, "b-heptomino": {148, 28}, "pi-heptomino": {173, 55}, "diehard": {130, 0},
		"herschel": {128, 24}, "acorn": {5206, 633}, "rabbits": {17331, 1744}, "lidka": {29055, 1625},
	}
)

func TestBuiltInsBehaveAsDescribed(t *testing.T) {
	for _, entry := range pattern.Library() {
		t.Run(entry.Name, func(t *testing.T) {
			p, err := pattern.Open(entry.Name)
			assert.OK(t, err)
			if corner := p.Bounds(); corner.X != 0 || corner.Y != 0 || p.Name != entry.Name || len(p.Warnings) > 0 {
				t.Errorf("%q is at %v, with warnings %q", p.Name, corner, p.Warnings)
			}
			switch entry.Kind {
			case "methuselah":
				checkLifespan(t, p)
			case "gun", "growth":
				checkGrowth(t, p)
			case "eater", "reflector", "conduit":
				checkJobs(t, p)
			case "History", "Generations", "WireWorld", "Larger than Life", "von Neumann":
				checkFamilyPattern(t, p)
			default:
				if got := motionOf(t, placed(t, p)); got != motions[entry.Name] {
					t.Errorf("moves as %+v, want %+v", got, motions[entry.Name])
				}
			}
		})
	}
}

func motionOf(t *testing.T, engine life.Engine) motion {
	start := runsOf(t, engine)
	for engine.Generation() < 100 {
		assert.OK(t, engine.Step(background, 1))
		if now := runsOf(t, engine); slices.Equal(fromFirstCell(now), fromFirstCell(start)) {
			return motion{engine.Generation(), now[0].x - start[0].x, now[0].y - start[0].y}
		}
	}
	t.Fatal("it does not repeat")
	return motion{}
}

// populationAt asks Golly, which is much quicker than the reference engine.
func populationAt(t *testing.T, p *pattern.Pattern, generation int64) (population int64) {
	for _, r := range runsOf(t, gollytest.EvolveShape(t, written(t, pattern.RLE, p, p.Header), generation)) {
		population += r.length
	}
	return population
}

func checkLifespan(t *testing.T, p *pattern.Pattern) {
	want := lifespans[p.Name]
	// Settled ash has period 2, or 6 with a pulsar in it.
	const cycle = 6
	at := func(offset int64) int64 { return populationAt(t, p, want.generation+offset) }
	if at(0) != want.population || at(cycle) != want.population || at(-1) == at(cycle-1) {
		t.Errorf("populations %d, %d, %d around generation %d; want it to settle there at %d",
			at(-1), at(0), at(1), want.generation, want.population)
	}
}

func checkGrowth(t *testing.T, p *pattern.Pattern) {
	want := growth[p.Name]
	start := populationAt(t, p, want.from)
	for _, periods := range []int64{1, 2, 7} {
		gained := populationAt(t, p, want.from+periods*want.period) - start
		if gained != periods*want.cells || gained == 0 {
			t.Errorf("gained %d cells in %d periods, want %d each", gained, periods, want.cells)
		}
	}
}

func TestAFileHidesABuiltInFromOpenButNotFromItsEntry(t *testing.T) {
	t.Chdir(t.TempDir())
	entry := pattern.Library()[0]
	assert.OK(t, os.WriteFile(entry.Name, []byte("o!"), 0o600))
	file, err := pattern.Open(entry.Name)
	assert.OK(t, err)
	builtIn, err := entry.Open()
	assert.OK(t, err)
	if drawing(t, file) != "0,0 O" || drawing(t, builtIn) != "0,0 OO/OO" {
		t.Errorf("the file is %s and the entry %s", drawing(t, file), drawing(t, builtIn))
	}
}
