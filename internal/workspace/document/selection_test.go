package document

import (
	"context"
	"errors"
	"maps"
	"testing"
	"time"

	"pgregory.net/rapid"

	"gpulife/internal/cells/frozen"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/machine"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
)

func liveCells(cells life.Reader) map[Cell]bool {
	live := map[Cell]bool{}
	for _, area := range assert.OrPanic(cells.Occupied(context.Background())) {
		bitmap := assert.OrPanic(cells.Read(context.Background(), area))
		for y := area.Y; y < area.Bottom(); y++ {
			for x, length := range bitmap.Runs(y) {
				for i := range length {
					live[Cell{x + i, y}] = true
				}
			}
		}
	}
	return live
}

func expectCells(t *testing.T, stage string, d *Document, parts ...*life.Bitmap) {
	t.Helper()
	want := assert.OrPanic(newReference(d.config))
	for _, part := range parts {
		assert.PanicOn(sparse.Add(t.Context(), want, cellsOfBitmap(part)))
	}
	if difference := assert.OrPanic(sparse.Diff(t.Context(), d.engine, want)); difference != nil {
		t.Fatalf("%s: %v", stage, difference)
	}
}

func holding(universe life.Universe, parts ...*life.Bitmap) *Source {
	return &Source{Config: life.Config{Universe: universe}, Load: func(ctx context.Context, engine life.Engine) error {
		for _, part := range parts {
			assert.PanicOn(engine.Write(ctx, part))
		}
		return nil
	}}
}

func drawArea(t *rapid.T, d *Document) life.Rect {
	side := func() int64 { return rapid.Int64Range(1, 40).Draw(t, "side") }
	corner := func() int64 { return rapid.Int64Range(-20, 5).Draw(t, "corner") }
	area := life.Rect{X: corner(), Y: corner(), Width: side(), Height: side()}
	return area.Union(Cell{}.Rect()).Intersect(d.config.Universe.Bounds())
}

// changeSelection makes at most one undo step. A refusal must change nothing.
func changeSelection(t *rapid.T, d *Document) {
	s := d.present().after
	if s.Area.Empty() || rapid.Bool().Draw(t, "select anew") {
		s = Selection{Area: drawArea(t, d)}
	}
	ctx, before, tick := t.Context(), snapshotOf(d.engine), d.now
	distance := func() int64 { return rapid.SampledFrom([]int64{0, 1, -1, 8, -8, 40}).Draw(t, "distance") }
	last := tick + 1
	if d.detour.present != nil {
		last = d.detour.left + 2 // a jump comes first
	}
	var err error
	switch rapid.IntRange(0, 8).Draw(t, "action") {
	case 0, 1:
		_, err = d.Move(ctx, &s, distance(), distance())
	case 2:
		_, err = d.Transform(ctx, &s, sparse.Symmetry(rapid.IntRange(1, 7).Draw(t, "symmetry")))
	case 3:
		err = d.Advance(ctx, &s)
	case 4:
		err = d.Shrink(ctx, &s)
	case 5:
		err = d.Invert(ctx, &s)
	case 6:
		err = d.EraseOutside(ctx, &s)
	case 7:
		symmetry := SoupSymmetry(rapid.IntRange(1, 5).Draw(t, "symmetry"))
		err = d.FillSymmetric(ctx, s.Area, life.Soup{Seed: 4, Density: 0.4}, symmetry)
	case 8:
		err = d.StartHere()
	}
	if err != nil && (d.now != tick || snapshotOf(d.engine) != before) || d.now > last {
		t.Fatalf("with %v, tick %d became %d, and %+v became %+v", err, tick, d.now, before, snapshotOf(d.engine))
	}
}

// The model is a set of carried cells over a fixed set of others.
func TestAMovedSelectionLosesNothingAndDisturbsNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := open(largeBudget, soup(rapid.SampledFrom(universes).Draw(t, "universe"), 7))
		s := &Selection{Area: drawArea(t, d).Intersect(life.Rect{}.Grow(9))}
		others, carried := liveCells(d.engine), map[Cell]bool{}
		for c := range others {
			if s.Area.Contains(c.X, c.Y) {
				carried[Cell{c.X - s.Area.X, c.Y - s.Area.Y}] = true
				delete(others, c)
			}
		}
		for range 8 {
			var err error
			symmetry := sparse.Symmetry(rapid.IntRange(0, 7).Draw(t, "symmetry"))
			if symmetry < 4 {
				symmetry = 0
				dx, dy := rapid.Int64Range(1, 9).Draw(t, "dx"), rapid.Int64Range(-9, 9).Draw(t, "dy")
				_, err = d.Move(t.Context(), s, dx, dy)
			} else {
				_, err = d.Transform(t.Context(), s, symmetry)
			}
			if errors.Is(err, ErrAtEdge) || errors.Is(err, ErrNoCells) && len(carried) == 0 {
				continue
			}
			assert.PanicOn(err)
			frame := s.floating.cells.Area()
			from := life.Rect{Width: symmetry.Rect(frame).Width, Height: symmetry.Rect(frame).Height}
			corner, turned, want := symmetry.Rect(from), map[Cell]bool{}, maps.Clone(others)
			for c := range carried {
				to := symmetry.Rect(c.Rect()).Translate(-corner.X, -corner.Y)
				turned[Cell{to.X, to.Y}] = true
				want[Cell{frame.X + to.X, frame.Y + to.Y}] = true
			}
			carried = turned
			if got := liveCells(d.engine); !maps.Equal(got, want) {
				t.Fatalf("there are %d cells, which are not the %d wanted", len(got), len(want))
			}
		}
	})
}

