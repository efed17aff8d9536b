// Package machine chooses an engine and a kernel, for the commands, the window
// and the public package backend. It links no OpenGL; package devices does.
package machine

import (
	"cmp"
	"slices"

	"gpulife/cpuref"
	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/engine/hashlife"
	"gpulife/internal/platform/gpuloss"
	"gpulife/internal/platform/gpus"
	"gpulife/internal/platform/memory"
	"gpulife/life"
	"gpulife/shaders"
)

// Backend is a kind of engine and the device that it runs on. Its engines share
// one memory budget.
type Backend struct {
	Engine, DeviceName string
	// Kernels are all that the device can run, the one in use first. An empty
	// name leaves the choice to the engine.
	Kernels []string
	Build   func(config life.Config, kernel string) (life.Engine, error)
	// MaxMemory is zero unless the user set the budget.
	MaxMemory int64
	// Fallback says why Auto is not on a GPU.
	Fallback error
	// Standby takes over if the GPU is lost or fails a check. It is nil where the job must then stop.
	Standby *Backend
	// Owned is set if the backend opened a device of its own.
	Owned Device
	// Made, if set, is told of each engine that NewEngine returns.
	Made func(life.Engine)

	// switching is nil unless patterns may move between engines.
	switching *switching
}

// On returns the backend of resolved options on a device that is already open.
// The device may be nil for the engines that need none, and for Auto.
func (o Options) On(device Device) Backend {
	var b Backend
	budget := memory.NewBudget(o.hostBudget())
	switch {
	case o.Engine == Ref:
		b = o.reference()
	case o.Engine == Hash:
		b = o.hash(budget)
	case o.Engine == CPU, device == nil:
		b = o.processor(budget)
	default:
		b = o.shader(device)
	}
	if o.Engine == Auto {
		b.switching = &switching{budget: budget, keepsShader: o.keepsShader()}
	}
	b.MaxMemory = o.MaxMemory
	b.Standby = o.standbyFor(b)
	return b
}

// Processor returns the CPU engine with the default budget. The kernel may be empty.
func Processor(kernel string) Backend { return Options{Engine: CPU, Kernel: kernel}.On(nil) }

// Reference returns the reference engine with the default budget.
func Reference() Backend { return Options{}.reference() }

// hostBudget is this process's bytes for cells in the host's memory.
func (o Options) hostBudget() int64 {
	return memory.WithinAddressSpace(cmp.Or(o.MaxMemory, memory.ForCells()/int64(max(o.Processes, 1)), 1))
}

func (o Options) shader(device Device) Backend {
	info := device.Describe()
	switch {
	case info.Software && (o.MaxMemory > 0 || o.Processes > 1):
		device.SetMemoryBudget(o.hostBudget())
	case o.MaxMemory > 0:
		device.SetMemoryBudget(o.MaxMemory)
	case o.Processes > 1 && gpus.KindOf(info.Name) == gpus.Integrated:
		device.SetMemoryBudget(info.Memory / int64(o.Processes))
	}
	deferCompile := o.Kernel == "" && !o.UnderTest
	inUse := cmp.Or(o.Kernel, RememberedKernel(info))
	return Backend{
		Engine: GPU, DeviceName: info.Name,
		Kernels: WithFirst(inUse, WithFirst(info.DefaultKernel(), shapeNames())),
		Build: func(config life.Config, kernel string) (life.Engine, error) {
			if kernel == "" {
				return device.NewShapedEngine(config, shaders.Shape{}, deferCompile)
			}
			shape, err := shaders.ParseShape(kernel)
			if err != nil {
				return nil, err
			}
			return device.NewShapedEngine(config, shape, deferCompile)
		},
	}
}

func (o Options) processor(budget *memory.Budget) Backend {
	kernels := cpusimd.Kernels()
	return Backend{
		Engine: CPU, DeviceName: cpusimd.Describe(), Kernels: WithFirst(cmp.Or(o.Kernel, kernels[0]), kernels),
		Build: func(config life.Config, kernel string) (life.Engine, error) {
			return cpusimd.New(config, cpusimd.Options{Kernel: kernel, Budget: budget})
		},
	}
}

func (o Options) hash(budget *memory.Budget) Backend {
	return Backend{
		Engine: Hash, DeviceName: cpusimd.Describe(), Kernels: []string{""},
		Build: func(config life.Config, _ string) (life.Engine, error) {
			engine, err := hashlife.New(config, budget)
			if err != nil {
				return nil, err
			}
			return engine, nil
		},
	}
}

// reference gives each engine the whole budget, as cpuref cannot share one.
func (o Options) reference() Backend {
	return Backend{
		Engine: Ref, DeviceName: "one processor core", Kernels: []string{""},
		Build: func(config life.Config, _ string) (life.Engine, error) {
			// Its own default is small, since filling all memory would take it minutes.
			if config.MaxMemory == 0 && (o.MaxMemory > 0 || o.Processes > 1) {
				config.MaxMemory = o.hostBudget()
			}
			return cpuref.New(config)
		},
	}
}

// Kernel returns the one in use.
func (b Backend) Kernel() string { return b.Kernels[0] }

// Only returns the backend with no kernel but the given one, which makes every step.
func (b Backend) Only(kernel string) Backend {
	b.Kernels = []string{kernel}
	return b.WithoutSwitching()
}

// NewEngine returns an empty universe.
func (b Backend) NewEngine(config life.Config) (life.Engine, error) {
	engine, err := b.newEngine(config)
	if err == nil && b.Made != nil {
		b.Made(engine)
	}
	return engine, err
}

func (b Backend) newEngine(config life.Config) (life.Engine, error) {
	if b.switching != nil && switches(config) {
		return b.newAuto(config)
	}
	return b.Build(config, b.Kernel())
}

// SpareMemory is the bytes that a copy of an engine's cells may take in the host's memory.
func (b Backend) SpareMemory() int64 {
	spare := memory.ForCells() / 2
	return min(spare, cmp.Or(b.MaxMemory, spare))
}

// Close closes the device, if the backend opened it.
func (b Backend) Close() error {
	device := b.withGPU().Owned
	if device == nil {
		return nil
	}
	return gpuloss.Ignore(device.Close())
}

// WithFirst moves a kernel to the front of a list, or adds it there.
func WithFirst(kernel string, kernels []string) []string {
	others := slices.DeleteFunc(slices.Clone(kernels), func(other string) bool { return other == kernel })
	return append([]string{kernel}, others...)
}
