package draw_test

import (
	"bytes"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/engine/hashlife"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/internal/view/draw"
	"gpulife/internal/view/scene"
	"gpulife/life"
)

// plainReader hides what an engine is.
type plainReader struct{ life.Reader }

// enginesWith returns an engine of each kind that holds the given cells.
func enginesWith(t *testing.T, device testDevice, rule life.Rule, patches ...*life.Bitmap) map[string]life.Engine {
	config := life.Config{Rule: rule}
	engines := map[string]life.Engine{
		"gpu":  assert.Must(device.NewEngine(config))(t),
		"cpu":  assert.Must(cpusimd.New(config, cpusimd.Options{}))(t),
		"tree": assert.Must(hashlife.New(config, nil))(t),
	}
	for _, engine := range engines {
		t.Cleanup(func() { assert.OK(t, engine.Close()) })
		for _, patch := range patches {
			assert.OK(t, engine.Write(t.Context(), patch))
		}
	}
	return engines
}

// scattered leaves out the rows where a tree's squares and the samples differ.
func scattered(t *testing.T, random *rand.Rand, area life.Rect, states int) *life.Bitmap {
	cells := assert.Must(life.NewBitmap(area))(t)
	for range area.Width * area.Height {
		if x, y := area.X+random.Int64N(area.Width), area.Y+random.Int64N(area.Height); y%8 != 0 {
			cells.SetState(x, y, uint8(random.IntN(states)))
		}
	}
	return cells
}

// plainSamples gives the sample at each corner, cell by cell.
func plainSamples(patches []*life.Bitmap, inks *scene.Inks, level int) map[[2]int64][4]float64 {
	type sums struct{ red, green, blue, weight, cells float64 }
	totals := map[[2]int64]sums{}
	for _, patch := range patches {
		for area, i := patch.Area(), int64(0); i < area.Width*area.Height; i++ {
			x, y := area.X+i%area.Width, area.Y+i/area.Width
			corner := [2]int64{x >> level << level, y >> level << level}
			s := totals[corner]
			if state := patch.State(x, y); state != 0 {
				ink := inks.ByState[state]
				w := float64(ink.Weight)
				s.red += w * float64(ink.R)
				s.green += w * float64(ink.G)
				s.blue += w * float64(ink.B)
				s.weight += w
				s.cells++
			}
			totals[corner] = s
		}
	}
	samples := map[[2]int64][4]float64{}
	for corner, s := range totals {
		tone := scene.ToneOf(math.Ldexp(s.cells, -2*level))
		scale := tone / max(s.weight, 1)
		samples[corner] = [4]float64{s.red * scale, s.green * scale, s.blue * scale, 255 * tone}
	}
	return samples
}

func roundsFrom(got byte, want float64) bool { return math.Abs(float64(got)-want) < 0.6 }

func TestSamplesHaveTheColoursOfTheirCellsFromEverySource(t *testing.T) {
	device, imager := open(t), draw.NewImager(nil)
	random := rand.New(rand.NewPCG(1, 2))
	for _, rule := range lifetest.Rules("/2/3", "23/3/256") {
		wide := life.Rect{X: -200, Y: -40, Width: 300, Height: 70}
		patches := []*life.Bitmap{scattered(t, random, wide, rule.States())}
		// These are too many tiles to read from a tree.
		for i := range int64(289) {
			area := life.Rect{X: 130 + i%17*256, Y: 130 + i/17*256, Width: 5, Height: 5}
			patches = append(patches, scattered(t, random, area, rule.States()))
		}
		engines := enginesWith(t, device, rule, patches...)
		sources := map[string]life.Reader{"reader": plainReader{engines["cpu"]}}
		for name, engine := range engines {
			sources[name] = engine
		}
		for level := range 11 {
			view := scene.View{X: -200, Y: -40, Zoom: math.Ldexp(1, -level), Width: 580, Height: 580}
			view.Inks = scene.Dark.Inks(rule)
			wanted := plainSamples(patches, view.Inks, level)
			for name, cells := range sources {
				picture := assert.Must(imager.Sample(t.Context(), cells, view, false))(t)
				for corner, want := range wanted {
					if max(corner[0], corner[1]) >= 580<<level-200 {
						continue // out of view
					}
					got := draw.SampleAt(picture, corner[0], corner[1])
					if !slices.EqualFunc(got[:], want[:], roundsFrom) {
						t.Fatalf("%s, %s, level %d: %v is %d, want %.1f", rule, name, level, corner, got, want)
					}
				}
				picture.Release()
			}
		}
	}
	assert.OK(t, imager.Close())
}

func TestCellsAreDrawnInTheColoursOfTheirStates(t *testing.T) {
	device, rule := open(t), lifetest.Rules("LifeSuper")[0]
	cells := scattered(t, rand.New(rand.NewPCG(3, 4)), life.Rect{Width: 40, Height: 30}, rule.States())
	engine := assert.Must(device.NewEngine(life.Config{Rule: rule}))(t)
	assert.OK(t, engine.Write(t.Context(), cells))
	for palette, trail := range map[scene.Palette]*scene.Trail{scene.Dark: nil, scene.Light: {Generations: 8}} {
		view := scene.View{Zoom: 3, Width: 120, Height: 90, Inks: palette.Inks(rule)}
		shot := photograph(t, device, engine, scene.Layer{View: view, Palette: palette, Trail: trail}, false)
		colours := palette.States(rule)
		for i := range view.Width * view.Height {
			x, y := i%view.Width, i/view.Width
			if got, want := shot.RGBAAt(x, y), colours[cells.State(int64(x/3), int64(y/3))]; distance(got, want) > 3 {
				t.Fatalf("pixel (%d, %d) is %v, want %v", x, y, got, want)
			}
		}
	}
}

// Here no cell ever becomes empty.
func TestAChangeOfStateIsActivity(t *testing.T) {
	const cycle = "@RULE Cycle\n@TABLE\nn_states:5\nneighborhood:oneDimensional\nsymmetries:none\n1042\n2043\n3041\n"
	device, rule := open(t), assert.Must(life.ParseRuleFile(cycle))(t)
	var wires []*life.Bitmap
	for i := range int64(289) {
		wire := assert.Must(life.NewBitmap(life.Rect{X: i % 17 * 256, Y: 2 + i/17*256, Width: 8, Height: 1}))(t)
		wire.SetArea(wire.Area(), 4)
		wire.SetState(wire.Area().X, wire.Area().Y, 1)
		wires = append(wires, wire)
	}
	near := scene.View{Zoom: 1, Width: 8, Height: 8, Inks: scene.Dark.Inks(rule)}
	far := scene.View{Zoom: 1.0 / 8, Width: 560, Height: 560, Inks: near.Inks}
	var farPixels []byte
	for name, engine := range enginesWith(t, device, rule, wires...) {
		shot := photograph(t, device, engine, scene.Layer{View: near, Palette: scene.Dark}, true)
		for x, want := range []color.RGBA{scene.Dark.Changing, scene.Dark.Settled} {
			if got := shot.RGBAAt(x, 2); distance(got, want) > 3 {
				t.Errorf("%s: cell %d is %v, want %v", name, x, got, want)
			}
		}
		shot = photograph(t, device, engine, scene.Layer{View: far, Palette: scene.Dark}, true)
		if farPixels != nil && !bytes.Equal(shot.Pix, farPixels) {
			t.Errorf("%s differs from another engine far out", name)
		}
		farPixels = shot.Pix
	}
}
