// Package devices finds and opens GPUs, in each kind of build.
package devices

import (
	"fmt"

	"gpulife/internal/backends"
)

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

// WithoutGPU returns the backend of resolved options, given why no GPU can step cells.
func WithoutGPU(options backends.Options, cause error) (backends.Backend, error) {
	switch {
	case options.Device != "":
		return backends.Backend{}, cause
	case options.Engine == backends.GPU:
		return backends.Backend{}, fmt.Errorf("%w; use --engine cpu", cause)
	}
	b := options.On(nil)
	if options.WantsGPU() {
		b.Fallback = cause
	}
	return b, nil
}
