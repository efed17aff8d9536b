package gpu

// The conformance suite's steps are short, as the reference engine is slow. These
// make long ones, and compare the device's schedule with the host's.

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.3-core/gl"

	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/engine/tiles"
	"gpulife/internal/platform/gpus"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
	"gpulife/shaders"
)

// These have the hardware default's layout and length of pass. On llvmpipe the
// first compiles faster than it does, and the second runs faster.
var (
	smallColumns = shaders.Shape{Layout: shaders.Columns, Generations: 16, Words: 4, Rows: 3, ThreeInputGates: true}
	quickColumns = shaders.Shape{Layout: shaders.Columns, Generations: 16, Words: 4, Rows: 9, ThreeInputGates: true}
)

func hostScheduled(newEngine lifetest.Constructor) lifetest.Constructor {
	return func(config life.Config) (life.Engine, error) {
		engine, err := newEngine(config)
		if err == nil {
			storeOf(engine).hostSchedules = true
		}
		return engine, err
	}
}

func cpuEngine(config life.Config) (life.Engine, error) {
	return cpusimd.New(config, cpusimd.Options{})
}

// openAsHardware returns a device that is sent work ahead and read late, as a real GPU is.
func openAsHardware(t *testing.T) *Device {
	device := open(t)
	device.profile = hardwareProfile(gpus.NVIDIA, 0)
	// Small grids then take every variant of a kernel.
	device.profile.fewTiles = 4
	device.profile.leastSparedTiles = 1
	return device
}

func TestTheHostsScheduleConforms(t *testing.T) {
	newEngine := hostScheduled(engines(open(t), Tuning{Shape: smallColumns, Test: textures(threeTileSide)}))
	lifetest.Random(t, newEngine, lifetest.Options{Cases: 20, Rules: 1, Seed: 5})
	lifetest.Sampling(t, newEngine)
}

// longRun is a start that shows some side of a schedule.
type longRun struct {
	rule        string
	soup        life.Rect
	density     float64
	generations int64
}

var longRuns = []longRun{
	// Growth at one cell per generation, through whole tiles and over narrow ones.
	{"B1357/S1357", life.Rect{X: -3, Y: 250, Width: 9, Height: 9}, 0.5, 700},
	{"B1357/S1357:T2305,2050", life.Rect{X: 880, Y: 760, Width: 9, Height: 9}, 0.5, 600},
	{"B1357/S1357:P2305,2050", life.Rect{X: 880, Y: 760, Width: 9, Height: 9}, 0.5, 400},
	// Tiles that fall asleep, and gliders that wake them or leave them behind.
	{"B3/S23", life.Rect{X: -300, Y: -300, Width: 600, Height: 600}, 0.06, 4000},
	{"B3/S23:T1030,777", life.Rect{X: -600, Y: -600, Width: 1200, Height: 1200}, 0.06, 3000},
	// Full and busy, and so mostly unwatched.
	{"B3/S23:T600,520", life.Rect{X: -300, Y: -300, Width: 600, Height: 600}, 0.4, 2000},
	{"B3/S23:T600+70,520", life.Rect{X: -300, Y: -300, Width: 600, Height: 600}, 0.4, 600},
}

func (r longRun) start(t *testing.T, newEngine lifetest.Constructor, budget int64) life.Engine {
	rule, universe, err := life.ParseRule(r.rule)
	assert.OK(t, err)
	engine := assert.Must(newEngine(life.Config{Rule: rule, Universe: universe, MaxMemory: budget}))(t)
	t.Cleanup(func() { assert.OK(t, engine.Close()) })
	assert.OK(t, engine.Fill(t.Context(), r.soup, life.Soup{Seed: 11, Density: r.density}))
	return engine
}

// sameCells brings an engine up to the generation of the one under test, and compares them.
func sameCells(t *testing.T, got, want life.Engine) {
	t.Helper()
	assert.OK(t, want.Step(t.Context(), got.Generation()-want.Generation()))
	difference, err := sparse.Diff(t.Context(), got, want)
	assert.OK(t, err)
	bounds := got.Universe().Bounds()
	gotCensus := assert.Must(got.Census(t.Context(), bounds))(t)
	wantCensus := assert.Must(want.Census(t.Context(), bounds))(t)
	if difference != nil || gotCensus != wantCensus {
		t.Fatalf("generation %d: %v; census %+v, want %+v", got.Generation(), difference, gotCensus, wantCensus)
	}
}

