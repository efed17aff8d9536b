package worker

import (
	"context"
	"testing"
	"time"

	"gpulife/cpuref"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/view/density"
	"gpulife/internal/view/scene"
	"gpulife/internal/workspace"
	"gpulife/internal/workspace/document"
	"gpulife/life"
)

// cellImager makes pictures that hold every cell that a real one covers.
type cellImager struct{ closeUp bool }

type cellPicture struct {
	density.Layout
	cells      *life.Bitmap
	generation int64
	closeUp    bool
}

func (s cellImager) Sample(ctx context.Context, cells life.Reader, view scene.View, _ bool) (scene.Picture, error) {
	layout := density.Plan(view, density.BoundsOf(cells))
	bitmap, err := cells.Read(ctx, layout.Area.Intersect(density.BoundsOf(cells)))
	return cellPicture{layout, bitmap, cells.(life.Engine).Generation(), s.closeUp}, err
}

func (cellImager) Close() error      { return nil }
func (cellPicture) Tones() []float32 { return nil }
func (cellPicture) Release()         {}

// closeUpFixture runs a soup in passes of 16, beside the reference engine.
type closeUpFixture struct {
	*fixture
	request   Request
	reference life.Engine
}

func startCloseUp(t *testing.T, ruleText string, universe life.Universe) *closeUpFixture {
	rule, _, err := life.ParseRule(ruleText)
	assert.OK(t, err)
	config := life.Config{Rule: rule, Universe: universe}
	area := universe.Bounds().Intersect(life.Rect{X: -300, Y: -300, Width: 600, Height: 600})
	load := func(ctx context.Context, e life.Engine) error {
		e.SetGeneration(1) // odd, for the rules whose background blinks
		return e.Fill(ctx, area, life.Soup{Seed: 1, Density: 0.4})
	}
	newEngine := func(config life.Config) (life.Engine, error) { return cpusimd.New(config, cpusimd.Options{}) }
	r := &closeUpFixture{fixture: &fixture{t: t, woken: make(chan struct{}, 1)}}
	r.reference, err = cpuref.New(config)
	assert.OK(t, err)
	assert.OK(t, load(t.Context(), r.reference))
	options := document.Options{NewEngine: newEngine, Budget: 1 << 24, CheckpointTime: time.Second}
	r.Worker = Start(Config{
		Open: func(ctx context.Context) (*document.Document, error) {
			return document.New(ctx, options, &document.Source{Config: config, Load: load})
		},
		Imager: cellImager{}, CloseUpImager: cellImager{closeUp: true}, NewScratch: newEngine,
		Wake: r.wake, leastPass: 16,
	})
	t.Cleanup(func() { assert.OK(t, r.Stop()) })
	r.request.Running = true
	r.lookAt(area.X, area.Y)
	return r
}

func (r *closeUpFixture) picture() cellPicture {
	shown, _ := r.shown.(cellPicture)
	return shown
}

func (r *closeUpFixture) lookAt(x, y int64) {
	r.t.Helper()
	view := scene.View{X: x, Y: y, Zoom: 8, Width: 80, Height: 80}
	r.request.Views[Cells] = view
	r.SetRequest(r.request)
	r.await("a close-up", func() bool { return r.picture().closeUp && r.picture().Serves(view) })
	r.checkPicture()
}

func (r *closeUpFixture) checkPicture() {
	r.t.Helper()
	got := r.picture()
	want, err := r.reference.Read(r.t.Context(), got.cells.Area())
	assert.OK(r.t, err)
	if got.generation != r.reference.Generation() {
		r.t.Fatalf("generation %d is shown, want %d", got.generation, r.reference.Generation())
	}
	if difference := sparse.DiffBitmaps(got.cells, want); difference != nil {
		r.t.Fatalf("generation %d: %v", got.generation, difference)
	}
}

// play checks that each frame shows the next generation.
func (r *closeUpFixture) play(frames int) {
	r.t.Helper()
	for range frames {
		before := r.reference.Generation()
		r.Allow(1, 1)
		assert.OK(r.t, r.reference.Step(r.t.Context(), 1))
		r.await("the next picture", func() bool { return r.picture().generation != before })
		r.checkPicture()
	}
}

func TestACloseUpShowsEveryGenerationExactly(t *testing.T) {
	// The last tiles are narrower than a pass is long, so life crosses them.
	grid := func(edges life.Edges) life.Universe { return life.Universe{Edges: edges, Width: 520, Height: 520} }
	shifted, shiftedKlein := grid(life.Torus), grid(life.KleinTwistX)
	shifted.ShiftX, shiftedKlein.ShiftX = 300, 1
	for name, test := range map[string]struct {
		rule     string
		universe life.Universe
	}{
		"plane":         {"B3/S23", life.Universe{}},
		"dead":          {"B3/S23", grid(life.Dead)},
		"torus":         {"B3/S23", grid(life.Torus)},
		"tube":          {"B3/S23", life.Universe{Edges: life.Torus, Width: 520}},
		"shifted torus": {"B2/S", shifted},
		"Klein x":       {"B3/S23", shiftedKlein},
		"Klein y":       {"B2a/S12", grid(life.KleinTwistY)},
		"cross-surface": {"B3/S23", grid(life.CrossSurface)},
		"sphere":        {"B2/S", grid(life.Sphere)},
		"B0":            {"B017/S1", grid(life.Torus)},
		"Generations":   {"345/2/4", grid(life.KleinTwistY)},
		"History":       {"LifeHistory", grid(life.Torus)},
		"range 2":       {"R2,C3,S5-10,B6-8", grid(life.Torus)},
	} {
		t.Run(name, func(t *testing.T) {
			r := startCloseUp(t, test.rule, test.universe)
			r.play(21)
			r.lookAt(245, -250)
			r.play(14)
			r.await("a long pass", func() bool { return r.status.Counted == 33 })
		})
	}
}

func TestJobsAndPausesFindTheGenerationShown(t *testing.T) {
	r := startCloseUp(t, "B3/S23", life.Universe{Edges: life.Torus, Width: 520, Height: 520})
	r.play(5)
	erased := life.Rect{X: -260, Y: -260, Width: 30, Height: 30}
	r.Do(doing(workspace.Fill{Area: erased}))
	assert.OK(t, r.reference.Fill(t.Context(), erased, life.Soup{}))
	r.await("the edit", func() bool { return len(r.outcomes) > 0 && r.picture().closeUp })
	r.checkPicture()
	r.play(19)

	r.request.Running = false
	r.SetRequest(r.request)
	r.await("the pause", func() bool { return !r.status.Running })
	r.checkPicture()
	want, err := r.reference.Census(t.Context(), r.reference.Universe().Bounds())
	assert.OK(t, err)
	if got := r.status; got.Generation != 25 || got.Counted != 25 || got.Census != want {
		t.Errorf("paused at %d with %+v of %d, want 25 with %+v", got.Generation, got.Census, got.Counted, want)
	}
}

func TestZoomingOutOfACloseUpKeepsTheGeneration(t *testing.T) {
	r := startCloseUp(t, "B3/S23", life.Universe{})
	r.play(7)
	r.request.Views[Cells] = scene.View{X: -1500, Y: -1500, Zoom: 0.25, Width: 750, Height: 750}
	r.SetRequest(r.request)
	r.await("the whole grid", func() bool { return !r.picture().closeUp })
	r.checkPicture()
}
