// Package backend opens a device and makes engines on it, as the gpulife
// commands do. It needs no display, and works with or without cgo.
package backend

import (
	"gpulife/internal/machine"
	"gpulife/internal/machine/devices"
	"gpulife/life"
)

// Options has a field for each of the commands' flags of the same name. The
// zero value opens the GPU if there is OpenGL 4.3, and else the CPU engine.
// On the unbounded plane a small pattern steps on the CPU, and moves to HashLife where that is faster.
type Options struct {
	// Engine is "auto", "gpu", "cpu", "hash" or "ref". Empty means "auto".
	// Only the unbounded plane can have "hash".
	Engine string
	// Kernel is a shader shape or a CPU kernel, and implies its engine. Empty
	// means the one that tuning has remembered, or else the default.
	Kernel string
	// Device is a GPU's number, counting from 0, or part of its name. It is for
	// "gpu" and "auto", which then need that GPU. Empty means the best one.
	Device string
	// MaxMemory is the bytes for cells that the backend's engines share. Zero
	// takes a budget from the memory that is free. Each ref engine has the whole
	// budget to itself.
	MaxMemory int64
}

// Backend is a kind of engine and the device that it runs on.
type Backend struct{ opened machine.Backend }

// Open returns the backend that the options choose.
func Open(options Options) (*Backend, error) {
	opened, err := devices.OpenBackend(machine.Options{
		Engine: options.Engine, Kernel: options.Kernel, Device: options.Device, MaxMemory: options.MaxMemory,
	})
	if err != nil {
		return nil, err
	}
	return &Backend{opened}, nil
}

// NewEngine returns an empty universe. If the config has a MaxMemory, the engine
// keeps to that and takes nothing from the shared budget.
func (b *Backend) NewEngine(config life.Config) (life.Engine, error) {
	return b.opened.NewEngine(config)
}

// Engine returns "gpu", "cpu", "hash" or "ref". For "auto" it is the one that steps soups and grids.
func (b *Backend) Engine() string { return b.opened.Engine }

// Device names what the engines run on.
func (b *Backend) Device() string { return b.opened.DeviceName }

// Fallback says why "auto" could not use a GPU. It is nil otherwise.
func (b *Backend) Fallback() error { return b.opened.Fallback }

// Close gives up the device. Close its engines first.
func (b *Backend) Close() error { return b.opened.Close() }
