// Package density reduces cells to the samples that a view is drawn from.
//
// A sample covers a square of cells whose side is a power of two, on a lattice
// fixed to the universe. So panning moves the samples and never changes them.
// It is two 16-bit numbers: a tone, and the part of that tone that is changing.
// With inks it is four bytes: its cells' mean colour times the tone, and the tone.
package density

import (
	"image"
	"math"

	"gpulife/internal/engine/tiles"
	"gpulife/internal/view/scene"
	"gpulife/life"
)

const (
	// SampleBytes is the size of one sample.
	SampleBytes = 4
	// marginPixels are sampled around a view, so that a pan shows no gap.
	marginPixels = 64
	// coarsestLevel keeps a sample's side within an int64.
	coarsestLevel = 60
)

// Layout is a rectangle of samples.
type Layout struct {
	// Level is the base-2 logarithm of a sample's side.
	Level int
	// Area is the cells covered: whole samples and whole tiles.
	Area   life.Rect
	Inks   *scene.Inks
	bounds life.Rect
}

// levelFor picks the finest samples that are no smaller than a pixel.
func levelFor(zoom float64) int {
	return int(min(max(math.Ceil(-math.Log2(zoom)-1e-9), 0), coarsestLevel))
}

// cellsIn returns the cells of a universe under a view and a margin of pixels.
func cellsIn(view scene.View, margin float64, bounds life.Rect) life.Rect {
	width := view.Width
	if view.Hexagons {
		width += view.Height/2 + int(view.Zoom)
		margin += view.Zoom
	}
	span := func(start int64, fraction float64, pixels int, least, size int64) (int64, int64) {
		at := func(pixel float64) int64 {
			const far = float64(3 * 2 * life.MaxCoordinate)
			offset := int64(min(max(math.Floor(fraction+pixel/view.Zoom), -far), far))
			return start + min(max(offset, least-1-start), least+size-start)
		}
		from := at(-margin)
		return from, at(float64(pixels)+margin) + 1 - from
	}
	var area life.Rect
	area.X, area.Width = span(view.X, view.FracX, width, bounds.X, bounds.Width)
	area.Y, area.Height = span(view.Y, view.FracY, view.Height, bounds.Y, bounds.Height)
	return area.Intersect(bounds)
}

// Plan returns the samples needed to draw a view of a universe.
func Plan(view scene.View, bounds life.Rect) Layout {
	layout := Layout{Level: levelFor(view.Zoom), Inks: view.Inks, bounds: bounds}
	if area := cellsIn(view, marginPixels, bounds); !area.Empty() {
		grain := int64(1)<<max(layout.Level, tiles.SizeLog) - 1
		area = area.Translate(-bounds.X, -bounds.Y)
		x, y := area.X&^grain, area.Y&^grain
		layout.Area = life.Rect{
			X: bounds.X + x, Y: bounds.Y + y,
			Width: (area.Right()+grain)&^grain - x, Height: (area.Bottom()+grain)&^grain - y,
		}
	}
	return layout
}

// Serves reports whether the layout covers a view at the right detail.
func (l Layout) Serves(view scene.View) bool {
	needed := cellsIn(view, marginPixels/4, l.bounds)
	return l.Level == levelFor(view.Zoom) && needed.Intersect(l.Area) == needed
}

// Size returns the layout's width and height in samples.
func (l Layout) Size() (width, height int) {
	return int(l.Area.Width >> l.Level), int(l.Area.Height >> l.Level)
}

// Bytes returns the size of all its samples.
func (l Layout) Bytes() int {
	width, height := l.Size()
	return width * height * SampleBytes
}

// InView returns the samples under a view.
func (l Layout) InView(view scene.View) image.Rectangle {
	cells := cellsIn(view, 0, l.bounds).Intersect(l.Area)
	if cells.Empty() {
		return image.Rectangle{}
	}
	left, top := l.Locate(cells.X, cells.Y)
	right, bottom := l.Locate(cells.Right()-1, cells.Bottom()-1)
	return image.Rect(left, top, right+1, bottom+1)
}

// Locate returns the sample that holds a cell.
func (l Layout) Locate(x, y int64) (column, row int) {
	return int((x - l.Area.X) >> l.Level), int((y - l.Area.Y) >> l.Level)
}