func TestSelectionEditsOnEveryKindOfEngine(t *testing.T) {
	const wide = lifetest.Shape("ooo o..")
	for _, engine := range []string{machine.Ref, machine.CPU, machine.Hash} {
		ctx, block := t.Context(), lifetest.Block.At(258, 0)
		d := openOn(t, engine, time.Hour, holding(life.Universe{}, wide.At(254, 0), block))
		s := &Selection{Area: life.Rect{X: 250, Y: -4, Width: 7, Height: 9}}
		assert.PanicOn(d.Shrink(ctx, s))
		home := wide.At(254, 0).Area()
		if s.Area != home || d.Modified() || !d.CanUndo() {
			t.Fatalf("%s: shrunk to %v, with Modified = %v", engine, s.Area, d.Modified())
		}
		assert.OrPanic(d.Transform(ctx, s, sparse.Clockwise))
		expectCells(t, "turned", d, lifetest.Shape("oo .o .o").At(254, 0), block)
		for range 3 {
			assert.OrPanic(d.Transform(ctx, s, sparse.Clockwise))
		}
		for range 10 {
			assert.OrPanic(d.Move(ctx, s, 1, 0))
		}
		expectCells(t, "nudged through a block", d, wide.At(264, 0), block)
		for range 6 {
			assert.PanicOn(d.Undo(ctx))
		}
		*s = d.Reselected()
		assert.OrPanic(d.Move(ctx, s, 0, 8))
		expectCells(t, "moved off the block after undoing", d, wide.At(258, 8), block)
		assert.PanicOn(d.Invert(ctx, s))
		expectCells(t, "inverted", d, lifetest.Shape("oo").At(259, 9), block)
		assert.PanicOn(d.EraseOutside(ctx, s))
		expectCells(t, "cleared outside", d, lifetest.Shape("oo").At(259, 9))
	}
}

func TestAnEdgeStopsAMoveAndATorusRolls(t *testing.T) {
	d := open(largeBudget, holding(life.Universe{Width: 24, Height: 2}, lifetest.Blinker.At(0, 0)))
	s := &Selection{Area: life.Rect{X: -2, Y: -1, Width: 9, Height: 2}}
	if !assert.OrPanic(d.Move(t.Context(), s, 100, 0)) {
		t.Error("the edge went unreported")
	}
	_, moving := d.Move(t.Context(), s, 1, 0)
	_, turning := d.Transform(t.Context(), s, sparse.Clockwise)
	if !errors.Is(moving, ErrAtEdge) || !errors.Is(turning, ErrAtEdge) {
		t.Errorf("moving gave %v, and turning %v", moving, turning)
	}
	expectCells(t, "at the edge", d, lifetest.Blinker.At(9, 0))

	d = open(largeBudget, holding(universes[1], lifetest.Block.At(0, 0)))
	assert.OrPanic(d.Move(t.Context(), &Selection{Area: universes[1].Bounds()}, 16-33*3, 9))
	const one = lifetest.Shape("o")
	expectCells(t, "rolled", d, one.At(16, 9), one.At(-16, 9), one.At(16, -10), one.At(-16, -10))
}

func TestAnAdvancedGliderLeavesItsSelectionBehindAndTheRestStill(t *testing.T) {
	glider, blinker := lifetest.Glider.At(0, 0), lifetest.Blinker.At(0, 4)
	d, s := open(largeBudget, holding(life.Universe{}, glider, blinker)), &Selection{Area: glider.Area()}
	for range 8 * 4 {
		assert.PanicOn(d.Advance(t.Context(), s))
	}
	expectCells(t, "advanced", d, lifetest.Glider.At(8, 8), blinker)
	if d.engine.Generation() != 0 {
		t.Errorf("the generation is %d", d.engine.Generation())
	}
}

func TestPasteModes(t *testing.T) {
	for mode, want := range map[PasteMode]lifetest.Shape{Or: "oooo", Copy: "o.oo", Xor: "oo.o"} {
		d := open(largeBudget, holding(life.Universe{}, lifetest.Blinker.At(1, 0)))
		assert.PanicOn(d.Paste(cellsOf("o.o", 0, 0), mode))
		expectCells(t, string(want), d, want.At(0, 0))
	}
}