func TestTheSchedulesAgreeOverLongSteps(t *testing.T) {
	software, hardware := open(t), openAsHardware(t)
	for _, run := range longRuns {
		t.Run(run.rule, func(t *testing.T) {
			want := run.start(t, hostScheduled(engines(software, Tuning{Shape: shaders.SoftwareShape})), 0)
			// llvmpipe is slow at columns, and the schedule is the same for any shape.
			lateShape := quickColumns
			if run.generations > 2000 {
				lateShape = shaders.SoftwareShape
			}
			for _, newEngine := range []lifetest.Constructor{
				engines(software, Tuning{Shape: shaders.SoftwareShape}),
				engines(hardware, Tuning{Shape: lateShape, Test: textures(threeTileSide)}),
			} {
				got := run.start(t, newEngine, 0)
				assert.OK(t, got.Step(t.Context(), run.generations/16*16))
				sameCells(t, got, want)
				if sent := storeOf(got).schedule.batches.sent; sent == 0 {
					t.Error("the device scheduled nothing")
				}
			}
			sameCells(t, want, run.start(t, cpuEngine, 0))
		})
	}
}

// overdue is a context that is always at its deadline, which makes batches as
// short as they get, and that ends after a number of looks.
type overdue struct {
	context.Context
	looks int
}

func (c *overdue) Deadline() (time.Time, bool) { return time.Time{}, true }

