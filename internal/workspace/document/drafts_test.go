package document

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"pgregory.net/rapid"

	"gpulife/internal/cells/sparse"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

// drawn returns a soup that was drawn on at generation 5, and then run to 8.
func drawn(t *testing.T, options Options) *Document {
	d := open(options, soup(universes[1], 1))
	assert.OK(t, errors.Join(d.Step(t.Context(), 5), d.DrawLine(Cell{-9, 9}, Cell{9, 9}, 1), d.Step(t.Context(), 3)))
	return d
}

func TestEditsThatLeaveTheViewBecomeADraft(t *testing.T) {
	ctx := t.Context()
	for name, leave := range map[string]func(*Document) error{
		"clear": func(d *Document) error { return d.Restart(ctx, blank()) },
		"clear, redone": func(d *Document) error {
			return errors.Join(d.Restart(ctx, blank()), d.Undo(ctx), d.Redo(ctx))
		},
		"rewind":         func(d *Document) error { return d.Rewind(ctx, 0) },
		"rewind and run": func(d *Document) error { return errors.Join(d.Rewind(ctx, 0), d.Step(ctx, 20)) },
		"a smaller grid": func(d *Document) error {
			_, err := d.Reconfigure(life.Rule{}, life.Universe{Width: 4, Height: 4})
			d.MarkSaved("small.rle")
			return err
		},
	} {
		d, want := drawn(t, largeBudget), drawn(t, largeBudget)
		assert.OK(t, leave(d))
		draft := d.LastDraft()
		if draft == nil || len(d.Drafts()) != 1 {
			t.Fatalf("%s: the drafts are %v", name, d.Drafts())
		}
		if difference := assert.Must(sparse.Diff(ctx, draft.Cells, want.engine))(t); difference != nil {
			t.Errorf("%s: %v", name, difference)
		}
		assert.OK(t, d.Recall(ctx))
		if snapshotOf(d.engine) != snapshotOf(want.engine) || !d.Modified() || len(d.Drafts()) > 0 {
			t.Errorf("%s: recalled %+v, with the drafts %v", name, snapshotOf(d.engine), d.Drafts())
		}
	}
}

func TestEditsThatAreSavedUndoneOrDiscardedMakeNoDraft(t *testing.T) {
	for name, settle := range map[string]func(*Document){
		"saved":     func(d *Document) { d.MarkSaved("a.rle") },
		"undone":    func(d *Document) { assert.OK(t, errors.Join(d.Undo(t.Context()), d.Undo(t.Context()))) },
		"discarded": (*Document).DiscardEdits,
	} {
		d := drawn(t, largeBudget)
		settle(d)
		assert.OK(t, d.Restart(t.Context(), blank()))
		if len(d.Drafts()) > 0 {
			t.Errorf("%s: the drafts are %v", name, d.Drafts())
		}
	}
}

func TestUndoLeadsToEditsThatARewindWentBackPast(t *testing.T) {
	d := drawn(t, largeBudget)
	edited := snapshotOf(d.engine)
	assert.OK(t, errors.Join(d.Rewind(t.Context(), 2), d.Step(t.Context(), 9)))
	end := snapshotOf(d.engine)
	assert.OK(t, errors.Join(d.Undo(t.Context()), d.Undo(t.Context())))
	if got := snapshotOf(d.engine); got != edited {
		t.Errorf("undone to %+v, want %+v", got, edited)
	}
	assert.OK(t, errors.Join(d.Redo(t.Context()), d.Redo(t.Context())))
	if got := snapshotOf(d.engine); got != end {
		t.Errorf("redone to %+v, want %+v", got, end)
	}
}

// The model is the cells that each generation last had on the way to the present.
func TestRewindingFollowsOnlyWhatLedToThePresent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		budget := rapid.SampledFrom([]int64{1 << 13, 1 << 16, 1 << 30}).Draw(t, "budget")
		checkpointTime := rapid.SampledFrom([]time.Duration{0, time.Hour}).Draw(t, "checkpoint time")
		d := open(Options{Budget: budget, CheckpointTime: checkpointTime}, soup(universes[1], 2))
		model := map[int64]snapshot{0: snapshotOf(d.engine)}
		for _, move := range rapid.SliceOfN(rapid.IntRange(0, 3), 40, 40).Draw(t, "moves") {
			switch move {
			case 0:
				generation := rapid.Int64Range(d.Earliest(), d.engine.Generation()).Draw(t, "generation")
				assert.PanicOn(d.Rewind(t.Context(), generation))
				if got := snapshotOf(d.engine); got != model[generation] {
					t.Fatalf("got %+v, want %+v", got, model[generation])
				}
			case 1:
				assert.PanicOn(d.BeginStroke(Cell{rapid.Int64Range(-9, 9).Draw(t, "x"), 0}, 1))
			default:
				assert.PanicOn(d.Step(t.Context(), 1))
			}
			model[d.engine.Generation()] = snapshotOf(d.engine)
		}
	})
}

func TestAFileIsSavedOverOnlyByTheCellsThatItHolds(t *testing.T) {
	options := largeBudget
	options.Output = filepath.Join(t.TempDir(), "mine.rle")
	d := open(options, blank())
	expect := func(stage, want string) {
		t.Helper()
		if got := d.SavePath(); got != want {
			t.Errorf("%s: the path is %q, want %q", stage, got, want)
		}
	}
	assert.OK(t, d.Restart(t.Context(), blank()))
	expect("with no file yet", options.Output)
	assert.OK(t, os.WriteFile(options.Output, []byte("x = 1, y = 1\no!\nx = 2, y = 1\n2o!\n"), 0o600))
	expect("other cells", "")
	assert.OK(t, d.Undo(t.Context()))
	expect("the first cells", options.Output)
	assert.OK(t, errors.Join(d.BeginStroke(Cell{}, 1), d.Restart(t.Context(), blank())))
	d.MarkSaved(options.Output)
	expect("saved as", options.Output)
	assert.OK(t, d.Undo(t.Context()))
	expect("the first cells, replaced", "")

	reopened := blank()
	reopened.Path = options.Output
	assert.OK(t, d.Restart(t.Context(), reopened))
	expect("opened from it", options.Output)
	reopened.Pattern = assert.Must(pattern.Open(options.Output))(t)
	assert.OK(t, reopened.Pattern.Close())
	expect("opened from a part of it", "")
}
