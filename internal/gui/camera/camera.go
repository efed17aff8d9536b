// Package camera maps between the pixels of a view and the cells of a universe.
//
// A float64 cannot tell neighbouring cells apart beyond 2^53, and loses
// fractions of a cell long before. So the centre is a whole cell and a
// fraction, and floating point only ever measures distances from it.
package camera

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"gpulife/internal/view/scene"
	"gpulife/life"
)

// MaxZoom is the closest view at a content scale of 1, in pixels per cell.
const MaxZoom = 64

// widest is the most cells that a view spans, which keeps its corners in int64.
const widest = 3 * float64(life.MaxCoordinate)

// Reachable holds every cell that can be edited or looked at.
var Reachable = life.Rect{
	X: -life.MaxCoordinate, Y: -life.MaxCoordinate,
	Width: 2 * life.MaxCoordinate, Height: 2 * life.MaxCoordinate,
}

// Camera looks at a universe through an area of the framebuffer.
type Camera struct {
	x, y     int64
	fraction mgl64.Vec2
	zoom     float64
	area     image.Rectangle
	scale    float64
	limits   life.Rect
	// lean is how many cells further left each row is drawn than the one above.
	lean float64
}

// New returns a camera on the origin of the plane, at one pixel per cell.
func New(area image.Rectangle, scale float64) Camera {
	c := Camera{zoom: 1, limits: Reachable}
	c.Resize(area, scale)
	return c
}

// Zoom returns pixels per cell.
func (c *Camera) Zoom() float64 { return c.zoom }

// Area returns the pixels that the camera fills.
func (c *Camera) Area() image.Rectangle { return c.area }

// Resize keeps the same cell in the middle of a new area.
func (c *Camera) Resize(area image.Rectangle, scale float64) {
	area.Max = image.Pt(max(area.Max.X, area.Min.X+1), max(area.Max.Y, area.Min.Y+1))
	c.area, c.scale = area, scale
	c.zoom = c.ClampZoom(c.zoom)
}

// Confine keeps the middle of the view within bounds from now on.
func (c *Camera) Confine(bounds life.Rect) {
	c.limits = bounds.Intersect(Reachable)
	c.zoom = c.ClampZoom(c.zoom)
	c.move(mgl64.Vec2{})
}

// ClampZoom returns the nearest zoom that the camera allows. A bounded grid
// cannot be shrunk until it is hard to find.
func (c *Camera) ClampZoom(zoom float64) float64 {
	quarterView := float64(min(c.area.Dx(), c.area.Dy())) / 4 / float64(max(c.limits.Width, c.limits.Height))
	least := max(min(quarterView, 1), float64(max(c.area.Dx(), c.area.Dy()))/widest)
	return mgl64.Clamp(zoom, least, MaxZoom*c.scale)
}

// Pan moves the view by a number of pixels.
func (c *Camera) Pan(pixels mgl64.Vec2) { c.move(c.inCells(pixels)) }

// inCells converts a distance on the screen to one in the universe.
func (c *Camera) inCells(pixels mgl64.Vec2) mgl64.Vec2 {
	return mgl64.Vec2{pixels[0] + c.lean*pixels[1], pixels[1]}.Mul(1 / c.zoom)
}

// inPixels converts a distance in the universe to one on the screen.
func (c *Camera) inPixels(cells mgl64.Vec2) mgl64.Vec2 {
	return mgl64.Vec2{cells[0] - c.lean*cells[1], cells[1]}.Mul(c.zoom)
}

// ZoomAbout sets the zoom and keeps what is under the pixel in place.
func (c *Camera) ZoomAbout(pixel mgl64.Vec2, zoom float64) {
	zoom = c.ClampZoom(zoom)
	x, y := c.Cell(pixel)
	offset := centreOf(pixel).Sub(c.Middle())
	// within is where the pixel lies in its cell. Kept half a pixel from the
	// cell's sides, it is still there once origin has been rounded.
	within := c.fraction.Add(c.inCells(offset)).Sub(mgl64.Vec2{float64(x - c.x), float64(y - c.y)})
	if zoom >= 1 && !c.Hexagons() {
		side := min(0.501/zoom, 0.5)
		within = mgl64.Vec2{mgl64.Clamp(within[0], side, 1-side), mgl64.Clamp(within[1], side, 1-side)}
	}
	c.x, c.y = x, y
	c.fraction = within
	c.zoom = zoom
	c.Pan(offset.Mul(-1))
}

func centreOf(pixel mgl64.Vec2) mgl64.Vec2 {
	return mgl64.Vec2{math.Floor(pixel[0]) + 0.5, math.Floor(pixel[1]) + 0.5}
}

// LookAt puts the middle of the cells in the middle of the view.
func (c *Camera) LookAt(cells life.Rect) {
	c.x, c.y = cells.X+cells.Width/2, cells.Y+cells.Height/2
	c.fraction = mgl64.Vec2{float64(cells.Width%2) / 2, float64(cells.Height%2) / 2}
	c.move(mgl64.Vec2{})
}

// Fit shows all the cells with a margin of pixels, no closer than closest.
// Cells large enough to see get a whole number of pixels each.
func (c *Camera) Fit(cells life.Rect, margin, closest float64) {
	zoom := min(c.zoomToShow(float64(cells.Width), float64(cells.Height), margin), closest)
	if zoom > 2 {
		zoom = math.Floor(zoom)
	}
	c.zoom = c.ClampZoom(zoom)
	c.LookAt(cells)
}

