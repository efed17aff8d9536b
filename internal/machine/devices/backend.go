// Package devices finds and opens GPUs, in each kind of build.
package devices

import (
	"fmt"

	"gpulife/internal/machine"
)

// OpenBackend returns the chosen backend, with no display.
func OpenBackend(options machine.Options) (machine.Backend, error) {
	options, err := options.Resolve()
	if err != nil {
		return machine.Backend{}, err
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
func WithoutGPU(options machine.Options, cause error) (machine.Backend, error) {
	switch {
	case options.Device != "":
		return machine.Backend{}, cause
	case options.Engine == machine.GPU:
		return machine.Backend{}, fmt.Errorf("%w; use --engine cpu", cause)
	}
	b := options.On(nil)
	if options.WantsGPU() {
		b.Fallback = cause
	}
	return b, nil
}
