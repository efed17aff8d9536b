package life

import (
	"errors"
	"fmt"
)

// Edges says what lies past the sides of a universe.
type Edges int

// The kinds of edge, as in Golly.
const (
	// Dead edges have only dead cells beyond them.
	Dead Edges = iota
	// Torus joins each side to the opposite one.
	Torus
	// KleinTwistX is a torus whose top and bottom join with x mirrored.
	KleinTwistX
	// KleinTwistY is a torus whose left and right join with y mirrored.
	KleinTwistY
	// CrossSurface joins both pairs of sides mirrored.
	CrossSurface
	// Sphere joins the top to the left and the bottom to the right.
	Sphere
)

// Universe is the space that cells live in. The zero value is the unbounded
// plane.
type Universe struct {
	Edges Edges
	// Width and Height are in cells. Zero means infinite, which only dead
	// edges and a torus allow.
	Width, Height int64
	// ShiftX slides the top edge along the bottom one, and ShiftY the left
	// along the right. A torus may have either. A Klein bottle may have a
	// shift of 1 along its twisted side, if that side is even.
	ShiftX, ShiftY int64

	// offsetY is how far a band lies below the centred position.
	offsetY int64
	// topParity is that of the count of the whole grid's rows above a band.
	topParity int
}

// Bounds returns every cell of the universe. An infinite side spans twice
// [MaxCoordinate] in each direction.
func (u Universe) Bounds() Rect {
	width, height := u.Width, u.Height
	if width == 0 {
		width = 4 * MaxCoordinate
	}
	if height == 0 {
		height = 4 * MaxCoordinate
	}
	return Rect{-(width / 2), u.offsetY - height/2, width, height}
}

// Finite reports whether both sides are bounded.
func (u Universe) Finite() bool { return u.Width != 0 && u.Height != 0 }

// Band returns a universe with the same columns and edges that holds only the
// given rows. Its cells keep their coordinates, soup and share of the checksum,
// so that several engines can divide one grid between them.
func (u Universe) Band(top, height int64) Universe {
	u.topParity = u.Parity(u.Bounds().X, top)
	u.Height = height
	u.offsetY = top + height/2
	return u
}

// Parity is 1 if a cell's x+y is odd, counted from the top-left corner of the grid, as
// Golly does for triangles. On the unbounded plane that is the same as from (0, 0).
func (u Universe) Parity(x, y int64) int {
	corner := u.Bounds()
	return int(x-corner.X+y-corner.Y)&1 ^ u.topParity
}

// Validate reports why the fields do not describe a universe.
func (u Universe) Validate() error {
	shifted := u.ShiftX != 0 || u.ShiftY != 0
	switch {
	case u.Edges < Dead || u.Edges > Sphere:
		return fmt.Errorf("unknown kind of edge %d", u.Edges)
	case u.Width < 0 || u.Height < 0 || u.Width > MaxCoordinate || u.Height > MaxCoordinate:
		return fmt.Errorf("a grid of %dx%d is out of range: a side is at most %d cells",
			u.Width, u.Height, MaxCoordinate)
	case !u.Finite() && (u.Edges > Torus || shifted):
		return errors.New("only a plane or an unshifted torus can have an infinite side")
	case u.Edges == Sphere && u.Width != u.Height:
		return errors.New("a sphere must be square")
	case shifted:
		return u.validateShift()
	}
	return nil
}

func (u Universe) validateShift() error {
	switch {
	case u.ShiftX != 0 && u.ShiftY != 0:
		return errors.New("only one pair of edges can be shifted")
	case u.Edges == Torus:
		if max(u.ShiftX, u.ShiftY) > MaxCoordinate || min(u.ShiftX, u.ShiftY) < -MaxCoordinate {
			return fmt.Errorf("a shift is at most %d cells", MaxCoordinate)
		}
		return nil
	case u.Edges == KleinTwistX && u.ShiftX == 1 && u.Width%2 == 0,
		u.Edges == KleinTwistY && u.ShiftY == 1 && u.Height%2 == 0:
		return nil
	}
	return errors.New("a shift needs a torus, or must be 1 along the even, twisted side of a Klein bottle")
}
