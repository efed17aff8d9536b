package render

import (
	"bytes"
	"context"
	"errors"
	"image/gif"
	"os"
	"path/filepath"
	"testing"

	"gpulife/internal/engine/start"
	"gpulife/internal/headless/progress"
	"gpulife/internal/machine"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

// stopping cannot go past generation 2.
type stopping struct {
	life.Engine
	err error
}

func (s stopping) Step(ctx context.Context, generations int64) error {
	if s.Generation()+generations > 2 {
		return s.err
	}
	return s.Engine.Step(ctx, generations)
}

func drawUntil(t *testing.T, stop error, path string, region life.Rect) Result {
	t.Helper()
	b := machine.Reference()
	b.Build = func(config life.Config, _ string) (life.Engine, error) {
		engine, err := machine.Reference().NewEngine(config)
		return stopping{engine, stop}, err
	}
	result, err := Write(t.Context(), Config{
		Start:   &start.Start{Soup: life.Soup{Seed: 1, Density: 0.5}, SoupArea: life.Rect{Width: 9, Height: 9}},
		Backend: b, Device: &checksumDrawer{}, Frames: Timeline{Every: 1, Count: 9},
		Shot: Shot{Scale: 1, Region: region}, Path: path, Format: FormatOf(path), FramesPerSecond: 20,
		Progress: progress.Hidden,
	})
	if !errors.Is(err, stop) || result.Frames != 3 {
		t.Fatalf("%s has %d frames, with the error %v", path, result.Frames, err)
	}
	return result
}

func TestFinishedFramesAreKept(t *testing.T) {
	full, given := &life.MemoryError{}, life.Rect{Width: 9, Height: 9}
	for _, c := range []struct {
		stop   error
		region life.Rect
	}{{full, given}, {full, life.Rect{}}, {context.Canceled, given}} {
		t.Chdir(t.TempDir())
		// The second time, there is an older file.
		for _, want := range []string{"a.gif", "a-part.gif"} {
			saved := drawUntil(t, c.stop, "a.gif", c.region).Path
			animation := assert.Must(gif.DecodeAll(bytes.NewReader(assert.Must(os.ReadFile(want))(t))))(t)
			if saved != want || len(animation.Image) != 3 {
				t.Errorf("after %v, %s has %d frames", c.stop, saved, len(animation.Image))
			}
		}
		drawUntil(t, c.stop, "%02d.png", c.region)
		if frames := assert.Must(filepath.Glob("*.png"))(t); len(frames) != 3 {
			t.Errorf("after %v, the frames are %v", c.stop, frames)
		}
	}
}
