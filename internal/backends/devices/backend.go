// Package devices finds and opens GPUs, in each kind of build.
package devices

import "gpulife/internal/backends"

// OpenBackend returns the chosen backend, with no display.
func OpenBackend(options backends.Options) (backends.Backend, error) {
	options, err := options.Resolve()
	if err != nil {
		return backends.Backend{}, err
	}
	if !options.WantsGPU() {
		return options.On(nil), nil
	}
	device, err := Open(options)
	if err != nil {
		return WithoutGPU(options, err)
	}
	b := options.On(device)
	b.Owned = device
	return b, nil
}
