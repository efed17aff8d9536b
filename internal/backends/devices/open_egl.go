//go:build cgo && (!windows || egl)

package devices

import "gpulife/internal/backends"

// Open opens the device that the options choose, with no display.
func Open(options backends.Options) (backends.Device, error) {
	device, err := OpenEGL(options)
	if err != nil {
		return nil, err
	}
	return device, nil
}
