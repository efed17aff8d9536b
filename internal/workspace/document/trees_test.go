package document

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/auto"
	"gpulife/internal/engine/hashlife"
	"gpulife/internal/machine"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

const trillion = 1_000_000_000_000

func named(name string) *Source {
	return &Source{Load: func(ctx context.Context, engine life.Engine) error {
		return assert.OrPanic(pattern.Open(name)).Place(ctx, engine)
	}}
}

func openOn(t *testing.T, engine string, checkpointTime time.Duration, source *Source) *Document {
	backend := machine.Options{Engine: engine, MaxMemory: 256 << 20}.On(nil)
	options := Options{NewEngine: backend.NewEngine, Budget: 1 << 26, CheckpointTime: checkpointTime}
	d := assert.OrPanic(New(context.Background(), options, source))
	t.Cleanup(func() { assert.PanicOn(d.Close()) })
	return d
}

func hugeGun(t *testing.T, engine string, checkpointTime time.Duration) *Document {
	d := openOn(t, engine, checkpointTime, named("gosper-gun"))
	assert.PanicOn(d.Step(t.Context(), trillion))
	return d
}

func TestHistoryWorksOnATreeTooLargeToExpand(t *testing.T) {
	highLife, _, err := life.ParseRule("B36/S23")
	assert.PanicOn(err)
	for _, engine := range []string{machine.Hash, machine.Auto} {
		for _, checkpointTime := range []time.Duration{0, time.Hour} {
			d := hugeGun(t, engine, checkpointTime)
			atGoal := snapshotOf(d.Engine())
			assert.PanicOn(d.BeginStroke(Cell{-50, -50}, 1))
			assert.OrPanic(d.Reconfigure(highLife, life.Universe{}))
			if got := snapshotOf(d.Engine()).census.Population; got != atGoal.census.Population+1 {
				t.Errorf("%s: %d cells after drawing one beside %d", engine, got, atGoal.census.Population)
			}
			assert.PanicOn(errors.Join(d.Undo(t.Context()), d.Undo(t.Context())))
			if got := snapshotOf(d.Engine()); got != atGoal {
				t.Errorf("%s: undone to %+v, want %+v", engine, got, atGoal)
			}
			// The gun makes a glider of five cells in 30 generations.
			assert.PanicOn(d.Rewind(t.Context(), trillion-30))
			if got := snapshotOf(d.Engine()).census.Population; got != atGoal.census.Population-5 {
				t.Errorf("%s: %d cells a period before %d", engine, got, atGoal.census.Population)
			}
		}
	}
}

func TestWhatWouldExpandAHugeTreeIsRefused(t *testing.T) {
	d := hugeGun(t, machine.Auto, time.Hour)
	before := snapshotOf(d.Engine())
	if _, _, err := Capture(t.Context(), d.Engine(), before.census.Bounds, 1<<20); !errors.Is(err, sparse.ErrTooLarge) {
		t.Errorf("copying everything gave %v", err)
	}
	if err := d.Choose(t.Context(), auto.OnlyTiles); err == nil || d.Engines().Choice != auto.Either {
		t.Errorf("choosing tiles gave %v and %+v", err, d.Engines())
	}
	_, err := d.Reconfigure(life.Rule{}, life.Universe{Width: 1 << 40, Height: 1 << 40})
	if err == nil || !strings.Contains(err.Error(), "too large to leave HashLife") {
		t.Errorf("a huge grid gave %v", err)
	}
	if after := snapshotOf(d.Engine()); after != before {
		t.Errorf("the refusals changed %+v to %+v", before, after)
	}

	path := filepath.Join(t.TempDir(), "gun.mc")
	assert.PanicOn(pattern.Save(t.Context(), path, d.Engine(), pattern.Header{}))
	opened := assert.OrPanic(pattern.Open(path))
	if bytes := assert.OrPanic(PatternBytes(t.Context(), opened)); bytes <= 0 || bytes > 1<<20 {
		t.Errorf("its file takes %d bytes of memory", bytes)
	}
	if _, err := CapturePattern(t.Context(), opened, 1<<20); !errors.Is(err, sparse.ErrTooLarge) {
		t.Errorf("pasting its file gave %v", err)
	}
}

