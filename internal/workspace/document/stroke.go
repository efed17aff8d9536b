package document

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// longestLine keeps one move of a stroke quick, and its arithmetic in range.
const longestLine = 1 << 18

// Cell is a place in the universe.
type Cell struct{ X, Y int64 }

// Rect returns the rectangle of the one cell.
func (c Cell) Rect() life.Rect { return life.Rect{X: c.X, Y: c.Y, Width: 1, Height: 1} }

type stroke struct {
	at    Cell
	state uint8
	// recorded says that the last edit belongs to this stroke.
	recorded bool
}

// StateAt returns a cell's state.
func (d *Document) StateAt(at Cell) (uint8, error) {
	cells, err := d.engine.Read(d.lifetime, at.Rect())
	if err != nil {
		return 0, err
	}
	return cells.State(at.X, at.Y), nil
}

// BeginStroke paints with a state. If the first cell has that state already, the stroke erases.
func (d *Document) BeginStroke(at Cell, state uint8) error {
	own, err := d.StateAt(at)
	if err != nil {
		return err
	}
	if own == state {
		state = 0
	}
	d.stroke = stroke{at: at, state: state}
	return d.ContinueStroke(at)
}

// ContinueStroke paints a line with no gaps, in the undo step of the stroke.
func (d *Document) ContinueStroke(to Cell) error {
	from := d.stroke.at
	state := d.stroke.state
	d.stroke.at = to
	if span := from.Rect().Union(to.Rect()); max(span.Width, span.Height) > longestLine {
		from = to
	}
	if !touches(line(from, to), d.config.Universe.Bounds()) {
		return nil
	}
	err := d.edit(entry{joined: d.stroke.recorded, apply: func(ctx context.Context, d *Document) error {
		return paint(ctx, d.engine, line(from, to), state)
	}})
	d.stroke.recorded = err == nil
	return err
}

// DrawLine is a whole stroke.
func (d *Document) DrawLine(from, to Cell, state uint8) error {
	if err := d.BeginStroke(from, state); err != nil || from == to {
		return err
	}
	return d.ContinueStroke(to)
}

// Straighten moves the end of a line to the nearest row, column or diagonal through its start.
func Straighten(from, to Cell) Cell {
	const tangent = math.Sqrt2 - 1 // of half way to a diagonal
	dx, dy := to.X-from.X, to.Y-from.Y
	across, down := max(dx, -dx), max(dy, -dy)
	length := min(max(across, down), longestLine-1)
	along := func(distance, own, other int64) int64 {
		if float64(own) < tangent*float64(other) {
			return 0
		}
		return length * int64(cmp.Compare(distance, 0))
	}
	return Cell{from.X + along(dx, across, down), from.Y + along(dy, down, across)}
}

// line yields the same cells in either direction, so a stroke that doubles
// back leaves one line.
func line(from, to Cell) iter.Seq[Cell] {
	if to.X < from.X || to.X == from.X && to.Y < from.Y {
		from, to = to, from
	}
	dx := to.X - from.X
	dy := to.Y - from.Y
	down := int64(1)
	if dy < 0 {
		dy, down = -dy, -1
	}
	return func(yield func(Cell) bool) {
		steps := max(dx, dy)
		for i := range steps + 1 {
			along := func(distance int64) int64 { return (2*i*distance + steps) / max(2*steps, 1) }
			if !yield(Cell{from.X + along(dx), from.Y + down*along(dy)}) {
				return
			}
		}
	}
}

func touches(cells iter.Seq[Cell], area life.Rect) bool {
	for c := range cells {
		if area.Contains(c.X, c.Y) {
			return true
		}
	}
	return false
}

// paint sets neighbouring cells, up to a tile's side of them at a time.
func paint(ctx context.Context, engine life.Engine, cells iter.Seq[Cell], state uint8) error {
	for piece := range slices.Chunk(slices.Collect(cells), sparse.TileSide) {
		first, last := piece[0], piece[len(piece)-1]
		bitmap, err := engine.Read(ctx, first.Rect().Union(last.Rect()))
		if err != nil {
			return err
		}
		for _, c := range piece {
			bitmap.SetState(c.X, c.Y, state)
		}
		if err := engine.Write(ctx, bitmap); err != nil {
			return err
		}
	}
	return nil
}
