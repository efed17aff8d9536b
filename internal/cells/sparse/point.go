package sparse

import (
	"iter"

	"gpulife/life"
)

// Point is a cell, a move, or a square of some lattice.
type Point struct{ X, Y int64 }

// Pt is short for Point{X: x, Y: y}.
func Pt(x, y int64) Point { return Point{x, y} }

// Plus adds a move.
func (p Point) Plus(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Minus returns the move from q to p.
func (p Point) Minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Times repeats a move.
func (p Point) Times(n int64) Point { return Point{p.X * n, p.Y * n} }

// Over divides a move, and rounds towards zero.
func (p Point) Over(n int64) Point { return Point{p.X / n, p.Y / n} }

// Dot is the scalar product.
func (p Point) Dot(q Point) int64 { return p.X*q.X + p.Y*q.Y }

// Length is in king's moves.
func (p Point) Length() int64 { return max(p.X, -p.X, p.Y, -p.Y) }

// Around yields the square of points within a distance, in reading order.
func (p Point) Around(distance int64) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for y := p.Y - distance; y <= p.Y+distance; y++ {
			for x := p.X - distance; x <= p.X+distance; x++ {
				if !yield(Point{x, y}) {
					return
				}
			}
		}
	}
}

// LivesNext applies a rule to one cell.
func LivesNext(rule life.Rule, cell Point, alive func(Point) bool) bool {
	var cells life.Neighbourhood
	for neighbour := range cell.Around(1) {
		cells <<= 1
		if alive(neighbour) {
			cells |= 1
		}
	}
	return rule.Lives(cells)
}

// BoundsOf returns the smallest rectangle around some cells.
func BoundsOf(cells []Point) (bounds life.Rect) {
	for _, cell := range cells {
		bounds = bounds.Union(life.Rect{X: cell.X, Y: cell.Y, Width: 1, Height: 1})
	}
	return bounds
}

// AppendLive appends a bitmap's live cells, in reading order.
func AppendLive(cells []Point, bitmap *life.Bitmap) []Point {
	for y := bitmap.Area().Y; y < bitmap.Area().Bottom(); y++ {
		for x, length := range bitmap.Runs(y) {
			for i := range length {
				cells = append(cells, Point{x + i, y})
			}
		}
	}
	return cells
}
