package document

import (
	"testing"

	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

func TestDescribingIsAnUnsavedEditThatUndoTakesBack(t *testing.T) {
	d := open(largeBudget, soup(life.Universe{}, 1))
	expect := func(stage, name string, modified bool) {
		t.Helper()
		if got := d.Source().Info.Name; got != name || d.Modified() != modified {
			t.Errorf("%s: the name is %q, and modified is %v", stage, got, d.Modified())
		}
	}
	assert.PanicOn(d.Describe(pattern.Info{Name: "new"}))
	expect("described", "new", true)
	assert.PanicOn(d.Step(t.Context(), 3))
	expect("run", "new", true)
	assert.PanicOn(d.Undo(t.Context()))
	assert.PanicOn(d.Undo(t.Context()))
	expect("undone", "", false)
	assert.PanicOn(d.Redo(t.Context()))
	d.MarkSaved("a.rle")
	expect("redone and saved", "new", false)
}

func TestDescribingKeepsTheSourceAndWhereItWasLastSaved(t *testing.T) {
	d := open(largeBudget, soup(life.Universe{}, 1))
	d.MarkSaved("first.rle")
	before := d.Lineage()
	assert.PanicOn(d.Describe(pattern.Info{Name: "new"}))
	if !d.Lineage().SameSource(before) {
		t.Error("a new name made it another pattern")
	}
	d.MarkSaved("second.rle")
	assert.PanicOn(d.Undo(t.Context()))
	if got := d.Source().Target; got != "second.rle" {
		t.Errorf("after Undo, a save would overwrite %s", got)
	}
}

func TestDescribingKeepsTheLineage(t *testing.T) {
	d := open(largeBudget, soup(life.Universe{}, 1))
	before := d.Lineage()
	assert.OK(t, d.Describe(pattern.Info{Name: "new"}))
	if d.Lineage() != before {
		t.Error("a new name counts as a change to the cells")
	}
}

func TestANameOutlastsRewindingUntilItIsUndone(t *testing.T) {
	for name, goOn := range map[string]func(*Document) error{
		"a run":    func(d *Document) error { return d.Step(t.Context(), 1) },
		"a stroke": func(d *Document) error { return d.BeginStroke(Cell{}, 1) },
		"a shrink": func(d *Document) error { return d.Shrink(t.Context(), &Selection{Area: placeable}) },
	} {
		d := open(largeBudget, soup(life.Universe{}, 1))
		expect := func(stage, want string) {
			t.Helper()
			if got := d.Source().Info.Name; got != want || d.Modified() != (want != "") {
				t.Errorf("%s, %s: the name is %q, and modified is %v", name, stage, got, d.Modified())
			}
		}
		assert.OK(t, d.Step(t.Context(), 9))
		assert.OK(t, d.Describe(pattern.Info{Name: "new"}))
		for _, generation := range []int64{5, 3} {
			assert.OK(t, d.Rewind(t.Context(), generation))
			expect("rewound", "new")
		}
		assert.OK(t, goOn(d))
		expect("gone on", "new")
		assert.OK(t, d.Undo(t.Context()))
		expect("undone", "")
		assert.OK(t, d.Redo(t.Context()))
		expect("redone", "new")
	}
}
