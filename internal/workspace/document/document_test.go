package document

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"testing"
	"time"

	"pgregory.net/rapid"

	"gpulife/cpuref"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
	"gpulife/pattern"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// newReference sets a limit, because asking the system for one takes longer than these tests' steps.
func newReference(config life.Config) (life.Engine, error) {
	config.MaxMemory = 256 << 20
	return cpuref.New(config)
}

func soup(universe life.Universe, seed uint64) *Source {
	return &Source{Config: life.Config{Universe: universe}, Load: func(ctx context.Context, engine life.Engine) error {
		return engine.Fill(ctx, life.Rect{X: -8, Y: -8, Width: 16, Height: 16}, life.Soup{Seed: seed, Density: 0.4})
	}}
}

func blank() *Source {
	return &Source{Load: func(context.Context, life.Engine) error { return nil }}
}

func open(options Options, source *Source) *Document {
	options.NewEngine = newReference
	return assert.OrPanic(New(context.Background(), options, source))
}

var largeBudget = Options{Budget: 1 << 30, CheckpointTime: time.Hour}

type snapshot struct {
	generation int64
	census     life.Census
	rule       life.Rule
	universe   life.Universe
}

func snapshotOf(engine life.Engine) snapshot {
	census := assert.OrPanic(engine.Census(context.Background(), engine.Universe().Bounds()))
	return snapshot{engine.Generation(), census, engine.Rule(), engine.Universe()}
}

func cellsOf(shape lifetest.Shape, x, y int64) *sparse.Cells { return cellsOfBitmap(shape.At(x, y)) }

func cellsOfBitmap(cells *life.Bitmap) *sparse.Cells {
	engine := assert.OrPanic(newReference(life.Config{}))
	assert.PanicOn(engine.Write(context.Background(), cells))
	return assert.OrPanic(sparse.Capture(context.Background(), engine, cells.Area(), 1<<20))
}

var universes = []life.Universe{{}, {Edges: life.Torus, Width: 33, Height: 20}, {Width: 24, Height: 24}}

// change makes one undo step of any kind.
func change(t *rapid.T, d *Document) {
	place := func() Cell { return Cell{rapid.Int64Range(-9, 9).Draw(t, "x"), rapid.Int64Range(-9, 9).Draw(t, "y")} }
	at := place()
	switch rapid.IntRange(0, 13).Draw(t, "kind") {
	case 0:
		assert.PanicOn(d.BeginStroke(at, 1))
		assert.PanicOn(d.ContinueStroke(place()))
	case 1:
		area := life.Rect{X: at.X, Y: at.Y, Width: 7, Height: 5}
		assert.PanicOn(d.Fill(t.Context(), area, life.Soup{Seed: 3, Density: float64(at.X&1) / 2}))
	case 2:
		assert.PanicOn(d.Paste(cellsOf(lifetest.Glider, at.X, at.Y), PasteMode(rapid.IntRange(0, 2).Draw(t, "mode"))))
	case 3:
		rule, _, err := life.ParseRule(rapid.SampledFrom([]string{"B3/S23", "B36/S23", "B0123/S0124"}).Draw(t, "rule"))
		assert.PanicOn(err)
		assert.OrPanic(d.Reconfigure(rule, rapid.SampledFrom(universes).Draw(t, "universe")))
	case 4:
		assert.PanicOn(d.Restart(t.Context(), soup(rapid.SampledFrom(universes).Draw(t, "universe"), uint64(at.X))))
	case 5:
		assert.PanicOn(d.Step(t.Context(), rapid.Int64Range(1, 20).Draw(t, "generations")))
	case 6:
		assert.PanicOn(d.DrawLine(at, Straighten(at, place()), 1))
	case 7:
		assert.PanicOn(d.Describe(pattern.Info{Name: fmt.Sprint(at)}))
	default:
		changeSelection(t, d)
	}
}

// described is a snapshot with the pattern's name.
type described struct {
	snapshot
	name string
}

