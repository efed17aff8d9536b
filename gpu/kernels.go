package gpu

import (
	"math/bits"

	"gpulife/internal/circuit"
	"gpulife/internal/kernel"
	"gpulife/internal/tiles"
	"gpulife/life"
	"gpulife/shaders"
)

const (
	// worthCompiling is the work, in tiles times generations, that a software
	// driver does a generation at a time while it could compile the long kernel.
	worthCompiling = 30_000
	// mostPipelineGates keeps a long rule's pipeline quick to compile. Such a
	// rule spends its time on logic, so a shorter pass costs it little.
	mostPipelineGates = 1400
)

// kernels chooses and writes the variants of one engine's step kernel.
type kernels struct {
	shape     shaders.Shape
	circuits  []circuit.Circuit
	deadEdges bool
	edit      func(string) string
	written   map[variant]kernel.Program
	// patience is the work left before long passes are worth compiling.
	patience float64
}

type variant struct {
	pass  tiles.Pass
	watch bool
}

func newKernels(config life.Config, tuning Tuning, info Info) kernels {
	universe := config.Universe
	k := kernels{
		shape: tuning.Shape, circuits: circuit.Compile(config.Rule), edit: tuning.EditSource,
		deadEdges: universe.Edges == life.Dead && (universe.Width != 0 || universe.Height != 0),
		written:   map[variant]kernel.Program{},
	}
	switch {
	case k.shape != shaders.Shape{}:
	case info.Software:
		k.shape = shaders.SoftwareShape
		if !config.StepSettled {
			k.patience = worthCompiling
		}
	default:
		k.shape = shaders.HardwareShape
	}
	if k.shape.Layout == shaders.Strips {
		gates := len(k.circuits[0].Gates)
		for k.shape.Generations > 1 && k.shape.Generations*k.shape.Rows*gates > 2*mostPipelineGates {
			k.shape.Generations /= 2
		}
	}
	return k
}

// passLength keeps to the shape's length and powers of two, so that few
// variants are ever compiled.
func (k *kernels) passLength(limit int, work float64) int {
	switch {
	case work < k.patience:
		return 1
	case limit >= k.shape.Generations:
		k.patience = 0
		return k.shape.Generations
	}
	return 1 << (bits.Len(uint(limit)) - 1)
}

func (k *kernels) program(pass tiles.Pass, watch bool) kernel.Program {
	program, known := k.written[variant{pass, watch}]
	if !known {
		program = shaders.Step(k.shape, kernel.Step{
			Circuits: k.circuits, Phase: pass.Phase, Generations: pass.Generations, DeadEdges: k.deadEdges, Watch: watch,
		})
		if k.edit != nil {
			program.Source = k.edit(program.Source)
		}
		k.written[variant{pass, watch}] = program
	}
	return program
}
