//go:build cgo && (!windows || egl)

package devices

import "gpulife/internal/machine"

// Open opens the device that the options choose, with no display.
func Open(options machine.Options) (machine.Device, error) {
	device, err := OpenEGL(options)
	if err != nil {
		return nil, err
	}
	return device, nil
}
