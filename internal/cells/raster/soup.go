package raster

import (
	"context"
	"math"
	"runtime"
	"sync"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// ShrunkTo averages pixels along each side that is longer than the given one.
func (g *Greys) ShrunkTo(width, height int64) *Greys {
	width, height = min(width, g.Width), min(height, g.Height)
	if width == g.Width && height == g.Height {
		return g
	}
	small := &Greys{Width: width, Height: height, pixels: make([]uint16, width*height)}
	for y := range height {
		top, bottom := y*g.Height/height, (y+1)*g.Height/height
		for x := range width {
			left, right := x*g.Width/width, (x+1)*g.Width/width
			var sum int64
			for row := top; row < bottom; row++ {
				for _, pixel := range g.row(row)[left:right] {
					sum += int64(pixel)
				}
			}
			small.pixels[y*width+x] = uint16(sum / ((right - left) * (bottom - top)))
		}
	}
	return small
}

// Soup follows the lightness of an image. Its image has no more pixels along a side than its area has cells.
// Seeds that users have recorded depend on all the arithmetic here.
type Soup struct {
	image *Greys
	area  life.Rect
	soup  life.Soup
}

// NewSoup stretches an image over an area.
func NewSoup(greys *Greys, area life.Rect, soup life.Soup) *Soup {
	return &Soup{image: greys.ShrunkTo(area.Width, area.Height), area: area, soup: soup}
}

// chanceDigits is the precision of a cell's chance of life, in binary digits.
const chanceDigits = 16

// chances holds those of 64 cells, one bit of each word per cell.
type chances struct {
	// certain cells have a chance of 1, and open ones of more than 0 and less than 1.
	certain, open uint64
	// digits starts with the halves.
	digits [chanceDigits]uint64
}

func (s *Soup) chanceOf(pixel uint16) uint64 {
	return uint64(math.Round(s.soup.Density * float64(pixel) / white * (1 << chanceDigits)))
}

func (s *Soup) columnOf(x int64) int64 { return scaled(x-s.area.X, s.image.Width, s.area.Width) }

func (s *Soup) rowOf(y int64) int64 { return scaled(y-s.area.Y, s.image.Height, s.area.Height) }

// scaled is value*numerator/denominator, where the product may pass 63 bits.
func scaled(value, numerator, denominator int64) int64 {
	return int64(uint64(value) * uint64(numerator) / uint64(denominator))
}

// Pieces leaves out the tiles where the image is too dark for any cell.
func (s *Soup) Pieces() []life.Rect {
	var pieces []life.Rect
	for y := s.area.Y; y < s.area.Bottom(); y += sparse.TileSide {
		var tiles []life.Rect
		for x := s.area.X; x < s.area.Right(); x += sparse.TileSide {
			tile := s.area.Intersect(life.Rect{X: x, Y: y, Width: sparse.TileSide, Height: sparse.TileSide})
			if s.mayLive(tile) {
				tiles = append(tiles, tile)
			}
		}
		pieces = append(pieces, sparse.Join(tiles)...)
	}
	return pieces
}

func (s *Soup) mayLive(area life.Rect) bool {
	left, right := s.columnOf(area.X), s.columnOf(area.Right()-1)+1
	for row := s.rowOf(area.Y); row <= s.rowOf(area.Bottom()-1); row++ {
		for _, pixel := range s.image.row(row)[left:right] {
			if pixel > 0 && s.chanceOf(pixel) > 0 {
				return true
			}
		}
	}
	return false
}

// Read makes the cells of an area.
func (s *Soup) Read(ctx context.Context, area life.Rect) (*life.Bitmap, error) {
	cells, err := life.NewBitmap(area)
	if err != nil {
		return nil, err
	}
	s.fill(cells)
	return cells, ctx.Err()
}

// ReusingReader is a Read whose result is good only until its next call. Otherwise
// the garbage from loading a grid would take as much memory again.
func (s *Soup) ReusingReader() sparse.ReadFunc {
	bySize := map[life.Rect]*life.Bitmap{}
	return func(ctx context.Context, area life.Rect) (_ *life.Bitmap, err error) {
		size := life.Rect{Width: area.Width, Height: area.Height}
		if bySize[size] == nil {
			if bySize[size], err = life.NewBitmap(size); err != nil {
				return nil, err
			}
		}
		cells := bySize[size].Translate(area.X, area.Y)
		s.fill(cells)
		return cells, ctx.Err()
	}
}

// stripWords is how many words of a row are made together.
const stripWords = 128

// fill replaces the cells that are inside the soup. It divides the rows among the cores.
func (s *Soup) fill(cells *life.Bitmap) {
	const fewestRows, stripWidth = 16, 64 * stripWords
	inside := cells.Area().Intersect(s.area)
	rows := max(fewestRows, inside.Height/int64(runtime.GOMAXPROCS(0))+1)
	var workers sync.WaitGroup
	for top := inside.Y; top < inside.Bottom(); top += rows {
		workers.Go(func() {
			for left := inside.X &^ 63; left < inside.Right(); left += stripWidth {
				s.fillStrip(cells, inside.Intersect(life.Rect{X: left, Y: top, Width: stripWidth, Height: rows}))
			}
		})
	}
	workers.Wait()
}

func (s *Soup) fillStrip(cells *life.Bitmap, part life.Rect) {
	left := part.X &^ 63
	var strip [stripWords]chances
	words := strip[:(part.Right()-left+63)/64]
	for y := part.Y; y < part.Bottom(); y++ {
		if y == part.Y || s.rowOf(y) != s.rowOf(y-1) {
			s.setChances(words, part, s.image.row(s.rowOf(y)))
		}
		var keys [chanceDigits]life.RowKey
		for digit := range keys {
			const seedStep = 0x9e3779b97f4a7c15
			keys[digit] = life.KeyOfRow(s.soup.Seed+uint64(digit)*seedStep, y)
		}
		for i := range words {
			x := left + 64*int64(i)
			cells.SetWord(x, y, words[i].draw(&keys, x/32), math.MaxUint64)
		}
	}
}

// setChances spreads a row of pixels over the columns of a part.
func (s *Soup) setChances(words []chances, part life.Rect, pixels []uint16) {
	clear(words)
	for x := part.X; x < part.Right(); {
		column := s.columnOf(x)
		pixelEnd := s.area.X + s.area.Width - scaled(s.image.Width-column-1, s.area.Width, s.image.Width)
		end := min(pixelEnd, (x|63)+1, part.Right())
		words[(x>>6)-(part.X>>6)].set((1<<(end-x)-1)<<(x&63), s.chanceOf(pixels[column]))
		x = end
	}
}

func (c *chances) set(cells, chance uint64) {
	switch {
	case chance == 1<<chanceDigits:
		c.certain |= cells
	case chance > 0:
		c.open |= cells
		for i := range c.digits {
			c.digits[i] |= cells & -(chance >> (chanceDigits - 1 - i) & 1)
		}
	}
}

// draw compares each cell's chance with a random fraction, digit by digit until they differ.
func (c *chances) draw(keys *[chanceDigits]life.RowKey, column int64) uint64 {
	alive, open := c.certain, c.open
	for i := 0; i < chanceDigits && open != 0; i++ {
		// A set bit is a random digit of 0.
		zeros := uint64(keys[i].Soup(column, fairCoin)) | uint64(keys[i].Soup(column+1, fairCoin))<<32
		alive |= open & c.digits[i] & zeros
		open &= c.digits[i] ^ zeros
	}
	return alive
}

var fairCoin = life.Soup{Density: 0.5}.Threshold()
