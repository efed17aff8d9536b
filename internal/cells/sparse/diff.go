package sparse

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gpulife/life"
)

// Difference is a cell that has the wrong state.
type Difference struct {
	X, Y      int64
	Got, Want uint8
}

func (d *Difference) String() string {
	switch {
	case max(d.Got, d.Want) > 1:
		return fmt.Sprintf("cell (%d, %d) has state %d and should have state %d", d.X, d.Y, d.Got, d.Want)
	case d.Got == 1:
		return fmt.Sprintf("cell (%d, %d) is alive and should be dead", d.X, d.Y)
	}
	return fmt.Sprintf("cell (%d, %d) is dead and should be alive", d.X, d.Y)
}

// CompareDifferences orders cells row by row.
func CompareDifferences(a, b *Difference) int {
	return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
}

// DiffBitmaps returns the first cell of want's area, row by row, at which got
// differs, or nil.
func DiffBitmaps(got, want *life.Bitmap) *Difference {
	if x, y, found := want.FirstDifference(got); found {
		return &Difference{x, y, got.State(x, y), want.State(x, y)}
	}
	return nil
}

// DiffArea returns the first cell of an area at which got differs, or nil.
func DiffArea(ctx context.Context, got, want ReadFunc, area life.Rect) (*Difference, error) {
	gotCells, err := got(ctx, area)
	if err != nil {
		return nil, err
	}
	wantCells, err := want(ctx, area)
	if err != nil {
		return nil, err
	}
	return DiffBitmaps(gotCells, wantCells), nil
}

// Diff returns the topmost, then leftmost, cell at which got differs, or nil.
func Diff(ctx context.Context, got, want life.Reader) (*Difference, error) {
	wantAreas, err := want.Occupied(ctx)
	if err != nil {
		return nil, err
	}
	gotAreas, err := got.Occupied(ctx)
	if err != nil {
		return nil, err
	}
	var first *Difference
	for _, area := range Cover(slices.Concat(wantAreas, gotAreas)) {
		if first != nil && area.Y > first.Y {
			continue
		}
		found, err := DiffArea(ctx, got.Read, want.Read, area)
		if err != nil {
			return nil, err
		}
		if found != nil && (first == nil || CompareDifferences(found, first) < 0) {
			first = found
		}
	}
	return first, nil
}

// coverSideLog makes each rectangle of Cover about 4096 cells a side, which is 2 MiB.
const coverSideLog = 12

// Cover returns a few large rectangles, each area lying inside one of them.
// Reading those is quicker, because each read makes a GPU wait.
func Cover(areas []life.Rect) []life.Rect {
	var covers []life.Rect
	indexes := map[[2]int64]int{}
	for _, area := range areas {
		square := [2]int64{area.X >> coverSideLog, area.Y >> coverSideLog}
		if i, ok := indexes[square]; ok {
			covers[i] = covers[i].Union(area)
		} else {
			indexes[square] = len(covers)
			covers = append(covers, area)
		}
	}
	return covers
}
