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