func stateOf(d *Document) described { return described{snapshotOf(d.engine), d.Source().Info.Name} }

func TestAnySequenceUndoesToItsStartAndRedoesToItsEnd(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkpointTime := rapid.SampledFrom([]time.Duration{0, time.Hour}).Draw(t, "checkpoint time")
		d := open(Options{Budget: 1 << 30, CheckpointTime: checkpointTime}, soup(universes[1], 1))
		running := rapid.Bool().Draw(t, "running")
		d.SetRunning(running)
		states, stepping := []described{stateOf(d)}, false
		for range rapid.IntRange(1, 12).Draw(t, "changes") {
			tick, changes := d.now, d.Changes()
			change(t, d)
			if d.now == tick {
				continue
			}
			stepped := d.Changes() == changes
			if stepped && (stepping || running && len(states) > 1) { // a run joins the edit before it
				states = states[:len(states)-1]
			}
			states = append(states, stateOf(d))
			stepping = stepped
		}
		for i := len(states) - 2; i >= 0; i-- {
			assert.PanicOn(d.Undo(t.Context()))
			if stateOf(d) != states[i] {
				t.Fatalf("undoing to state %d gave %+v, want %+v", i, stateOf(d), states[i])
			}
		}
		if d.CanUndo() || d.Modified() {
			t.Fatal("the start is not the start")
		}
		for i, want := range states[1:] {
			assert.PanicOn(d.Redo(t.Context()))
			if stateOf(d) != want {
				t.Fatalf("redoing to state %d gave %+v, want %+v", i+1, stateOf(d), want)
			}
		}
		if d.CanRedo() {
			t.Fatal("there is more to redo")
		}
	})
}

// Whatever the moves and however small the budget, a tick holds what it held
// when it was first reached.
func TestEveryTickIsReachedExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		budget := rapid.SampledFrom([]int64{0, 1 << 13, 1 << 16, 1 << 30}).Draw(t, "budget")
		d := open(Options{Budget: budget}, soup(universes[1], 2))
		seen := map[int64]snapshot{d.now: snapshotOf(d.engine)}
		for range 25 {
			d.SetRunning(rapid.Bool().Draw(t, "running"))
			tick := d.now
			switch rapid.IntRange(0, 5).Draw(t, "move") {
			case 0:
				assert.PanicOn(d.Undo(t.Context()))
			case 1:
				assert.PanicOn(d.Redo(t.Context()))
			case 2:
				generation := rapid.Int64Range(d.Earliest(), d.engine.Generation()).Draw(t, "generation")
				assert.PanicOn(d.Rewind(t.Context(), generation))
				if d.engine.Generation() != generation {
					t.Fatalf("rewound to %d, want %d", d.engine.Generation(), generation)
				}
			default:
				change(t, d)
				if d.now != tick {
					maps.DeleteFunc(seen, func(later int64, _ snapshot) bool { return later > tick })
				}
			}
			if want, ok := seen[d.now]; ok && snapshotOf(d.engine) != want {
				t.Fatalf("tick %d holds %+v, and held %+v", d.now, snapshotOf(d.engine), want)
			}
			seen[d.now] = snapshotOf(d.engine)
			fork := assert.OrPanic(d.Fork(newReference)(t.Context()))
			assert.PanicOn(fork.Step(t.Context(), d.engine.Generation()-fork.Generation()))
			if snapshotOf(fork) != snapshotOf(d.engine) {
				t.Fatal("a fork does not evolve into the present")
			}
		}
	})
}

func TestTenForwardAndOneBackIsGenerationNine(t *testing.T) {
	d, want := open(largeBudget, soup(universes[0], 5)), open(largeBudget, soup(universes[0], 5))
	assert.PanicOn(want.Step(t.Context(), 9))
	for range 10 {
		assert.PanicOn(d.Step(t.Context(), 1))
	}
	assert.PanicOn(d.Rewind(t.Context(), 9))
	if snapshotOf(d.engine) != snapshotOf(want.engine) {
		t.Errorf("got %+v, want %+v", snapshotOf(d.engine), snapshotOf(want.engine))
	}
	if d.Rewind(t.Context(), -1) == nil {
		t.Error("rewound past the start")
	}
}

