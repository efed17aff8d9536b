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
	// compileWork is how many tiles a software driver steps once in the time
	// that it takes to compile one generation of a kernel's pipeline.
	compileWork = 4000
	// leastPassWork is the fixed cost of a pass, in tiles.
	leastPassWork = 16
	// mostPipelineGates keeps a long rule's pipeline quick to compile. Such a
	// rule spends its time on logic, so a shorter pass costs it little.
	mostPipelineGates = 3200
	// leastSparedSide is the smallest grid on which masking every tile would cost
	// a software driver more than compiling a second kernel.
	leastSparedSide = 4096
)

// kernels chooses and writes the variants of one engine's step kernel.
type kernels struct {
	shape    shaders.Shape
	circuits []circuit.Circuit
	universe life.Universe
	edit     func(string) string
	written  map[variant]kernel.Program
	// sparesInterior says that tiles away from dead edges get a kernel of their own.
	sparesInterior bool
	// A thrifty engine takes single generations until a longer pass is worth
	// compiling, so that a small job does not wait seconds for its kernel.
	thrifty bool
	rent    float64
	bought  [17]bool
}

type variant struct {
	pass             tiles.Pass
	watch, deadEdges bool
}

func newKernels(config life.Config, tuning Tuning, info Info) kernels {
	k := kernels{
		shape: tuning.Shape, circuits: circuit.Compile(config.Rule), edit: tuning.EditSource,
		universe: config.Universe,
		written:  map[variant]kernel.Program{},
	}
	switch {
	case k.shape != shaders.Shape{}:
	case info.Software:
		k.shape, tuning.Thrifty = shaders.SoftwareShape, true
	default:
		k.shape = shaders.HardwareShape
	}
	k.thrifty = tuning.Thrifty && info.Software && !config.StepSettled
	bounds := k.universe.Bounds()
	k.sparesInterior = k.universe == life.Universe{} || info.Software && min(bounds.Width, bounds.Height) >= leastSparedSide
	if k.shape.Layout == shaders.Strips {
		gates := len(k.circuits[0].Gates)
		for k.shape.Generations > 1 && k.shape.Generations*k.shape.Rows*gates > mostPipelineGates {
			k.shape.Generations /= 2
		}
	}
	return k
}

// passLength keeps to the shape's length and powers of two, so that few
// variants are ever compiled.
func (k *kernels) passLength(limit, tileCount int, left int64) int {
	length := k.shape.Generations
	if limit < length {
		length = 1 << (bits.Len(uint(limit)) - 1)
	}
	// Rent until the rent paid and owed would have bought the kernel.
	work := float64(max(tileCount, leastPassWork))
	if k.thrifty && !k.bought[length] && k.rent+work*float64(left) < float64(compileWork*length) {
		k.rent += work
		return 1
	}
	k.bought[length] = true
	return length
}

// byRim divides some jobs into those that can do without the kernel that masks
// dead edges, and those that take it.
func (k *kernels) byRim(jobs []tiles.Job, members []int) (inner, rim []int) {
	if k.universe.Edges != life.Dead {
		return members, nil
	}
	if !k.sparesInterior {
		return nil, members
	}
	unbounded := tiles.Box{Left: -tiles.Size, Top: -tiles.Size, Right: 2 * tiles.Size, Bottom: 2 * tiles.Size}
	for _, member := range members {
		if jobs[member].Grid == unbounded {
			inner = append(inner, member)
		} else {
			rim = append(rim, member)
		}
	}
	return inner, rim
}

func (k *kernels) program(v variant) kernel.Program {
	program, known := k.written[v]
	if !known {
		program = shaders.Step(k.shape, kernel.Step{
			Circuits: k.circuits, Phase: v.pass.Phase, Generations: v.pass.Generations, DeadEdges: v.deadEdges, Watch: v.watch,
		})
		if k.edit != nil {
			program.Source = k.edit(program.Source)
		}
		k.written[v] = program
	}
	return program
}
