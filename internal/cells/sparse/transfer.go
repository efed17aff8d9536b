package sparse

import (
	"context"

	"gpulife/life"
)

// ReadFunc is the Read method of a life.Reader.
type ReadFunc func(ctx context.Context, area life.Rect) (*life.Bitmap, error)

// Transfer describes cells to write into an engine.
type Transfer struct {
	Read ReadFunc
	// Pieces are the areas to read.
	Pieces []life.Rect
	// DX and DY move the cells.
	DX, DY int64
	// Merge changes the engine's own cells by those given. If it is nil, each piece replaces its area.
	Merge func(own, given *life.Bitmap)
}

// To writes the cells. Those that land outside the universe are not read.
func (t Transfer) To(ctx context.Context, engine life.Engine) error {
	wanted := engine.Universe().Bounds().Translate(-t.DX, -t.DY)
	for _, piece := range Within(t.Pieces, wanted) {
		cells, err := t.Read(ctx, piece)
		if err != nil {
			return err
		}
		cells = cells.Translate(t.DX, t.DY)
		if t.Merge != nil {
			given := cells
			if cells, err = engine.Read(ctx, given.Area()); err != nil {
				return err
			}
			t.Merge(cells, given)
		}
		if err := engine.Write(ctx, cells); err != nil {
			return err
		}
	}
	return nil
}

// Copy writes a reader's live cells into an empty engine.
func Copy(ctx context.Context, to life.Engine, from life.Reader) error {
	return Merge(ctx, to, from, nil)
}

// Add writes a reader's live cells into an engine, and kills none.
func Add(ctx context.Context, to life.Engine, from life.Reader) error {
	return Merge(ctx, to, from, (*life.Bitmap).Add)
}

// Merge writes a reader's live cells into an engine, as Transfer.Merge says.
func Merge(ctx context.Context, to life.Engine, from life.Reader, merge func(own, given *life.Bitmap)) error {
	pieces, err := Pieces(ctx, from)
	if err != nil {
		return err
	}
	return Transfer{Read: from.Read, Pieces: pieces, Merge: merge}.To(ctx, to)
}
