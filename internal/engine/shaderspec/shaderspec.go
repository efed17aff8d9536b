// Package shaderspec names the shader variants that package gpu asks of package
// shaders. It is internal so that they can change without breaking programs.
package shaderspec

import (
	"gpulife/internal/engine/circuit"
	"gpulife/life"
)

// Rule is what a step kernel needs to know of one. It has Circuits, a Tree or Counts.
type Rule struct {
	Machine circuit.Machine
	Range   int
	// Circuits has one for each phase of the machine's rule for live cells.
	Circuits []circuit.Circuit
	Tree     *life.Tree
	Counts   Counts
	// Buffer is what the kernel reads of a Tree or of Counts.
	Buffer []uint32
}

// Counts says where the parts of a Larger than Life rule lie in its buffer.
type Counts struct {
	// The first segments end at Next, and the next ones at End.
	Next, End, Stride int
	Phases            []Intervals
	// OriginParity is that of x+y at each tile's top-left cell.
	OriginParity int
}

// Intervals is where one phase's start and end.
type Intervals struct{ Births, Survivals, End int }

// Step picks one variant of a step kernel.
type Step struct {
	Rule
	// Phase is that of the pass's first generation.
	Phase int
	// Generations is the length of the pass, at most that of the shape.
	Generations int
	// DeadEdges keeps cells outside the grid dead in every generation.
	DeadEdges bool
	// Watch reports where each tile is alive. Compare, which needs Watch, also finds where it changed.
	Watch, Compare bool
	// Count reports each tile's population in every generation.
	Count bool
}

// Program is a step kernel and how to launch it.
type Program struct {
	Source string
	// GroupSize and PerTile count the invocations of a work group and a tile.
	GroupSize, PerTile int
}

// Helper picks one of the other shaders.
type Helper struct {
	File string
	// GroupSize is the invocations in a work group, and Rows is how many rows,
	// or tiles, each one takes.
	GroupSize, Rows int
	// Planes is how many a tile has.
	Planes int
	// Sources is how many pages a stitch may read.
	Sources int
	// Level is the base-2 logarithm of the side of a density sample.
	Level int
	// Activity, Preview, Trails, Inks and Hexagons are as in package scene. Crisp draws
	// separate cells rather than a density, and Lines the grid between them.
	Activity, Preview, Trails, Inks, Hexagons, Crisp, Lines bool
}

// Test changes an engine in ways that only tests want.
type Test struct {
	// MaxTextureSide, at least 256, stands in for the driver's limit, so that a small grid spans several textures.
	MaxTextureSide int
	// EditSource rewrites the step kernel's GLSL. TrustKernels lets the fault
	// through, to see what finds it next.
	EditSource   func(glsl string) string
	TrustKernels bool
}
