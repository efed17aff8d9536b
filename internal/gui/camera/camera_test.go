package camera

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"gpulife/life"
)

var area = image.Rect(288, 0, 1281, 720)

func point(pixel image.Point) mgl64.Vec2 { return mgl64.Vec2{float64(pixel.X), float64(pixel.Y)} }

// eachCamera tries cameras at random fractions of near and far cells.
func eachCamera(try func(c Camera, pixel image.Point, random *rand.Rand)) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, far := range []int64{0, -1e9, 1e12, life.MaxCoordinate - 1e9} {
		for range 500 {
			c := New(area, 1)
			c.Fit(life.Rect{X: far, Y: -far, Width: 1, Height: 1}, 0, float64(1+random.IntN(MaxZoom)))
			c.Pan(mgl64.Vec2{random.Float64(), random.Float64()}.Mul(500))
			try(c, area.Min.Add(image.Pt(random.IntN(area.Dx()), random.IntN(area.Dy()))), random)
		}
	}
}

func TestAPixelIsInTheCellThatTheViewDrawsThere(t *testing.T) {
	eachCamera(func(c Camera, pixel image.Point, _ *rand.Rand) {
		x, y := c.Cell(point(pixel))
		square, side := c.Pixels(life.Rect{X: x, Y: y, Width: 1, Height: 1}), int(c.Zoom())
		if !pixel.In(square) || square.Size() != image.Pt(side, side) {
			t.Fatalf("%+v: %v is in cell (%d,%d), which covers %v", c, pixel, x, y, square)
		}
		view := c.View()
		if drawn := view.X + int64(view.FracX+(float64(pixel.X-area.Min.X)+0.5)/view.Zoom); drawn != x {
			t.Fatalf("%+v draws column %d at %v, not %d", view, drawn, pixel, x)
		}
	})
}

func TestZoomKeepsTheCellUnderThePointer(t *testing.T) {
	eachCamera(func(c Camera, pixel image.Point, random *rand.Rand) {
		wantX, wantY := c.Cell(point(pixel))
		for range 20 {
			c.ZoomAbout(point(pixel), math.Exp2(12*random.Float64()-6))
			if x, y := c.Cell(point(pixel)); x != wantX || y != wantY {
				t.Fatalf("%+v: (%d,%d) is under %v, where (%d,%d) was", c, x, y, pixel, wantX, wantY)
			}
		}
	})
}

func TestPanningIsExactFarAway(t *testing.T) {
	c := New(area, 1)
	c.Fit(life.Rect{X: 1e18, Width: 1, Height: 1}, 0, MaxZoom)
	for range 10 * MaxZoom {
		c.Pan(mgl64.Vec2{1, 0})
	}
	if x, _ := c.Cell(c.Middle()); x != 1e18+10 {
		t.Errorf("the middle is at column %d", x)
	}
}

func TestFitShowsAnyExtent(t *testing.T) {
	for side := int64(1); side <= life.MaxCoordinate; side *= 4 {
		c, cells := New(area, 2), life.Rect{X: -side, Y: -7, Width: side, Height: side/3 + 1}
		c.Fit(cells, 40, 2*MaxZoom)
		if c.Visible().Intersect(cells) != cells || c.Pixels(cells).Dx() < 2*MaxZoom {
			t.Errorf("%v is at %v", cells, c.Pixels(cells))
		}
		c.ZoomAbout(mgl64.Vec2{}, 1e-300)
		c.Pan(mgl64.Vec2{1e9, -1e9})
		if c.Visible().Empty() {
			t.Errorf("the view has overflowed: %v", c.Visible())
		}
	}
}

func TestABoundedGridStaysInView(t *testing.T) {
	c, grid := New(area, 1), life.Rect{X: -25, Y: -15, Width: 50, Height: 30}
	c.Confine(grid)
	c.Pan(mgl64.Vec2{1e6, -1e6})
	if c.Visible().Intersect(grid).Empty() {
		t.Errorf("the view is at %v", c.Visible())
	}
}

func TestFittedCellsLieBesideWhatCoversTheView(t *testing.T) {
	c, cells := New(image.Rect(300, 0, 1300, 700), 1), life.Rect{X: -7, Width: 72, Height: 10}
	c.FitBeside(200, cells, 40, MaxZoom)
	if got, want := c.Pixels(cells), image.Rect(540, 300, 1260, 400); got != want {
		t.Errorf("the cells are at %v, want %v", got, want)
	}
}
