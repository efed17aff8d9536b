package objects

import (
	"context"
	"math/bits"

	"gpulife/life"
)

const tileSide = 64

type tile [tileSide]uint64

// position is a cell, a tile or a bucket of the universe.
type position struct{ x, y int64 }

// tileSet holds cells anywhere in a universe, while pieces are taken out.
type tileSet struct {
	tiles map[position]*tile
	// order has the tiles as they were read, so that results never depend on a map's order.
	order []position
	// last is the tile that was last asked for, which is nil if it is empty.
	last   *tile
	lastAt position
}

func readTiles(ctx context.Context, cells life.Reader) (*tileSet, error) {
	areas, err := cells.Occupied(ctx)
	if err != nil {
		return nil, err
	}
	set := &tileSet{tiles: map[position]*tile{}}
	for _, area := range areas {
		bitmap, err := cells.Read(ctx, area)
		if err != nil {
			return nil, err
		}
		for x := area.X &^ (tileSide - 1); x < area.Right(); x += tileSide {
			for y := area.Y; y < area.Bottom(); y++ {
				set.add(x, y, bitmap.Word(x, y))
			}
		}
	}
	return set, nil
}

func (s *tileSet) tileAt(x, y int64) *tile {
	if corner := (position{x &^ (tileSide - 1), y &^ (tileSide - 1)}); corner != s.lastAt {
		s.last, s.lastAt = s.tiles[corner], corner
	}
	return s.last
}

func (s *tileSet) add(x, y int64, word uint64) {
	if word == 0 {
		return
	}
	if s.tileAt(x, y) == nil {
		s.last = new(tile)
		s.tiles[s.lastAt] = s.last
		s.order = append(s.order, s.lastAt)
	}
	s.last[y&(tileSide-1)] |= word
}

// take kills a cell, and reports whether it was alive.
func (s *tileSet) take(x, y int64) bool {
	t, bit := s.tileAt(x, y), uint64(1)<<(x&(tileSide-1))
	if t == nil || t[y&(tileSide-1)]&bit == 0 {
		return false
	}
	t[y&(tileSide-1)] &^= bit
	return true
}

// takeTiles adds each piece of the cells to the layout. A piece is cells that are near each other now.
func (c *Classifier) takeTiles(set *tileSet) {
	for _, corner := range set.order {
		t := set.tiles[corner]
		for row := range t {
			for t[row] != 0 && !c.interrupted() {
				x, y := corner.x+int64(bits.TrailingZeros64(t[row])), corner.y+int64(row)
				found, offset := c.pieceForm(c.takePiece(set, x, y))
				c.layout.clusters = append(c.layout.clusters, cluster{found, x + offset.x(), y + offset.y()})
			}
		}
	}
}

// takePiece returns the piece round a live cell, relative to that cell and unbroken by a torus's edges.
func (c *Classifier) takePiece(set *tileSet, x, y int64) []cell {
	set.take(x, y)
	piece := append(c.piece[:0], 0)
	for i := 0; i < len(piece) && !c.interrupted(); i++ {
		left, top := x+piece[i].x()-near, y+piece[i].y()-near
		for found := c.takeSquare(set, left, top); found != 0; found &= found - 1 {
			piece = append(piece, piece[i]+nearOffset(found))
		}
	}
	c.piece = piece
	return piece
}

// takeSquare kills the cells that are near the middle of a square, and returns them as nearOffset reads them.
func (c *Classifier) takeSquare(set *tileSet, left, top int64) (found uint64) {
	const last = 2 * near
	across, down := c.layout.across, c.layout.down
	left, top = across.wrap(left), down.wrap(top)
	column, row := left&(tileSide-1), top&(tileSide-1)
	if max(column, row)+last < tileSide && across.wrap(left+last) == left+last && down.wrap(top+last) == top+last {
		if t := set.tileAt(left, top); t != nil {
			for dy, mask := range &c.nearRows {
				cells := t[row+int64(dy)] >> column & uint64(mask)
				t[row+int64(dy)] ^= cells << column
				found |= cells << (8 * dy)
			}
		}
		return found
	}
	for dy, mask := range &c.nearRows {
		for dx := range int64(last + 1) {
			if mask>>dx&1 != 0 && set.take(across.wrap(left+dx), down.wrap(top+int64(dy))) {
				found |= 1 << (8*int64(dy) + dx)
			}
		}
	}
	return found
}
