//go:build cgo && (!windows || egl)

package devices

import (
	"gpulife/internal/backends"
	"gpulife/internal/platform/egl"
)

// Open opens the device that the options choose, with no display.
func Open(options backends.Options) (backends.Device, error) {
	// A number needs no search by name, which would wake the GPUs before it.
	if number, ok := numberOf(options.Device); ok {
		if device, err := attachEGL(egl.NewOn(number)); err == nil {
			return device, nil
		}
	}
	device, err := OpenEGL(options)
	if err != nil {
		return nil, err
	}
	return device, nil
}