func TestAStrokeThatJumpsAndReturnsIsOneLineAndOneUndoStep(t *testing.T) {
	for _, far := range []Cell{{50, 0}, {-17, 50}, {50, -25}} {
		d := open(largeBudget, blank())
		assert.PanicOn(errors.Join(d.BeginStroke(Cell{}, 1), d.ContinueStroke(far), d.ContinueStroke(Cell{})))
		if got := snapshotOf(d.engine).census.Population; got != 51 {
			t.Errorf("to %v: %d cells, want 51", far, got)
		}
		assert.PanicOn(d.Undo(t.Context()))
		if snapshotOf(d.engine).census.Population != 0 || d.CanUndo() {
			t.Errorf("to %v: not one undo step", far)
		}
	}
}

func TestUndoingAnEditMadeWhileRunningTakesOneStep(t *testing.T) {
	d := open(largeBudget, soup(universes[1], 1))
	d.SetRunning(true)
	assert.PanicOn(d.Step(t.Context(), 5))
	want := snapshotOf(d.engine)
	assert.PanicOn(errors.Join(d.Restart(t.Context(), blank()), d.Step(t.Context(), 7), d.Undo(t.Context())))
	if snapshotOf(d.engine) != want {
		t.Errorf("got %+v, want %+v", snapshotOf(d.engine), want)
	}
}

func TestAFailedChangeLosesNothing(t *testing.T) {
	d := open(largeBudget, soup(universes[1], 1))
	assert.PanicOn(errors.Join(d.BeginStroke(Cell{3, 3}, 1), d.Step(t.Context(), 5)))
	want, released := snapshotOf(d.engine), false
	broken := &Source{Release: func() { released = true }, Load: func(ctx context.Context, engine life.Engine) error {
		return errors.Join(engine.Write(ctx, lifetest.Block.At(0, 0)), os.ErrInvalid)
	}}
	if err := d.Restart(t.Context(), broken); !errors.Is(err, os.ErrInvalid) || !released {
		t.Errorf("got %v, released %v", err, released)
	}
	var tooLarge *life.MemoryError
	if _, err := d.Reconfigure(life.Rule{}, life.Universe{Width: 1e6, Height: 1e6}); !errors.As(err, &tooLarge) {
		t.Errorf("got %v", err)
	}
	if !d.Intact() || snapshotOf(d.engine) != want || !d.Modified() {
		t.Errorf("got %+v, want %+v", snapshotOf(d.engine), want)
	}
}

// stoppingEngine is stopped half way through any soup of seed 9.
type stoppingEngine struct {
	life.Engine
	stop context.CancelFunc
}

func (s stoppingEngine) Fill(ctx context.Context, area life.Rect, soup life.Soup) error {
	if soup.Seed != 9 {
		return s.Engine.Fill(ctx, area, soup)
	}
	area.Height /= 2
	assert.PanicOn(s.Engine.Fill(ctx, area, soup))
	s.stop()
	return ctx.Err()
}