// FitBeside is Fit, but leaves out so many pixels at the left.
func (c *Camera) FitBeside(covered int, cells life.Rect, margin, closest float64) {
	c.area.Min.X += covered
	c.Fit(cells, margin, closest)
	c.area.Min.X -= covered
	c.Pan(mgl64.Vec2{-float64(covered) / 2, 0})
}

// zoomToShow returns the zoom at which so many cells fill the view, but for a margin of pixels.
func (c *Camera) zoomToShow(width, height, margin float64) float64 {
	room := func(pixels int, cells float64) float64 { return max(float64(pixels)-2*margin, 1) / max(cells, 1) }
	return min(room(c.area.Dx(), width+c.lean*height), room(c.area.Dy(), height))
}

// Middle returns the pixel in the middle of the view.
func (c *Camera) Middle() mgl64.Vec2 {
	return mgl64.Vec2{float64(c.area.Min.X+c.area.Max.X) / 2, float64(c.area.Min.Y+c.area.Max.Y) / 2}
}

func (c *Camera) move(cells mgl64.Vec2) {
	c.x, c.fraction[0] = advance(c.x, c.fraction[0]+cells[0], c.limits.X, c.limits.Right())
	c.y, c.fraction[1] = advance(c.y, c.fraction[1]+cells[1], c.limits.Y, c.limits.Bottom())
}

// advance adds a distance to a cell and keeps the result within low and high.
func advance(cell int64, distance float64, low, high int64) (int64, float64) {
	cell, fraction := split(cell, distance)
	switch {
	case cell < low:
		return low, 0
	case cell >= high:
		return high, 0
	}
	return cell, fraction
}

func split(cell int64, distance float64) (int64, float64) {
	distance = mgl64.Clamp(distance, -widest, widest)
	whole := math.Floor(distance)
	if distance-whole >= 1 { // a tiny negative distance rounds up
		return cell + int64(whole) + 1, 0
	}
	return cell + int64(whole), distance - whole
}

// origin returns the framebuffer pixel of the corner of the centre cell. It is
// a whole pixel once cells are large enough to see, which keeps their edges sharp.
func (c *Camera) origin() mgl64.Vec2 {
	origin := c.Middle().Sub(c.inPixels(c.fraction))
	if c.zoom >= 1 {
		return mgl64.Vec2{math.Round(origin[0]), math.Round(origin[1])}
	}
	return origin
}

// Cell returns the cell that the pixel holding the given point shows.
func (c *Camera) Cell(point mgl64.Vec2) (x, y int64) {
	offset := c.inCells(centreOf(point).Sub(c.origin()))
	if c.Hexagons() && c.zoom >= scene.CrispFrom {
		offset[0], offset[1] = scene.NearestHexagon(offset[0], offset[1])
	}
	x, _ = split(c.x, offset[0])
	y, _ = split(c.y, offset[1])
	return x, y
}

// Pixels returns the rectangle around cells, at least one pixel per side. Sides
// far outside the view are brought nearer, though never into it.
func (c *Camera) Pixels(cells life.Rect) image.Rectangle {
	low := image.Pt(c.place(cells.X, cells.Bottom()).X, c.place(cells.X, cells.Y).Y)
	high := image.Pt(c.place(cells.Right(), cells.Y).X, c.place(cells.X, cells.Bottom()).Y)
	return image.Rect(low.X, low.Y, max(high.X, low.X+1), max(high.Y, low.Y+1))
}

// place returns the pixel at a cell's top-left corner.
func (c *Camera) place(x, y int64) image.Point {
	pixel := c.origin().Add(c.inPixels(mgl64.Vec2{float64(x - c.x), float64(y - c.y)}))
	return image.Pt(nearPixel(pixel[0]), nearPixel(pixel[1]))
}

func nearPixel(value float64) int {
	const far = 1 << 20
	return int(math.Round(mgl64.Clamp(value, -far, far)))
}

// Shows reports whether all the cells are in view.
func (c *Camera) Shows(cells life.Rect) bool {
	if c.Hexagons() {
		return c.Pixels(cells).In(c.area)
	}
	return cells.Intersect(c.Visible()) == cells
}

// PixelsOf returns where the view of another camera appears, if both lean alike.
func (c *Camera) PixelsOf(other *Camera) image.Rectangle {
	cells := other.Visible()
	low, high := c.place(cells.X, cells.Y), c.place(cells.Right(), cells.Bottom())
	return image.Rect(low.X, low.Y, max(high.X, low.X+1), max(high.Y, low.Y+1))
}

// View describes the whole area for drawing.
func (c *Camera) View() scene.View { return c.Part(c.area) }

// Part describes some of the framebuffer for drawing.
func (c *Camera) Part(pixels image.Rectangle) scene.View {
	corner := mgl64.Vec2{float64(pixels.Min.X), float64(pixels.Min.Y)}.Sub(c.origin())
	view := scene.View{Zoom: c.zoom, Width: pixels.Dx(), Height: pixels.Dy(), Hexagons: c.Hexagons()}
	view.X, view.FracX = split(c.x, (corner[0]+c.lean*corner[1])/c.zoom)
	view.Y, view.FracY = split(c.y, corner[1]/c.zoom)
	return view
}

// Visible returns the rectangle around the cells in view.
func (c *Camera) Visible() life.Rect {
	left, top := c.Cell(mgl64.Vec2{float64(c.area.Min.X), float64(c.area.Min.Y)})
	right, bottom := c.Cell(mgl64.Vec2{float64(c.area.Max.X - 1), float64(c.area.Max.Y - 1)})
	return life.Rect{X: left, Y: top, Width: right - left + 1, Height: bottom - top + 1}
}