func TestPartOfAHugeTreeCanBeCopiedAndMovedToAGrid(t *testing.T) {
	d, grid := hugeGun(t, machine.Auto, time.Hour), life.Universe{Width: 200, Height: 200}
	early := openOn(t, machine.Ref, time.Hour, named("gosper-gun"))
	assert.PanicOn(early.Step(t.Context(), 600+trillion%30))
	want, wantCount, err := Capture(t.Context(), early.Engine(), grid.Bounds(), 1<<20)
	assert.PanicOn(err)
	got, count, err := Capture(t.Context(), d.Engine(), grid.Bounds(), 1<<20)
	assert.PanicOn(err)
	if difference := assert.OrPanic(sparse.Diff(t.Context(), got, want)); difference != nil || count != wantCount {
		t.Errorf("copied %d cells of %d: %v", count, wantCount, difference)
	}
	dropped := assert.OrPanic(d.Reconfigure(life.Rule{}, grid)).Outside
	if difference := assert.OrPanic(sparse.Diff(t.Context(), d.Engine(), want)); difference != nil || !dropped {
		t.Errorf("on the grid, with dropped = %v: %v", dropped, difference)
	}
}

func TestHashLifeAloneRefusesAGrid(t *testing.T) {
	d, grid := openOn(t, machine.Hash, time.Hour, named("glider")), life.Universe{Width: 9, Height: 9}
	_, moving := d.Reconfigure(life.Rule{}, grid)
	for _, err := range []error{moving, d.Restart(t.Context(), soup(grid, 1))} {
		if !errors.Is(err, hashlife.ErrBounded) || d.CanUndo() {
			t.Errorf("got %v, with CanUndo = %v", err, d.CanUndo())
		}
	}
}

func TestHashLifeAloneRefusesALongRange(t *testing.T) {
	d := openOn(t, machine.Hash, time.Hour, named("glider"))
	bosco, plane, err := life.ParseRule("R5,C2,S33-57,B34-45")
	assert.PanicOn(err)
	if _, err := d.Reconfigure(bosco, plane); !errors.Is(err, hashlife.ErrRange) || d.CanUndo() {
		t.Errorf("got %v, with CanUndo = %v", err, d.CanUndo())
	}
}

func TestTheChoiceOfEngineOutlivesTheEngine(t *testing.T) {
	d := openOn(t, machine.Auto, time.Hour, named("glider"))
	assert.PanicOn(d.Choose(t.Context(), auto.OnlyHash))
	assert.OrPanic(d.Reconfigure(life.Rule{}, life.Universe{Width: 9, Height: 9}))
	if got := d.Engines(); got.OnHash || got.Choosable {
		t.Errorf("a grid has %+v", got)
	}
	assert.PanicOn(d.Undo(t.Context()))
	if got := d.Engines(); got != (Engines{OnHash: true, Choosable: true, Choice: auto.OnlyHash}) {
		t.Errorf("the plane has %+v", got)
	}
}

func TestTicksOutlastSeveralRunsToTheLastGeneration(t *testing.T) {
	d := openOn(t, machine.Hash, time.Hour, named("pulsar"))
	for range 3 {
		assert.PanicOn(d.Step(t.Context(), math.MaxInt64-1))
		before := snapshotOf(d.Engine())
		assert.PanicOn(d.Step(t.Context(), 1))
		assert.PanicOn(d.Rewind(t.Context(), math.MaxInt64-1))
		assert.PanicOn(d.Restart(t.Context(), blank()))
		assert.PanicOn(d.Undo(t.Context()))
		if got := snapshotOf(d.Engine()); got != before || got.generation != math.MaxInt64-1 {
			t.Fatalf("went back to %+v, want %+v", got, before)
		}
		assert.PanicOn(d.Restart(t.Context(), named("pulsar")))
	}
}