func (c *overdue) Err() error {
	c.looks--
	if c.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestStepsMayBeInterruptedAtAnyMoment(t *testing.T) {
	hardware := openAsHardware(t)
	shapes := []shaders.Shape{quickColumns, shaders.SoftwareShape}
	for i, run := range []longRun{
		{"B3/S23", life.Rect{X: -700, Y: -600, Width: 1400, Height: 1200}, 0.07, 640},
		{"B3/S23:T1800,1500", life.Rect{X: -900, Y: -800, Width: 1800, Height: 1600}, 0.4, 200},
	} {
		random := rand.New(rand.NewPCG(uint64(i), 1))
		got := run.start(t, engines(hardware, Tuning{Shape: shapes[i], Test: textures(smallSide)}), 0)
		want := run.start(t, cpuEngine, 0)
		withinPass := 0
		for got.Generation() < run.generations {
			before := got.Generation()
			var gotRows, wantRows [][2]int64
			every := []int64{0, 0, 1, 50}[random.IntN(4)]
			ctx := &overdue{t.Context(), 1 + random.IntN(7)}
			err := got.(tiles.Sampler).StepSampling(ctx, 1<<20, rowsOf(every, &gotRows))
			if !errors.Is(err, context.Canceled) {
				t.Fatalf("got %v", err)
			}
			done := got.Generation() - before
			assert.OK(t, want.(tiles.Sampler).StepSampling(t.Context(), done, rowsOf(every, &wantRows)))
			if !slices.Equal(gotRows, wantRows) {
				t.Fatalf("%s: got populations %v, want %v", run.rule, gotRows, wantRows)
			}
			if got.Generation() == before {
				withinPass++
			}
			switch random.IntN(6) {
			case 0:
				sameCells(t, got, want)
			case 1:
				acorn := lifetest.Acorn.At(random.Int64N(1400)-700, random.Int64N(1200)-600)
				assert.OK(t, errors.Join(got.Write(t.Context(), acorn), want.Write(t.Context(), acorn)))
			}
		}
		sameCells(t, got, want)
		if withinPass == 0 {
			t.Errorf("%s: no step ended within a pass", run.rule)
		}
	}
}

func rowsOf(every int64, rows *[][2]int64) tiles.Sampling {
	return tiles.Sampling{Every: every, Record: func(generation, population int64) {
		*rows = append(*rows, [2]int64{generation, population})
	}}
}

func TestTheMarginTakesNothingFromTheBudget(t *testing.T) {
	const budget = 36 * 17 << 10 // 36 tiles
	newEngine := engines(openAsHardware(t), Tuning{Shape: quickColumns})
	got, want := longRuns[0].start(t, newEngine, budget), longRuns[0].start(t, hostScheduled(newEngine), budget)
	for _, engine := range []life.Engine{got, want} {
		err := engine.Step(t.Context(), 16*100)
		if _, ranOut := errors.AsType[*life.MemoryError](err); !ranOut {
			t.Fatalf("got %v, want to run out of memory", err)
		}
	}
	if got.Generation() != want.Generation() || storeOf(got).schedule.batches.sent == 0 {
		t.Fatalf("stopped at generation %d, and the host's schedule at %d", got.Generation(), want.Generation())
	}
	sameCells(t, got, want)
}

func TestAGlidersMarginMovesWithIt(t *testing.T) {
	for _, stride := range []int64{16, 8000} {
		engine := assert.Must(engines(openAsHardware(t), Tuning{Shape: quickColumns})(life.Config{}))(t)
		assert.OK(t, engine.Write(t.Context(), lifetest.Glider.At(0, 0)))
		for engine.Generation() < 8000 {
			assert.OK(t, engine.Step(t.Context(), stride))
		}
		bounds := assert.Must(engine.Census(t.Context(), engine.Universe().Bounds()))(t).Bounds
		if slots := storeOf(engine).schedule.slots; bounds.X != 2000 || slots > 24 {
			t.Errorf("by %d: the glider is at %v, and took %d slots", stride, bounds, slots)
		}
		assert.OK(t, engine.Close())
	}
}

// A soup spreads and settles, so that its passes go with and without comparing.
func TestAPlaneThatSeldomComparesStillSettles(t *testing.T) {
	run := longRun{rule: "B3/S23", soup: life.Rect{X: -256, Y: -256, Width: 512, Height: 512}, density: 0.4}
	got := run.start(t, engines(openAsHardware(t), Tuning{Shape: shaders.SoftwareShape}), 0)
	assert.OK(t, got.Step(t.Context(), 1600))
	sameCells(t, got, run.start(t, cpuEngine, 0))
	compared := map[bool]bool{}
	for v := range storeOf(got).kernels.ready {
		compared[v.compare] = true
	}
	if len(compared) != 2 {
		t.Errorf("want passes that compare and passes that do not, got %v", compared)
	}

	assert.OK(t, got.Fill(t.Context(), got.Universe().Bounds(), life.Soup{}))
	assert.OK(t, got.Write(t.Context(), lifetest.Diehard.At(-3, -1)))
	assert.OK(t, got.Fill(t.Context(), life.Rect{X: 600, Y: 255, Width: 1, Height: 3}, life.Soup{Density: 1}))
	// Only a universe that is found to sleep could get this far.
	assert.OK(t, got.Step(t.Context(), 1<<40))
	if census := assert.Must(got.Census(t.Context(), got.Universe().Bounds()))(t); census.Population != 3 {
		t.Errorf("got %+v, want a blinker", census)
	}
}

// Under a driver that clears the states late, every tile would seem blank and be dropped.
func TestAScheduleThatTheDriverLosesIsAnError(t *testing.T) {
	engine := assert.Must(engines(openAsHardware(t), Tuning{Shape: quickColumns})(life.Config{}))(t)
	assert.OK(t, engine.Write(t.Context(), lifetest.Acorn.At(0, 0)))
	states := &storeOf(engine).schedule.states
	// Record is called on the device's thread, between batches.
	clearStates := tiles.Sampling{Every: 16, Record: func(_, _ int64) {
		zeros := make([]byte, headerBytes+states.size)
		states.Bind(gl.COPY_WRITE_BUFFER)
		gl.BufferSubData(gl.COPY_WRITE_BUFFER, 0, len(zeros), gl.Ptr(zeros))
	}}
	if err := engine.(tiles.Sampler).StepSampling(t.Context(), 1024, clearStates); !errors.Is(err, ErrLost) {
		t.Errorf("stepping gave %v", err)
	}
	if census, err := engine.Census(t.Context(), engine.Universe().Bounds()); !errors.Is(err, ErrLost) {
		t.Errorf("a census then gave %+v, %v", census, err)
	}
}
