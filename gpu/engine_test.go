package gpu

import (
	"image"
	"testing"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"

	"gpulife/internal/lifetest"
	"gpulife/internal/tiles"
	"gpulife/life"
	"gpulife/shaders"
)

func open(t testing.TB) *Device {
	t.Helper()
	device, err := Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := device.Close(); err != nil {
			t.Error(err)
		}
	})
	return device
}

// spoil fills a new texture with junk, as a real driver may. Software drivers
// give zeros, which would hide any reliance on them.
func spoil(fresh texture, size image.Point) {
	junk := make([]uint32, 4*size.X*size.Y)
	for i := range junk {
		junk[i] = 0xdeadbeef * uint32(i+1)
	}
	fresh.write(image.Rectangle{Max: size}, gl.RGBA_INTEGER, gl.UNSIGNED_INT, unsafe.Pointer(&junk[0]))
}

func engines(device *Device, tuning Tuning) func(life.Config) (life.Engine, error) {
	return func(config life.Config) (life.Engine, error) {
		engine, err := device.NewTunedEngine(config, tuning)
		if err == nil {
			cells, _ := engine.(*tiles.Engine).Store()
			cells.(*store).pages.fresh = spoil
		}
		return engine, err
	}
}

func TestDefaultEngineConforms(t *testing.T) {
	lifetest.Run(t, engines(open(t), Tuning{}), lifetest.Options{Cases: 120, Rules: 6, Seed: 1})
}

// The default engine above keeps to single generations on small jobs.
func TestSoftwareShapeConforms(t *testing.T) {
	lifetest.Run(t, engines(open(t), Tuning{Shape: shaders.SoftwareShape}), lifetest.Options{Cases: 40, Rules: 1, Seed: 2})
}

func TestHardwareDefaultsConform(t *testing.T) {
	device := open(t)
	device.info.Software = false
	lifetest.Run(t, engines(device, Tuning{}), lifetest.Options{Cases: 60, Rules: 3, Seed: 3})
}

func TestGridsSpanningManyTexturesConform(t *testing.T) {
	tuning := Tuning{Shape: shaders.HardwareShape, MaxTextureSide: smallestTextureSide}
	lifetest.Run(t, engines(open(t), tuning), lifetest.Options{Cases: 60, Rules: 1, Seed: 4})
}

func TestMethuselahs(t *testing.T) {
	lifetest.Methuselahs(t, open(t).NewEngine)
}
