//go:build cgo

package devices

import (
	"fmt"

	"gpulife/gpu"
	"gpulife/internal/machine"
	"gpulife/internal/platform/egl"
	"gpulife/internal/platform/opengl"
	"gpulife/internal/view/draw"
	"gpulife/internal/view/scene"
	"gpulife/life"
	"gpulife/shaders"
)

// OpenGL is a gpu.Device as a Device.
type OpenGL struct {
	*gpu.Device
	// thread has the device's context, which draws too.
	thread *opengl.Thread
	// closeWindow closes the window whose context the device has, if it needed one.
	closeWindow func()
}

// Attach returns the device behind a context, which no thread may have current.
func Attach(context opengl.Context) (OpenGL, error) {
	thread, err := opengl.NewThread(context)
	if err != nil {
		return OpenGL{}, err
	}
	device, err := gpu.Attach(thread)
	return OpenGL{Device: device, thread: thread}, err
}

func attachEGL(context opengl.Context, err error) (OpenGL, error) {
	if err != nil {
		return OpenGL{}, fmt.Errorf("%w: %w", gpu.ErrUnavailable, err)
	}
	return Attach(context)
}

// OpenEGL opens the device that the options choose, with no window.
func OpenEGL(options machine.Options) (OpenGL, error) {
	if options.Device == "" {
		return attachEGL(egl.New(options.Ordinal))
	}
	// A number needs no search by name, which would wake the GPUs before it.
	if number, ok := numberOf(options.Device); ok {
		if device, err := attachEGL(egl.NewOn(number)); err == nil {
			return device, nil
		}
	}
	count, err := egl.Count()
	if err != nil {
		return OpenGL{}, fmt.Errorf("%w: %w", gpu.ErrUnavailable, err)
	}
	var names []string
	for number := range count {
		// Only an open device tells its name.
		device, err := attachEGL(egl.NewOn(number))
		if err != nil {
			names = append(names, fmt.Sprintf("cannot be used (%v)", err))
			continue
		}
		if chooses(options.Device, number, device.Info().Name) {
			return device, nil
		}
		names = append(names, device.Info().Name)
		if err := device.Close(); err != nil {
			return OpenGL{}, err
		}
	}
	return OpenGL{}, noSuchDevice(options.Device, names)
}

// NewImager implements machine.Device.
func (d OpenGL) NewImager() scene.Imager { return draw.NewImager(d.thread) }

// NewScreen implements machine.Device.
func (d OpenGL) NewScreen() (scene.Screen, error) { return draw.NewOffscreen(d.thread), nil }

// Describe implements machine.Device.
func (d OpenGL) Describe() machine.DeviceInfo { return machine.DeviceInfo(d.Info()) }

// NewShapedEngine implements machine.Device.
func (d OpenGL) NewShapedEngine(config life.Config, shape shaders.Shape, deferCompile bool) (life.Engine, error) {
	return d.NewTunedEngine(config, gpu.Tuning{Shape: shape, Thrifty: deferCompile})
}

// Close implements machine.Device.
func (d OpenGL) Close() error {
	if d.closeWindow != nil {
		defer d.closeWindow()
	}
	return d.Device.Close()
}
