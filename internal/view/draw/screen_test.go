package draw_test

import (
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"testing"

	"gpulife/cpuref"
	"gpulife/gpu"
	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/engine/shaderspec"
	"gpulife/internal/platform/egl"
	"gpulife/internal/platform/opengl"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/internal/view/draw"
	"gpulife/internal/view/scene"
	"gpulife/life"
)

type testDevice struct {
	*gpu.Device
	thread *opengl.Thread
}

func open(t *testing.T) testDevice {
	thread := assert.Must(opengl.NewThread(assert.Must(egl.New(0))(t)))(t)
	device := assert.Must(gpu.Attach(thread))(t)
	t.Cleanup(func() { assert.OK(t, device.Close()) })
	return testDevice{device, thread}
}

func fill(t *testing.T, engine life.Engine, area life.Rect, soup life.Soup) {
	t.Helper()
	assert.OK(t, engine.Fill(t.Context(), area, soup))
}

// photograph draws cells, and keeps the picture if the test fails.
func photograph(t *testing.T, device testDevice, cells life.Engine, layer scene.Layer, activity bool) *image.RGBA {
	t.Helper()
	imager, screen := draw.NewImager(device.thread), draw.NewOffscreen(device.thread)
	layer.Picture = assert.Must(imager.Sample(t.Context(), cells, layer.View, activity))(t)
	layer.Bounds = cells.Universe().Bounds()
	if !layer.Picture.Serves(layer.View) {
		t.Error("a picture does not serve the view that it was made for")
	}
	frame := scene.Frame{Width: layer.View.Width, Height: layer.View.Height, Items: []scene.Item{{Layer: &layer}}}
	shot := assert.Must(screen.Capture(frame))(t)
	assert.OK(t, imager.Close())
	assert.OK(t, screen.Close())
	t.Cleanup(func() {
		if t.Failed() {
			file := assert.Must(os.CreateTemp("", "gpulife-*.png"))(t)
			assert.OK(t, png.Encode(file, shot))
			assert.OK(t, file.Close())
			t.Log("picture saved in", file.Name())
		}
	})
	return shot
}

func distance(a, b color.RGBA) float64 {
	return math.Hypot(math.Hypot(float64(a.R)-float64(b.R), float64(a.G)-float64(b.G)), float64(a.B)-float64(b.B))
}

func TestCellsAreCrispAndInPlaceFarFromTheOrigin(t *testing.T) {
	device := open(t)
	for _, far := range []int64{0, 1e9 + 253, -1e17} {
		engine := assert.Must(device.NewEngine(life.Config{}))(t)
		fill(t, engine, life.Rect{X: far, Y: -far, Width: 300, Height: 300}, life.Soup{Seed: 3, Density: 0.5})
		cells := assert.Must(engine.Read(t.Context(), life.Rect{X: far, Y: -far, Width: 300, Height: 300}))(t)
		for _, zoom := range []int{1, 2, 7, 64} {
			view := scene.View{X: far - 2, Y: -far - 1, Zoom: float64(zoom), Width: 320, Height: 200}
			shot := photograph(t, device, engine, scene.Layer{View: view, Palette: scene.Dark}, false)
			for i := range view.Width * view.Height {
				x, y, want := i%view.Width, i/view.Width, scene.Dark.Dead
				if cells.Get(view.X+int64(x/zoom), view.Y+int64(y/zoom)) {
					want = scene.Dark.Alive
				}
				if got := shot.RGBAAt(x, y); distance(got, want) > 3 {
					t.Fatalf("near %d at zoom %d, pixel (%d, %d) is %v, want %v", far, zoom, x, y, got, want)
				}
			}
		}
	}
}

