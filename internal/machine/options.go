package machine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gpulife/internal/engine/cpusimd"
	"gpulife/shaders"
)

// The engines' names.
const (
	Auto = "auto"
	GPU  = "gpu"
	CPU  = "cpu"
	Hash = "hash"
	Ref  = "ref"
)

// Engines lists what Options.Engine may be.
var Engines = []string{Auto, GPU, CPU, Ref, Hash}

// Options choose a backend. The public package backend explains the first four.
type Options struct {
	Engine, Kernel, Device string
	MaxMemory              int64
	// UnderTest says that the kernel is to be checked, so it must really run.
	UnderTest bool
	// Ordinal picks among a host's best GPUs in turn, unless Device names one.
	Ordinal int
	// Processes is how many divide the host's memory. Zero means one.
	Processes int
}

// Resolve checks the options, and sets the engine that a kernel implies.
func (o Options) Resolve() (_ Options, err error) {
	o.Engine = cmp.Or(o.Engine, Auto)
	if !slices.Contains(Engines, o.Engine) {
		return o, fmt.Errorf("there is no engine %q; choose from %s", o.Engine, strings.Join(Engines, ", "))
	}
	if o.MaxMemory < 0 {
		return o, fmt.Errorf("the memory budget of %d bytes is negative", o.MaxMemory)
	}
	if o.Kernel != "" {
		if o.Kernel, err = ParseKernel(o.Kernel); err != nil {
			return o, err
		}
		implied := EngineOf(o.Kernel)
		if o.Engine != Auto && o.Engine != implied {
			return o, fmt.Errorf("--kernel %s is for --engine %s, not %s", o.Kernel, implied, o.Engine)
		}
		o.Engine = implied
	}
	if o.Device != "" && !o.WantsGPU() {
		return o, fmt.Errorf("--device is for --engine gpu, not %s", o.Engine)
	}
	return o, nil
}

// WantsGPU reports whether the engine is the shader, given a device.
func (o Options) WantsGPU() bool { return o.Engine != CPU && o.Engine != Hash && o.Engine != Ref }

// ParseKernel returns the usual spelling of a CPU kernel or a shader shape.
func ParseKernel(name string) (string, error) {
	if EngineOf(name) == CPU {
		return name, nil
	}
	shape, err := shaders.ParseShape(name)
	if err != nil {
		cpuKernels := strings.Join(cpusimd.Kernels(), ", ")
		return "", fmt.Errorf("not a CPU kernel of this processor (%s), and %w", cpuKernels, err)
	}
	return shape.String(), nil
}

// EngineOf returns the engine that runs a kernel.
func EngineOf(kernel string) string {
	if slices.Contains(cpusimd.Kernels(), kernel) {
		return CPU
	}
	return GPU
}
