package document

import (
	"errors"
	"testing"

	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

func newFast(config life.Config) (life.Engine, error) { return cpusimd.New(config, cpusimd.Options{}) }

// atMemoryLimit returns cells that fit their budget of five tiles, though a replay
// of them does not. A lone cell on a corner needs four tiles, which single steps
// give back and one long pass keeps.
func atMemoryLimit(t *testing.T) *Document {
	options, source := largeBudget, blank()
	options.NewEngine = newFast
	source.Config.MaxMemory = 90 << 10
	d := assert.OrPanic(New(t.Context(), options, source))
	t.Cleanup(func() { assert.PanicOn(d.Close()) })
	assert.PanicOn(d.BeginStroke(Cell{}, 1))
	for range 3 {
		assert.PanicOn(d.Step(t.Context(), 1))
	}
	fourTiles := life.Rect{X: 10 * sparse.TileSide, Width: 4 * sparse.TileSide, Height: 9}
	assert.PanicOn(d.Fill(t.Context(), fourTiles, life.Soup{Seed: 1, Density: 0.5}))
	return d
}

func TestUndoWorksAtTheMemoryLimit(t *testing.T) {
	d := atMemoryLimit(t)
	want := snapshotOf(d.engine)
	assert.PanicOn(d.BeginStroke(Cell{10 * sparse.TileSide, 20}, 1))
	if err := d.Undo(t.Context()); err != nil || !d.Intact() || snapshotOf(d.engine) != want {
		t.Errorf("got %v and %+v, want %+v", err, snapshotOf(d.engine), want)
	}
}

func TestAnEditPastTheBudgetIsRefusedAndLosesNothing(t *testing.T) {
	d := atMemoryLimit(t)
	assert.PanicOn(d.BeginStroke(Cell{10 * sparse.TileSide, 20}, 1))
	want := snapshotOf(d.engine)
	for range 2 { // the second time, a replay has gone before
		err := d.ContinueStroke(Cell{d.stroke.at.X + 20*sparse.TileSide, 20})
		_, refused := errors.AsType[*life.MemoryError](err)
		if !refused || !d.Intact() || snapshotOf(d.engine) != want {
			t.Fatalf("got %v and %+v, want %+v", err, snapshotOf(d.engine), want)
		}
	}
}

// ranOutOfMemory returns a gun that was run in long steps, which need fewer tiles than single ones.
func ranOutOfMemory(t *testing.T, budget int64) *Document {
	options := largeBudget
	options.NewEngine = newFast
	source := &Source{Config: life.Config{MaxMemory: budget}, Load: assert.OrPanic(pattern.Open("gosper-gun")).Place}
	d := assert.OrPanic(New(t.Context(), options, source))
	t.Cleanup(func() { assert.PanicOn(d.Close()) })
	for d.Step(t.Context(), 1000) == nil {
	}
	return d
}

func TestGenerationsThatFittedOnceCanBeSteppedToAgain(t *testing.T) {
	for _, budget := range []int64{90 << 10, 150 << 10} {
		d := ranOutOfMemory(t, budget)
		want := snapshotOf(d.engine)
		assert.PanicOn(d.Rewind(t.Context(), want.generation-5))
		for range 5 {
			assert.PanicOn(d.Step(t.Context(), 1))
		}
		if got := snapshotOf(d.engine); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
		if _, refused := errors.AsType[*life.MemoryError](d.Step(t.Context(), 2000)); !refused {
			t.Errorf("the budget of %d bytes no longer holds", budget)
		}
	}
}

func TestAnEditThatNeedsNoMemoryWorksAfterAReplayPastTheBudget(t *testing.T) {
	d := ranOutOfMemory(t, 150<<10)
	assert.PanicOn(d.Rewind(t.Context(), d.engine.Generation()-5))
	if err := d.BeginStroke(Cell{}, 1); err != nil {
		t.Error(err)
	}
}
