package draw_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/lucasb-eyer/go-colorful"

	"gpulife/cpuref"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/engine/hashlife"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/internal/view/draw"
	"gpulife/internal/view/scene"
	"gpulife/life"
)

func everyEngine(t *testing.T, device testDevice, config life.Config) []life.Engine {
	return []life.Engine{
		assert.Must(cpuref.New(config))(t),
		assert.Must(device.NewEngine(config))(t),
		assert.Must(cpusimd.New(config, cpusimd.Options{}))(t),
	}
}

func wantColours(t *testing.T, shot *image.RGBA, colours map[image.Point]color.RGBA) {
	t.Helper()
	for at, want := range colours {
		if got := shot.RGBAAt(at.X, at.Y); distance(got, want) > 3 {
			t.Errorf("pixel %v is %v, want %v", at, got, want)
		}
	}
}

func TestStillLifesAndPeriodTwoAreSettled(t *testing.T) {
	device := open(t)
	// The Klein bottle has no pass of two generations.
	for _, universe := range []life.Universe{{}, {Edges: life.KleinTwistX, Width: 90, Height: 90}} {
		for _, engine := range everyEngine(t, device, life.Config{Universe: universe}) {
			assert.OK(t, engine.Write(t.Context(), lifetest.Block.At(0, 0)))
			assert.OK(t, engine.Write(t.Context(), lifetest.Blinker.At(5, 1)))
			assert.OK(t, engine.Step(t.Context(), 1))
			assert.OK(t, engine.Write(t.Context(), lifetest.Glider.At(11, 0)))
			view := scene.View{Zoom: 10, Width: 160, Height: 40}
			layer := scene.Layer{View: view, Palette: scene.Dark, GridLines: true}
			wantColours(t, photograph(t, device, engine, layer, true), map[image.Point]color.RGBA{
				{5, 5}: scene.Dark.Settled, {65, 5}: scene.Dark.Settled, {125, 5}: scene.Dark.Changing,
				{40, 35}: scene.Dark.Line,
			})
		}
	}
}

func TestActivityIsTheSameOnEveryEngineAndChangesNoCell(t *testing.T) {
	device := open(t)
	engines := everyEngine(t, device, life.Config{})
	for _, engine := range engines {
		fill(t, engine, life.Rect{X: -200, Y: -60, Width: 300, Height: 120}, life.Soup{Seed: 2, Density: 0.07})
		assert.OK(t, engine.Write(t.Context(), lifetest.Mold.At(600, 0)))
	}
	for round, zoom := range []float64{1, 0.25, 1.0 / 300, 1, 0.5} {
		// The view holds only some of the tiles, and the rest go on sleeping.
		layer := scene.Layer{View: scene.View{X: 70, Y: -90, Zoom: zoom, Width: 600, Height: 200}, Palette: scene.Dark}
		var want *image.RGBA
		for i, engine := range engines {
			stride := []int64{1, 16, 32}[i]
			for range 96 / stride {
				assert.OK(t, engine.Step(t.Context(), stride))
			}
			shot := photograph(t, device, engine, layer, true)
			if want == nil {
				want = shot
			}
			wrong := assert.Must(sparse.Diff(t.Context(), engine, engines[0]))(t)
			if !bytes.Equal(shot.Pix, want.Pix) || wrong != nil {
				t.Fatalf("round %d: engine %d has another picture, or %v", round, i, wrong)
			}
		}
	}
}

func greySpread(shot *image.RGBA) float64 {
	var sum, squares float64
	for i := 0; i < len(shot.Pix); i += 4 {
		grey := 0.299*float64(shot.Pix[i]) + 0.587*float64(shot.Pix[i+1]) + 0.114*float64(shot.Pix[i+2])
		sum += grey
		squares += grey * grey
	}
	pixels := float64(len(shot.Pix) / 4)
	return math.Sqrt(squares/pixels - sum*sum/pixels/pixels)
}

