package render

import (
	"context"
	"errors"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"gpulife/internal/engine/start"
	"gpulife/internal/headless/progress"
	"gpulife/internal/machine"
	"gpulife/internal/platform/gpuloss"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/faultygpu"
	"gpulife/internal/view/scene"
	"gpulife/life"
)

// checksumDrawer paints the checksum of the cells. Like a GPU's imager, it takes them unchecked.
type checksumDrawer struct {
	scene.Screen
	scene.Picture
	checksum uint64
}

func (d *checksumDrawer) NewImager() scene.Imager          { return d }
func (d *checksumDrawer) NewScreen() (scene.Screen, error) { return d, nil }
func (*checksumDrawer) Close() error                       { return nil }
func (*checksumDrawer) Release()                           {}

func (d *checksumDrawer) Sample(ctx context.Context, cells life.Reader, _ scene.View, _ bool) (scene.Picture, error) {
	engine := cells.(life.Engine)
	census, err := faultygpu.Unchecked(engine).Census(ctx, engine.Universe().Bounds())
	d.checksum = census.Checksum
	return d, err
}

func (d *checksumDrawer) Capture(frame scene.Frame) (*image.RGBA, error) {
	picture := image.NewRGBA(image.Rect(0, 0, frame.Width, frame.Height))
	picture.Set(0, 0, color.RGBA{uint8(d.checksum), uint8(d.checksum >> 8), uint8(d.checksum >> 16), 255})
	return picture, nil
}

// filesOn renders three generations of a soup, and returns the contents of the files.
func filesOn(t *testing.T, b machine.Backend, name string) (contents string, err error) {
	folder := t.TempDir()
	universe := life.Universe{Edges: life.Torus, Width: 16, Height: 16}
	result, err := Write(t.Context(), Config{
		Start: &start.Start{
			Config: life.Config{Universe: universe}, Soup: life.Soup{Seed: 1, Density: 0.5},
			SoupArea: universe.Bounds(),
		},
		Backend: b, Device: &checksumDrawer{}, Frames: Timeline{Skip: 1, Every: 1, Count: 3}, Shot: Shot{Scale: 1},
		Path: filepath.Join(folder, name), Format: FormatOf(name), FramesPerSecond: 20,
		Progress: progress.Hidden, Notify: func(string) {},
	})
	for _, path := range assert.Must(filepath.Glob(folder + "/*"))(t) {
		contents += string(assert.Must(os.ReadFile(path))(t))
	}
	if err == nil && result.Backend.Engine == machine.GPU {
		contents = "drawn on the GPU"
	}
	return contents, err
}

func TestNoFrameOfAFailedGPUIsKept(t *testing.T) {
	for _, name := range []string{"a.gif", "%02d.png"} {
		want := assert.Must(filesOn(t, machine.Processor(""), name))(t)
		for failAt := 1; ; failAt++ {
			gpu := &faultygpu.GPU{FailAt: failAt}
			got := assert.Must(filesOn(t, gpu.Backend(), name))(t)
			if !gpu.Failed() {
				break
			}
			if got != want {
				t.Errorf("%s differs after a failure of call %d", name, failAt)
			}
			alone := (&faultygpu.GPU{FailAt: failAt}).Backend()
			alone.Standby = nil
			if got, err := filesOn(t, alone, name); !errors.Is(err, gpuloss.ErrLost) || got != "" && got != want {
				t.Errorf("with no standby, a failure of call %d left a wrong %s, or gave %v", failAt, name, err)
			}
		}
	}
}
