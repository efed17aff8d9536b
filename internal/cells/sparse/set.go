package sparse

import (
	"context"
	"errors"
	"slices"

	"gpulife/life"
)

// SquareSide is the number of cells in a word.
const SquareSide = 64

// Square is a part of a [Set], with a word for each row.
type Square [SquareSide]uint64

// Set is live cells anywhere, for work that goes cell by cell. It is a life.Reader,
// for one goroutine at a time. The zero value is empty.
type Set struct {
	squares map[Point]*Square
	// order has the squares as they were added, so that results never depend on a map's order.
	order []life.Rect
	// last is the square that was last asked for, which is nil if it is empty.
	last   *Square
	lastAt Point
}

// ErrStates reports cells that a Set cannot hold.
var ErrStates = errors.New("the cells have more than two states")

// ReadSet copies all of a reader's cells, unless one has a state above 1.
func ReadSet(ctx context.Context, from life.Reader) (*Set, error) {
	pieces, err := Pieces(ctx, from)
	if err != nil {
		return nil, err
	}
	set := &Set{}
	for _, piece := range pieces {
		bitmap, err := from.Read(ctx, piece)
		if err != nil {
			return nil, err
		}
		if bitmap.HighestState() > 1 {
			return nil, ErrStates
		}
		for x := piece.X &^ (SquareSide - 1); x < piece.Right(); x += SquareSide {
			for y := piece.Y; y < piece.Bottom(); y++ {
				set.addWord(Point{x, y}, bitmap.Word(x, y))
			}
		}
	}
	return set, nil
}

// Squares returns the areas of the squares, in the order in which they got their first cells.
func (s *Set) Squares() []life.Rect { return s.order }

// SquareAt returns the square that holds a cell, or nil. Changing it changes the set.
func (s *Set) SquareAt(cell Point) *Square {
	if corner := (Point{cell.X &^ (SquareSide - 1), cell.Y &^ (SquareSide - 1)}); corner != s.lastAt {
		s.last, s.lastAt = s.squares[corner], corner
	}
	return s.last
}

// addWord adds cells to the word that holds a point.
func (s *Set) addWord(at Point, word uint64) {
	if word == 0 {
		return
	}
	if s.squares == nil {
		s.squares = map[Point]*Square{}
	}
	if s.SquareAt(at) == nil {
		s.last = new(Square)
		s.squares[s.lastAt] = s.last
		s.order = append(s.order, life.Rect{X: s.lastAt.X, Y: s.lastAt.Y, Width: SquareSide, Height: SquareSide})
	}
	s.last[at.Y&(SquareSide-1)] |= word
}

func bitOf(cell Point) uint64 { return 1 << (cell.X & (SquareSide - 1)) }

// Add brings a cell to life.
func (s *Set) Add(cell Point) { s.addWord(cell, bitOf(cell)) }

// Has reports whether a cell is alive.
func (s *Set) Has(cell Point) bool {
	rows := s.SquareAt(cell)
	return rows != nil && rows[cell.Y&(SquareSide-1)]&bitOf(cell) != 0
}

// HasAll reports whether some cells, after a move, are all alive.
func (s *Set) HasAll(cells []Point, move Point) bool {
	return !slices.ContainsFunc(cells, func(cell Point) bool { return !s.Has(cell.Plus(move)) })
}

// Remove kills a cell, which must be alive.
func (s *Set) Remove(cell Point) { s.SquareAt(cell)[cell.Y&(SquareSide-1)] &^= bitOf(cell) }

// Within lists the live cells of an area, always in the same order.
func (s *Set) Within(area life.Rect) (cells []Point) {
	for _, tile := range TilesOver(Within(s.order, area), life.Universe{}.Bounds()) {
		// A tile always fits a bitmap.
		bitmap, _ := s.Read(context.Background(), tile.Intersect(area))
		cells = AppendLive(cells, bitmap)
	}
	return cells
}

// Occupied implements life.Reader.
func (s *Set) Occupied(context.Context) ([]life.Rect, error) {
	return TilesOver(s.order, life.Universe{}.Bounds()), nil
}

// Read implements life.Reader.
func (s *Set) Read(_ context.Context, area life.Rect) (*life.Bitmap, error) {
	cells, err := life.NewBitmap(area)
	if err != nil {
		return nil, err
	}
	for y := area.Y &^ (SquareSide - 1); y < area.Bottom(); y += SquareSide {
		for x := area.X &^ (SquareSide - 1); x < area.Right(); x += SquareSide {
			if rows := s.SquareAt(Point{x, y}); rows != nil {
				for row, word := range rows {
					if word != 0 {
						cells.SetWord(x, y+int64(row), word, word)
					}
				}
			}
		}
	}
	return cells, nil
}
