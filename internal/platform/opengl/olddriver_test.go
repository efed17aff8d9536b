//go:build cgo && linux

package opengl_test

import (
	"errors"
	"image"
	"strings"
	"testing"
	"unsafe"

	"gpulife/cpuref"
	"gpulife/internal/platform/egl"
	"gpulife/internal/platform/opengl"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/view/draw"
	"gpulife/internal/view/scene"
	"gpulife/life"
)

// oldDriver has only some functions, as the driver of macOS does.
type oldDriver struct {
	opengl.Context
	has map[string]bool
}

func (d oldDriver) ProcAddress(name string) unsafe.Pointer {
	if !d.has[strings.TrimPrefix(name, "gl")] {
		return nil
	}
	return d.Context.ProcAddress(name)
}

// Functions are loaded once per process, so no other test here may use a context.
func TestADriverWithOnlyTheFunctionsOf33DrawsButDoesNotStep(t *testing.T) {
	names := opengl.NamesOfOpenGL33(t)
	_, err := opengl.NewThread(oldDriver{assert.Must(egl.New(0))(t), names})
	if !errors.Is(err, opengl.ErrUnavailable) || !strings.Contains(err.Error(), "lacks gl") {
		t.Fatalf("asking for compute shaders gave: %v", err)
	}
	thread := assert.Must(opengl.NewDrawingThread(oldDriver{assert.Must(egl.NewForDrawing(0))(t), names}))(t)
	imager, screen := draw.NewImager(nil), draw.NewOffscreen(thread)

	cells := assert.Must(cpuref.New(life.Config{}))(t)
	assert.OK(t, cells.Fill(t.Context(), life.Rect{Width: 1, Height: 1}, life.Soup{Density: 1}))
	view := scene.View{Zoom: 8, Width: 32, Height: 8}
	layer := scene.Layer{
		Picture: assert.Must(imager.Sample(t.Context(), cells, view, false))(t), View: view,
		Bounds: cells.Universe().Bounds(), Palette: scene.Dark, Trail: &scene.Trail{Generations: 8},
	}
	sprite := scene.Sprite{Image: image.NewRGBA(image.Rect(24, 0, 32, 8))}
	sprite.Image.SetRGBA(28, 4, scene.Light.Dead)
	box := scene.Box{Area: image.Rect(16, 0, 24, 8), Color: scene.Dark.Changing}
	items := []scene.Item{{Layer: &layer}, {Box: &box}, {Sprite: &sprite}}
	shot := assert.Must(screen.Capture(scene.Frame{Width: 32, Height: 8, Items: items}))(t)

	cell, ground := shot.RGBAAt(4, 4), shot.RGBAAt(12, 4)
	if cell == ground || ground != scene.Dark.Dead {
		t.Errorf("a live cell is %v, and a dead one %v", cell, ground)
	}
	if shot.RGBAAt(20, 4) != box.Color || shot.RGBAAt(28, 4) != scene.Light.Dead {
		t.Errorf("the box is %v, and the sprite %v", shot.RGBAAt(20, 4), shot.RGBAAt(28, 4))
	}
	assert.OK(t, errors.Join(imager.Close(), screen.Close(), thread.Close()))
}
