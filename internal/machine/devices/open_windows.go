//go:build cgo && !egl

package devices

import (
	"errors"

	"gpulife/internal/machine"
	_ "gpulife/internal/platform/optimus" // Asks for a laptop's discrete GPU.
	"gpulife/internal/platform/window"
)

// Open opens the device of a hidden window, as Windows has no EGL.
func Open(options machine.Options) (machine.Device, error) {
	hidden, err := window.OpenHidden()
	if err != nil {
		return nil, err
	}
	device, err := Attach(hidden)
	if err != nil {
		hidden.Close()
		return nil, err
	}
	device.closeWindow = hidden.Close
	if err := CheckOnly(options.Device, device.Info().Name); err != nil {
		return nil, errors.Join(err, device.Close())
	}
	return device, nil
}