func TestFittedContrastShowsAnEvenSoupAndALoneGlider(t *testing.T) {
	device := open(t)
	engine := assert.Must(device.NewEngine(life.Config{}))(t)
	fill(t, engine, life.Rect{Width: 8192, Height: 8192}, life.Soup{Density: 0.5})
	assert.OK(t, engine.Write(t.Context(), lifetest.Glider.At(64*150+30, 64*50+30)))
	layer := scene.Layer{View: scene.View{Zoom: 1.0 / 64, Width: 128, Height: 128}}
	for _, imager := range []scene.Imager{draw.NewImager(device.thread), draw.NewImager(nil)} {
		picture := assert.Must(imager.Sample(t.Context(), engine, layer.View, false))(t)
		layer.Contrast = scene.FitContrast(picture.Tones())
		assert.OK(t, imager.Close())
		if low, high := layer.Contrast.Densities(); math.Abs(low-0.485) > 0.003 || math.Abs(high-0.515) > 0.003 {
			t.Errorf("the scale runs from %v to %v, want two standard deviations about a half", low, high)
		}
	}
	for _, name := range scene.PaletteNames() {
		for _, theme := range []scene.Palette{scene.Dark, scene.Light} {
			layer.Palette, layer.View.Width = theme.Named(name), 128
			spread := greySpread(photograph(t, device, engine, layer, false))
			layer.View.Width = 200
			glider := distance(photograph(t, device, engine, layer, false).RGBAAt(150, 50), theme.Dead)
			if spread < 20 || glider < 60 {
				t.Errorf("%s: the soup spreads over %.0f grey levels, and the glider stands out by %.0f",
					name, spread, glider)
			}
		}
	}
}

func TestRampsTakeEvenStepsOfLightness(t *testing.T) {
	for _, name := range scene.PaletteNames() {
		for _, theme := range []scene.Palette{scene.Dark, scene.Light} {
			var lightness []float64
			for _, stop := range theme.Named(name).Ramp {
				converted, _ := colorful.MakeColor(stop)
				l, _, _ := converted.OkLab()
				lightness = append(lightness, l)
			}
			for i := 1; i < len(lightness); i++ {
				if step := math.Abs(lightness[i] - lightness[i-1]); step < 0.10 || step > 0.125 {
					t.Errorf("%s has the lightnesses %.2f", name, lightness)
				}
			}
		}
	}
}

func TestAPausedViewWithTrailsShowsCellsThatHadNoHistory(t *testing.T) {
	device := open(t)
	engine := assert.Must(device.NewEngine(life.Config{}))(t)
	assert.OK(t, engine.Write(t.Context(), lifetest.Block.At(210, 20)))
	imager, screen := draw.NewImager(device.thread), draw.NewOffscreen(device.thread)
	layer := scene.Layer{Bounds: engine.Universe().Bounds(), Palette: scene.Dark, Trail: &scene.Trail{Generations: 8}}
	layer.View = scene.View{X: 10, Y: 10, Zoom: 4, Width: 100, Height: 100}
	layer.Picture = assert.Must(imager.Sample(t.Context(), engine, layer.View, false))(t)
	frame := scene.Frame{Width: 100, Height: 100, Items: []scene.Item{{Layer: &layer}}}
	assert.Must(screen.Capture(frame))(t)
	// The picture covers the whole tile, and so need not be taken again.
	layer.View.X = 200
	shot := assert.Must(screen.Capture(frame))(t)
	block, empty := shot.RGBAAt(42, 42), shot.RGBAAt(10, 10)
	if distance(block, scene.Dark.Ramp[2]) > 3 || empty != scene.Dark.Dead {
		t.Errorf("the block is %v, and empty space %v", block, empty)
	}
}