func TestAStoppedFillLeavesItsAreaEmptyAndCanBeUndone(t *testing.T) {
	left := life.Rect{X: -16, Y: -10, Width: 16, Height: 20}
	for emptied, fill := range map[life.Rect]func(context.Context, *Document) error{
		left: func(ctx context.Context, d *Document) error {
			return d.Fill(ctx, left, life.Soup{Seed: 9, Density: 0.5})
		},
		universes[2].Bounds(): func(ctx context.Context, d *Document) error {
			return d.Restart(ctx, soup(universes[2], 9))
		},
	} {
		ctx, stop := context.WithCancel(t.Context())
		options := largeBudget
		options.NewEngine = func(config life.Config) (life.Engine, error) {
			return stoppingEngine{assert.OrPanic(newReference(config)), stop}, nil
		}
		d := assert.OrPanic(New(t.Context(), options, soup(universes[1], 1)))
		assert.PanicOn(errors.Join(d.BeginStroke(Cell{3, 3}, 1), d.Step(t.Context(), 5)))
		before := snapshotOf(d.engine)
		err := fill(ctx, d)
		if !errors.Is(err, ErrLeftEmpty) || assert.OrPanic(d.engine.Census(t.Context(), emptied)).Population != 0 {
			t.Errorf("%v: got %v and %+v", emptied, err, snapshotOf(d.engine))
		}
		after := snapshotOf(d.engine)
		assert.PanicOn(d.Undo(t.Context()))
		if snapshotOf(d.engine) != before {
			t.Errorf("%v: undone to %+v, want %+v", emptied, snapshotOf(d.engine), before)
		}
		if err := fill(ctx, d); !errors.Is(err, context.Canceled) || snapshotOf(d.engine) != before {
			t.Errorf("%v: stopped before it began, it gave %v and %+v", emptied, err, snapshotOf(d.engine))
		}
		assert.PanicOn(d.Redo(t.Context()))
		if snapshotOf(d.engine) != after {
			t.Errorf("%v: redone to %+v, want %+v", emptied, snapshotOf(d.engine), after)
		}
	}
}

func TestMovingToAnotherGridReportsDroppedCells(t *testing.T) {
	d := open(largeBudget, blank())
	assert.PanicOn(d.BeginStroke(Cell{11, 0}, 1))
	for _, side := range []int64{24, 22, 2} {
		grid := life.Universe{Width: side, Height: side}
		if dropped := assert.OrPanic(d.Reconfigure(life.Rule{}, grid)).Outside; dropped != (side == 22) {
			t.Errorf("on a side of %d, dropped is %v", side, dropped)
		}
	}
}

func TestModifiedFollowsSavesAndUndo(t *testing.T) {
	d := open(largeBudget, blank())
	for i, step := range []struct {
		do   func() error
		want bool
	}{
		{func() error { return d.Step(t.Context(), 2) }, false},
		{func() error { return d.BeginStroke(Cell{}, 1) }, true},
		{func() error { d.MarkSaved("a.rle"); return nil }, false},
		{func() error { return d.BeginStroke(Cell{1, 1}, 1) }, true},
		{func() error { return d.Undo(t.Context()) }, false},
	} {
		assert.PanicOn(step.do())
		if d.Modified() != step.want {
			t.Errorf("after step %d Modified is %v", i, d.Modified())
		}
	}
}

func TestHistoryKeepsToItsBudget(t *testing.T) {
	const budget = 1 << 15
	d := open(Options{Budget: budget}, soup(universes[1], 1))
	for i := range int64(500) {
		assert.PanicOn(errors.Join(d.BeginStroke(Cell{i % 9, 0}, 1), d.Step(t.Context(), 1)))
		_, checkpoints := d.measure(checkpointBase)
		if total := checkpoints + d.entryBytes; total > budget {
			t.Fatalf("after %d edits history holds %d bytes", i, total)
		}
	}
	if !d.CanUndo() {
		t.Error("nothing is left to undo")
	}
}

func TestAGroupSplitsARunIntoUndoSteps(t *testing.T) {
	d := open(largeBudget, soup(universes[1], 1))
	assert.PanicOn(d.Step(t.Context(), 2))
	d.BeginGroup()
	assert.PanicOn(d.Step(t.Context(), 3))
	assert.PanicOn(d.Step(t.Context(), 4))
	for _, want := range []int64{2, 0} {
		assert.PanicOn(d.Undo(t.Context()))
		if got := d.engine.Generation(); got != want {
			t.Errorf("Undo went to generation %d, want %d", got, want)
		}
	}
}
