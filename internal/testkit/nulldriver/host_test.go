package nulldriver

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"gpulife/gpu"
	"gpulife/internal/engine/soups"
	"gpulife/internal/engine/tiles"
	"gpulife/internal/platform/opengl"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/view/draw"
	"gpulife/internal/view/scene"
	"gpulife/life"
)

const passLength = 16

// grid is a square of soup, in a universe of its own size or on the plane.
type grid struct {
	side  int64
	edges string
	// mostDispatches is per pass. Pages and seams each take some.
	mostDispatches float64
}

var grids = []grid{
	{4096, "torus", 1.2}, {10000, "torus", 2.2}, {16384, "torus", 1.2}, {65536, "torus", 16}, {70001, "torus", 26},
	{10000, "dead", 1.2}, {4096, "plane", 2}, {16384, "plane", 2}, {65536, "plane", 25},
}

func (g grid) String() string { return fmt.Sprintf("%s-%d", g.edges, g.side) }

var (
	allDie = life.NewRule(func(life.Neighbourhood) bool { return false })
	// emptySoup is too thin to have a cell, but the engine cannot know that.
	emptySoup = life.Soup{Density: 1e-9}
)

func open(t testing.TB) *gpu.Device {
	device := assert.Must(gpu.Attach(Context{}))(t)
	t.Cleanup(func() { assert.OK(t, device.Close()) })
	return device
}

func (g grid) square() life.Universe { return life.Universe{Width: g.side, Height: g.side} }

func (g grid) newEngine(t testing.TB, stepSettled bool) life.Engine {
	config := life.Config{Rule: allDie, Universe: g.square(), MaxMemory: 4 << 30, StepSettled: stepSettled}
	switch g.edges {
	case "torus":
		config.Universe.Edges = life.Torus
	case "plane":
		config.Universe = life.Universe{}
	}
	engine := assert.Must(open(t).NewEngine(config))(t)
	t.Cleanup(func() { assert.OK(t, engine.Close()) })
	return engine
}

// start returns an engine that has compiled its kernels and made its tables.
func (g grid) start(t testing.TB) life.Engine {
	engine := g.newEngine(t, false)
	assert.OK(t, engine.Fill(t.Context(), g.square().Bounds(), emptySoup))
	assert.OK(t, engine.Step(t.Context(), 2048*passLength))
	return engine
}

// measure returns what one step of so many passes costs.
func measure(t *testing.T, engine life.Engine, passes int64) (counts Counts, allocations int) {
	var before, after runtime.MemStats
	TakeCounts()
	runtime.ReadMemStats(&before)
	assert.OK(t, engine.Step(t.Context(), passes*passLength))
	runtime.ReadMemStats(&after)
	return TakeCounts(), int(after.Mallocs - before.Mallocs)
}

// The clock stands still in a synctest bubble, so batches do not depend on this machine.
func TestAPassCostsTheHostNextToNothing(t *testing.T) {
	const passes = 2048
	for _, g := range grids {
		t.Run(g.String(), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				counts, allocations := measure(t, g.start(t), passes)
				t.Logf("%d passes: %+v, %d allocations", passes, counts, allocations)
				// A bounded grid is heard from once per batch, and the plane every 8 passes.
				batches := passes / tiles.MostBatchPasses
				if g.edges == "plane" {
					batches = passes / 8
				}
				for _, limit := range []struct {
					what      string
					got, most int
				}{
					// A step hands over the schedule at its start, and waits for it at its end.
					{"uploads", counts.Uploads, 3}, {"stalls", counts.Stalls, 1},
					{"changes of thread", counts.Requests, 2}, {"allocations", allocations, 40},
					{"waits", counts.Waits, batches + 1}, {"read-backs", counts.ReadBacks, batches + 1},
					{"dispatches", counts.Dispatches, int(g.mostDispatches * passes)},
					// A batch ends with one more, before its read-back.
					{"barriers", counts.Barriers, 3*passes + batches},
					{"missing barriers", counts.MissingBarriers, 0},
					{"calls", counts.Calls, 10 * counts.Dispatches},
				} {
					if limit.got > limit.most {
						t.Errorf("%d %s, want at most %d", limit.got, limit.what, limit.most)
					}
				}
				if counts.Dispatches < passes {
					t.Errorf("only %d dispatches were made", counts.Dispatches)
				}
			})
		})
	}
}

func threadOf(engine life.Engine) *opengl.Thread {
	store, _ := engine.(tiles.Tiled).Store()
	return store.(draw.Reducer).Thread()
}