func TestTrailsFadeOrLastAndFollowTheCells(t *testing.T) {
	device := open(t)
	for _, length := range []int64{8, scene.Forever} {
		t.Run(fmt.Sprint(length), func(t *testing.T) {
			engine := assert.Must(device.NewEngine(life.Config{}))(t)
			assert.OK(t, engine.Write(t.Context(), lifetest.Glider.At(240, 240)))
			assert.OK(t, engine.Write(t.Context(), lifetest.Block.At(260, 240)))
			imager, screen := draw.NewImager(device.thread), draw.NewOffscreen(device.thread)
			layer := scene.Layer{Bounds: engine.Universe().Bounds(), Palette: scene.Dark}
			layer.Trail = &scene.Trail{Generations: length}
			var shot *image.RGBA
			show := func(x int64) {
				layer.View = scene.View{X: x, Y: 230, Zoom: 4, Width: 200, Height: 200}
				layer.Picture = assert.Must(imager.Sample(t.Context(), engine, layer.View, false))(t)
				frame := scene.Frame{Width: 200, Height: 200, Items: []scene.Item{{Layer: &layer}}}
				shot = assert.Must(screen.Capture(frame))(t)
				layer.Picture.Release()
			}
			for generation := range int64(80) {
				// The first views cover fewer tiles, so the history must move.
				show(min(150+3*generation, 230))
				assert.OK(t, engine.Step(t.Context(), 1))
			}
			show(230)
			at := func(x, y int) color.RGBA { return shot.RGBAAt(4*(x-230)+2, 4*(y-230)+2) }
			dead, ramp := scene.Dark.Dead, scene.Dark.Ramp
			lane, wake := distance(at(242, 242), dead), distance(at(260, 261), dead)
			if distance(at(260, 240), ramp[2]) > 3 || distance(at(261, 260), ramp[5]) > 3 || at(250, 240) != dead {
				t.Errorf("an old cell is %v, a newborn %v and empty space %v", at(260, 240), at(261, 260), at(250, 240))
			}
			if wake < 30 || (lane > 25) != (length == scene.Forever) {
				t.Errorf("the glider's wake stands out by %.0f, and the start of its lane by %.0f", wake, lane)
			}
			layer.Trail.Epoch++
			show(230)
			if at(260, 261) != dead {
				t.Error("a trail outlasts its cells")
			}
			assert.OK(t, imager.Close())
			assert.OK(t, screen.Close())
		})
	}
}

func TestHexagonsAreDrawnWhereTheyArePicked(t *testing.T) {
	device := open(t)
	universe := life.Universe{Width: 12, Height: 9}
	engine := assert.Must(device.NewEngine(life.Config{Universe: universe}))(t)
	fill(t, engine, universe.Bounds(), life.Soup{Seed: 1, Density: 0.5})
	cells := assert.Must(engine.Read(t.Context(), universe.Bounds()))(t)
	view := scene.View{X: -12, Y: -5, FracY: 0.3, Zoom: 20, Width: 400, Height: 220, Hexagons: true}
	shot := photograph(t, device, engine, scene.Layer{View: view, Palette: scene.Dark}, false)
	cellAt := func(x, y int) [2]int64 {
		down := (float64(y) + 0.5) / view.Zoom
		column, row := scene.NearestHexagon((float64(x)+0.5)/view.Zoom+down/2, view.FracY+down)
		return [2]int64{view.X + int64(column), view.Y + int64(row)}
	}
	for i := range view.Width * view.Height {
		x, y := i%view.Width, i/view.Width
		cell := cellAt(x, y)
		if cellAt(x-2, y-2) != cell || cellAt(x+2, y-2) != cell ||
			cellAt(x-2, y+2) != cell || cellAt(x+2, y+2) != cell {
			continue // on a rim
		}
		want := scene.Dark.Outside
		if cells.Get(cell[0], cell[1]) {
			want = scene.Dark.Alive
		} else if universe.Bounds().Contains(cell[0], cell[1]) {
			want = scene.Dark.Dead
		}
		if distance(shot.RGBAAt(x, y), want) > 3 {
			t.Fatalf("pixel (%d, %d) of cell %v is %v, want %v", x, y, cell, shot.RGBAAt(x, y), want)
		}
	}
}

func TestATreeIsDrawnLikeTilesAtEveryZoom(t *testing.T) {
	device := open(t)
	tiled := assert.Must(cpusimd.New(life.Config{}, cpusimd.Options{}))(t)
	tree := assert.Must(hashlife.New(life.Config{}, nil))(t)
	// These are too many tiles to read. No cell is in the row where a tree's squares and the samples differ.
	for _, engine := range []life.Engine{tiled, tree} {
		for i := range int64(400) {
			shape := []lifetest.Shape{lifetest.Block, lifetest.Glider, lifetest.Blinker}[i%3]
			assert.OK(t, engine.Write(t.Context(), shape.At(i%20*264-2598, i/20*264-2598)))
		}
	}
	for level := range 12 {
		view := scene.View{X: -2600, Y: -2600, Zoom: math.Ldexp(1, -level), Width: 700, Height: 700}
		layer := scene.Layer{View: view, Palette: scene.Dark}
		activity := level%2 == 1
		got, want := photograph(t, device, tree, layer, activity), photograph(t, device, tiled, layer, activity)
		if !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("level %d differs", level)
		}
	}
}
