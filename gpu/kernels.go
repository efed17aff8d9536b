package gpu

import (
	"cmp"
	"math/bits"

	"gpulife/internal/engine/shaderspec"
	"gpulife/internal/engine/tiles"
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

// A page's jobs are in two lists, each with a step kernel of its own.
const (
	innerList = iota
	// edgeList's kernel keeps the cells past dead edges dead.
	edgeList
)

// kernels chooses and writes the variants of one engine's step kernel.
type kernels struct {
	shape shaders.Shape
	// latest is the shape of the last pass.
	latest shaders.Shape
	// profile is nil unless it may change the shape's rows.
	profile  *profile
	rule     compiledRule
	isLife   bool
	universe life.Universe
	edit     func(string) string
	ready    map[variant]*stepKernel
	// sparesInterior says that tiles away from dead edges get a kernel of their own.
	sparesInterior bool
	// deferCompile takes single generations until a longer pass is worth
	// compiling, so that a small job does not wait seconds for its kernel.
	deferCompile   bool
	singleStepWork float64
	compiled       [17]bool
}

type variant struct {
	shape shaders.Shape
	list  int
	pass  tiles.Pass
	// These are as in shaderspec.Step.
	watch, compare, count bool
}

func newKernels(config life.Config, rule compiledRule, tuning Tuning, p *profile) kernels {
	k := kernels{
		rule: rule, isLife: config.Rule == life.Rule{}, edit: tuning.Test.EditSource,
		universe: config.Universe, ready: map[variant]*stepKernel{},
	}
	k.shape = rule.fit(cmp.Or(tuning.Shape, p.shape))
	k.latest = k.shape
	if tuning.Thrifty || tuning.Shape == (shaders.Shape{}) {
		k.profile = p
		k.deferCompile = p.compilesSlowly && !config.StepSettled
	}
	bounds := k.universe.Bounds()
	isLarge := min(bounds.Width, bounds.Height) >= leastSparedSide
	k.sparesInterior = k.universe == life.Universe{} || p.costlyMasks && isLarge
	return k
}

// depthOf returns how far into its neighbours a pass of so many generations reads.
func (k *kernels) depthOf(generations int) int { return generations * k.rule.Range }

func (k *kernels) halo() int { return k.depthOf(k.shape.Generations) }

// passLength keeps to the shape's length and powers of two, so that few
// variants are ever compiled.
func (k *kernels) passLength(limit, tileCount int, left int64) int {
	length := k.shape.Generations
	if limit < length {
		length = 1 << (bits.Len(uint(limit)) - 1)
	}
	// Step single generations until they have cost, or are sure to cost, as much
	// as compiling the long kernel would.
	work := float64(max(tileCount, leastPassWork))
	if k.deferCompile && !k.compiled[length] && k.singleStepWork+work*float64(left) < float64(compileWork*length) {
		k.singleStepWork += work
		return 1
	}
	k.compiled[length] = true
	return length
}

// shapeFor returns the shape for a variant, in a pass of so many tiles.
func (k *kernels) shapeFor(v variant, awake int) shaders.Shape {
	shape, p := k.shape, k.profile
	if p == nil || shape.Layout != shaders.Columns && shape.Layout != shaders.Sheets {
		return shape
	}
	if p.smallPassRows > 0 && awake <= p.fewTiles {
		shape.Rows = min(shape.Rows, p.smallPassRows)
	}
	if p.heavyPassRows > 0 && (v.compare || !k.isLife) {
		shape.Rows = min(shape.Rows, p.heavyPassRows)
	}
	return shape
}

// listOf picks the list for a job with the given Grid.
func (k *kernels) listOf(grid tiles.Box) int {
	// A layout for one generation needs no mask but the last.
	isOwnLayout := k.rule.shape != shaders.Shape{}
	if isOwnLayout || k.universe.Edges != life.Dead || k.sparesInterior && grid == tiles.Unbounded {
		return innerList
	}
	return edgeList
}

func (k *kernels) write(v variant) shaderspec.Program {
	program := shaders.Step(v.shape, shaderspec.Step{
		Rule: k.rule.Rule, Phase: v.pass.Phase, Generations: v.pass.Generations,
		DeadEdges: v.list == edgeList, Watch: v.watch, Compare: v.compare, Count: v.count,
	})
	if k.edit != nil {
		program.Source = k.edit(program.Source)
	}
	return program
}