func TestDenseSoupThinSoupAndAGliderCanBeToldApart(t *testing.T) {
	device := open(t)
	torus := life.Universe{Edges: life.Torus, Width: 16384, Height: 16384}
	engine := assert.Must(device.NewEngine(life.Config{Universe: torus}))(t)
	fill(t, engine, life.Rect{X: -8000, Y: -8000, Width: 4000, Height: 4000}, life.Soup{Density: 0.5})
	fill(t, engine, life.Rect{X: 0, Y: -8000, Width: 4000, Height: 4000}, life.Soup{Density: 0.03})
	assert.OK(t, engine.Write(t.Context(), lifetest.Glider.At(4010, 4010)))
	view := scene.View{X: -8192, Y: -8192, Zoom: 720.0 / 16384, Width: 1280, Height: 720}
	for _, palette := range []scene.Palette{scene.Dark, scene.Light} {
		shot := photograph(t, device, engine, scene.Layer{View: view, Palette: palette}, false)
		at := func(x, y float64) color.RGBA { return shot.RGBAAt(int((x+8192)*view.Zoom), int((y+8192)*view.Zoom)) }
		dense, thin, glider, empty := at(-6000, -6000), at(2000, -6000), at(4011, 4011), at(4200, 4011)
		for name, apart := range map[string]float64{
			"dense soup and thin": distance(dense, thin), "thin soup and empty space": distance(thin, empty),
			"the glider and empty space": distance(glider, empty), "the glider and dense soup": distance(glider, dense),
		} {
			if apart < 60 {
				t.Errorf("%s are only %.0f apart in colour", name, apart)
			}
		}
		if empty != palette.Dead || at(12000, 0) != palette.Outside {
			t.Errorf("empty space is %v and the outside %v", empty, at(12000, 0))
		}
	}
}

// Moire would show as columns of pixels that are noisier than others.
func TestSoupIsEquallyGrainyAcrossTheView(t *testing.T) {
	device := open(t)
	engine := assert.Must(device.NewEngine(life.Config{}))(t)
	fill(t, engine, life.Rect{Width: 1000, Height: 9000}, life.Soup{Density: 0.5})
	view := scene.View{X: 100, Y: 100, Zoom: 0.26, Width: 100, Height: 2000}
	shot := photograph(t, device, engine, scene.Layer{View: view, Palette: scene.Dark}, false)
	least, most := math.Inf(1), 0.0
	for x := range view.Width {
		var grain float64
		for y := range view.Height - 4 {
			grain += distance(shot.RGBAAt(x, y), shot.RGBAAt(x, y+4))
		}
		least, most = min(least, grain), max(most, grain)
	}
	if most > 1.3*least {
		t.Errorf("one column is %.2f times as grainy as another", most/least)
	}
}

// The reduction is written twice, in GLSL and in Go, and each checks the other.
func TestEveryEngineDrawsTheSamePicture(t *testing.T) {
	device := open(t)
	config := life.Config{Universe: life.Universe{Edges: life.Dead, Width: 1001, Height: 700}}
	all := []life.Engine{
		assert.Must(device.NewTunedEngine(config, gpu.Tuning{Test: shaderspec.Test{MaxTextureSide: 256}}))(t),
		assert.Must(cpusimd.New(config, cpusimd.Options{}))(t), assert.Must(cpuref.New(config))(t),
	}
	for _, engine := range all {
		fill(t, engine, life.Rect{X: -400, Y: -300, Width: 777, Height: 500}, life.Soup{Density: 0.3})
		assert.OK(t, engine.Step(t.Context(), 1))
	}
	for level := range 10 {
		view := scene.View{X: -520, Y: -360, Zoom: math.Ldexp(1.6, -level), Width: 400, Height: 300}
		layer := scene.Layer{Palette: scene.Light, View: view}
		for i, engine := range all[1:] {
			activity := level%2 == i
			want, got := photograph(t, device, all[0], layer, activity), photograph(t, device, engine, layer, activity)
			for at := range layer.View.Width * layer.View.Height {
				x, y := at%layer.View.Width, at/layer.View.Width
				if distance(got.RGBAAt(x, y), want.RGBAAt(x, y)) > 5 {
					t.Fatalf("engine %d, level %d: pixel (%d, %d) is %v, and %v on the GPU",
						i+1, level, x, y, got.RGBAAt(x, y), want.RGBAAt(x, y))
				}
			}
		}
	}
}