func TestASymmetricFillHasItsSymmetryAndNoMore(t *testing.T) {
	const x, y, half, quarter = sparse.MirrorX, sparse.MirrorY, sparse.MirrorX | sparse.MirrorY, sparse.Clockwise
	for symmetry, wanted := range map[SoupSymmetry][4]bool{
		C1: {}, C2: {2: true}, C4: {2: true, true}, D2: {true}, D4: {true, true, true}, D8: {true, true, true, true},
	} {
		for _, area := range []life.Rect{{X: -3, Y: 5, Width: 70, Height: 21}, {Width: 20, Height: 33}} {
			d := open(largeBudget, blank())
			assert.PanicOn(d.FillSymmetric(t.Context(), area, life.Soup{Seed: 1, Density: 0.5}, symmetry))
			cells, _, err := Capture(t.Context(), d.engine, area, 1<<20)
			assert.PanicOn(err)
			for i, image := range []sparse.Symmetry{x, y, half, quarter} {
				if maps.Equal(liveCells(cells), liveCells(assert.OrPanic(cells.Transform(image)))) != wanted[i] {
					t.Errorf("symmetry %d in %v: invariance under %d should be %v", symmetry, area, image, wanted[i])
				}
			}
		}
	}
}

func TestStartHereIsWhereRewindingEndsAndUndoDoesNot(t *testing.T) {
	d := open(largeBudget, soup(universes[1], 1))
	assert.PanicOn(d.Step(t.Context(), 7))
	before := snapshotOf(d.engine)
	assert.PanicOn(errors.Join(d.StartHere(), d.Step(t.Context(), 9), d.Rewind(t.Context(), 0)))
	if got := snapshotOf(d.engine); got.census != before.census || got.generation != 0 || d.Earliest() != 0 {
		t.Errorf("the start is %+v, want the cells of %+v", got, before)
	}
	assert.PanicOn(d.Undo(t.Context()))
	if got := snapshotOf(d.engine); got != before {
		t.Errorf("undone to %+v, want %+v", got, before)
	}
}

func TestWhatWouldPutAFlashingBackgroundOutOfStepIsRefused(t *testing.T) {
	d := open(largeBudget, soup(universes[1], 1))
	rule, _, err := life.ParseRule("B0123/S0124")
	assert.PanicOn(err)
	assert.OrPanic(d.Reconfigure(rule, universes[1]))
	assert.PanicOn(d.Step(t.Context(), 1))
	if d.StartHere() == nil || d.Advance(t.Context(), &Selection{Area: universes[1].Bounds()}) == nil {
		t.Error("an odd generation became the start, or a selection advanced")
	}
	assert.PanicOn(errors.Join(d.Step(t.Context(), 1), d.StartHere()))
}

func TestAHugeSelectionIsRefusedOrQuick(t *testing.T) {
	d := hugeGun(t, machine.Hash, time.Hour)
	s := &Selection{Area: snapshotOf(d.engine).census.Bounds}
	_, moving := d.Move(t.Context(), s, 1, 0)
	for _, err := range []error{moving, d.Invert(t.Context(), s), d.Advance(t.Context(), s)} {
		if !errors.Is(err, sparse.ErrTooLarge) {
			t.Errorf("got %v", err)
		}
	}
	s.Area = life.Rect{}.Grow(100)
	want := assert.OrPanic(frozen.OutlineIn(t.Context(), d.engine, s.Area)).Population
	assert.PanicOn(d.EraseOutside(t.Context(), s))
	s.Area = placeable
	assert.OrPanic(d.Transform(t.Context(), s, sparse.Clockwise))
	if got := snapshotOf(d.engine).census.Population; got != want {
		t.Errorf("%d cells are left of %d", got, want)
	}
}

func TestALineSnapsToTheNearestOfEightDirections(t *testing.T) {
	for to, want := range map[Cell]Cell{
		{10, 4}: {10, 0}, {10, 5}: {10, 10}, {-2, -9}: {0, -9}, {-7, 9}: {-9, 9}, {}: {},
		{1 << 61, 0}: {longestLine - 1, 0},
	} {
		if got := Straighten(Cell{}, to); got != want {
			t.Errorf("%v became %v, want %v", to, got, want)
		}
	}
}

func TestRollingABandLeavesTheCellsThatItHasComeToLieOn(t *testing.T) {
	d := open(largeBudget, blank())
	assert.OrPanic(d.Reconfigure(life.Rule{}, universes[1]))
	assert.PanicOn(d.Paste(cellsOf(lifetest.Glider, 14, -8), Or))
	assert.PanicOn(d.Paste(cellsOf(lifetest.Block, 0, 0), Or))
	band := &Selection{Area: life.Rect{X: -16, Y: -8, Width: 33, Height: 3}}
	for _, by := range []Cell{{0, 8}, {2, 0}, {3, 0}, {0, 5}} {
		assert.OrPanic(d.Move(t.Context(), band, by.X, by.Y))
	}
	expectCells(t, "rolled", d, lifetest.Glider.At(-14, 5), lifetest.Block.At(0, 0))
}