// llvmpipe needs no barriers, so this driver checks them.
func TestEveryUseOfAShadersResultsFollowsItsBarrier(t *testing.T) {
	TakeCounts()
	for _, g := range []grid{{side: 700, edges: "torus"}, {side: 700, edges: "plane"}} {
		engine := g.start(t)
		sampling := tiles.Sampling{Every: 7, Record: func(_, _ int64) {}}
		assert.OK(t, engine.(tiles.Sampler).StepSampling(t.Context(), 5000, sampling))
		area := life.Rect{X: -2000, Y: -2000, Width: 4000, Height: 4000}
		cells, err := engine.Read(t.Context(), area)
		assert.OK(t, err)
		assert.OK(t, engine.Step(t.Context(), 3))
		assert.OK(t, engine.Write(t.Context(), cells))
		assert.OK(t, engine.Fill(t.Context(), area, emptySoup))
		assert.OK(t, engine.Step(t.Context(), 100))
		_, err = engine.Census(t.Context(), area)
		assert.OK(t, err)
		for _, imager := range []scene.Imager{draw.NewImager(nil), draw.NewImager(threadOf(engine))} {
			_, err = imager.Sample(t.Context(), engine, scene.View{Zoom: 0.25, Width: 400, Height: 300}, true)
			assert.OK(t, errors.Join(err, imager.Close()))
		}
	}
	stepper := assert.Must(open(t).NewSoupStepper(life.Rule{}))(t)
	assert.OK(t, errors.Join(stepper.Step(&soups.Batch{Soups: make([]soups.Span, 200)}), stepper.Close()))
	counts := TakeCounts()
	if counts.MissingBarriers+counts.Overruns+counts.DirectReads != 0 || counts.Dispatches == 0 {
		t.Errorf("got %+v, want dispatches and no faults", counts)
	}
}

// BenchmarkHostAlone gives the rate that the host would allow an infinitely fast GPU.
func BenchmarkHostAlone(b *testing.B) {
	const generations = 8192
	for _, g := range grids {
		b.Run(g.String(), func(b *testing.B) {
			engine := g.start(b)
			for b.Loop() {
				assert.OK(b, engine.Step(b.Context(), generations))
			}
			updates := float64(g.side*g.side) * generations * float64(b.N)
			b.ReportMetric(updates/b.Elapsed().Seconds()/1e12, "T-updates/s")
		})
	}
}

// BenchmarkModelOfAnH200 runs the real engine against a model of that GPU's clock. Its rates are no
// measurement of a GPU. A cold run is the first step of a new soup, with every cell stepped, as in
// gpulife bench. A warm one goes on from the last, and watches for settled tiles, as in gpulife run.
func BenchmarkModelOfAnH200(b *testing.B) {
	SetModelled(true)
	defer SetModelled(false)
	for _, g := range grids {
		generations := int64(4096)
		if g.side > 16384 {
			generations = 512
		}
		b.Run(g.String(), func(b *testing.B) {
			b.Run("cold", func(b *testing.B) { g.model(b, true, generations) })
			b.Run("warm", func(b *testing.B) { g.model(b, false, int64(2e13)/(g.side*g.side)&^(passLength-1)) })
		})
	}
}

func (g grid) model(b *testing.B, cold bool, generations int64) {
	engine := g.newEngine(b, cold)
	var rates, checking []float64
	for b.Loop() {
		if cold || len(rates) == 0 {
			assert.OK(b, engine.Fill(b.Context(), engine.Universe().Bounds(), life.Soup{}))
			assert.OK(b, engine.Fill(b.Context(), g.square().Bounds(), emptySoup))
			assert.Must(engine.Census(b.Context(), engine.Universe().Bounds()))(b)
		}
		checked := engine.(tiles.Metered).Usage().Checking
		began := time.Now()
		assert.OK(b, engine.Step(b.Context(), generations))
		seconds := time.Since(began).Seconds()
		rates = append(rates, float64(g.side*g.side*generations)/seconds/1e12)
		checking = append(checking, (engine.(tiles.Metered).Usage().Checking-checked).Seconds()/seconds)
	}
	slices.Sort(rates)
	b.ReportMetric(rates[len(rates)/2], "modelled-T/s")
	var share float64
	for _, each := range checking {
		share += each / float64(len(checking))
	}
	b.ReportMetric(100*share, "%-spot-checks")
}
