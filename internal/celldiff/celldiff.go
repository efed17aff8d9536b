// Package celldiff finds where two sets of cells differ.
package celldiff

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"

	"gpulife/life"
)

// Difference is a cell that has the wrong state.
type Difference struct {
	X, Y int64
	// Alive is the wrong state.
	Alive bool
}

func (d *Difference) String() string {
	if d.Alive {
		return fmt.Sprintf("cell (%d, %d) is alive and should be dead", d.X, d.Y)
	}
	return fmt.Sprintf("cell (%d, %d) is dead and should be alive", d.X, d.Y)
}

// Compare orders cells row by row.
func Compare(a, b *Difference) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

// Bitmaps returns the first cell of want's area, row by row, at which got
// differs, or nil.
func Bitmaps(got, want *life.Bitmap) *Difference {
	area := want.Area()
	for y := area.Y; y < area.Bottom(); y++ {
		for x := area.X; x < area.Right(); x += 64 {
			inside := uint64(1)<<(area.Right()-x) - 1
			if wrong := (got.Word(x, y) ^ want.Word(x, y)) & inside; wrong != 0 {
				x += int64(bits.TrailingZeros64(wrong))
				return &Difference{x, y, got.Get(x, y)}
			}
		}
	}
	return nil
}

// Area returns the first cell of an area at which got differs, or nil.
func Area(ctx context.Context, got, want life.Reader, area life.Rect) (*Difference, error) {
	gotCells, err := got.Read(ctx, area)
	if err != nil {
		return nil, err
	}
	wantCells, err := want.Read(ctx, area)
	if err != nil {
		return nil, err
	}
	return Bitmaps(gotCells, wantCells), nil
}

// Readers returns the topmost, then leftmost, cell at which got differs, or nil.
func Readers(ctx context.Context, got, want life.Reader) (*Difference, error) {
	var first *Difference
	for _, source := range []life.Reader{want, got} {
		areas, err := source.Occupied(ctx)
		if err != nil {
			return nil, err
		}
		for _, area := range areas {
			if first != nil && area.Y > first.Y {
				break
			}
			found, err := Area(ctx, got, want, area)
			if err != nil {
				return nil, err
			}
			if found != nil && (first == nil || Compare(found, first) < 0) {
				first = found
			}
		}
	}
	return first, nil
}
