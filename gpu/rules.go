package gpu

import (
	"errors"

	"gpulife/internal/engine/circuit"
	"gpulife/internal/engine/counting"
	"gpulife/internal/engine/shaderspec"
	"gpulife/internal/engine/tiles"
	"gpulife/life"
	"gpulife/shaders"
)

const (
	// mostRowWords is how many words of cells an invocation can keep in registers.
	mostRowWords = 81
	// mostIterations is under the 65,535 at which llvmpipe ends an invocation's loops.
	mostIterations = 60000
	// usualCountedRows gives a tile enough invocations, where a whole count costs little.
	usualCountedRows = 32
)

var errTooManyWeights = errors.New("the rule has too many different weights for the shader; use --engine cpu")

// compiledRule is a rule as the step kernels take it.
type compiledRule struct {
	shaderspec.Rule
	// shape is zero unless the rule needs a layout of its own.
	shape shaders.Shape
}

func compileRule(config life.Config, p *profile) (compiledRule, error) {
	rule := config.Rule
	machine, isMachine := circuit.MachineOf(rule)
	r := compiledRule{Rule: shaderspec.Rule{Machine: machine, Range: rule.Range()}}
	switch {
	case rule.Counting() != nil:
		err := r.addCounts(config)
		return r, err
	case isMachine:
		r.Circuits = circuit.Compile(machine.Live)
	default:
		r.Tree, r.Buffer = rule.Tree(), rule.Tree().Entries
		r.Machine = circuit.Unchanged(life.PlanesFor(rule.States()))
		r.shape = shaders.Shape{Layout: shaders.Tree, Generations: 1, Words: 4}
		r.shape.Rows, r.shape.Lanes = p.tree.rows, p.tree.invocations
	}
	return r, nil
}

func (r *compiledRule) addCounts(config life.Config) error {
	rule, bounds := config.Rule.Counting(), config.Universe.Bounds()
	walk := counting.WalkOf(rule)
	r.Counts = shaderspec.Counts{Stride: walk.Stride, OriginParity: config.Universe.Parity(bounds.X, bounds.Y)}
	if len(walk.Next) >= len(walk.First) {
		// Counting each row afresh is quicker.
		walk.Next = nil
	}
	r.Counts.Next = r.addSegments(walk.First)
	r.Counts.End = r.addSegments(walk.Next)
	for _, phase := range counting.Phases(rule) {
		births := len(r.Buffer)
		survivals := r.addIntervals(phase.Births)
		end := r.addIntervals(phase.Survivals)
		r.Counts.Phases = append(r.Counts.Phases, shaderspec.Intervals{Births: births, Survivals: survivals, End: end})
	}
	// A buffer that is bound may not be empty.
	r.Buffer = append(r.Buffer, 0)
	rows := rowsFor(walk, len(rule.Births)+len(rule.Survivals))
	if rows < 2 {
		return errTooManyWeights
	}
	r.shape = shaders.Shape{Layout: shaders.Counts, Generations: 1, Words: 4, Rows: rows}
	return nil
}

// rowsFor returns how many an invocation should walk down. The first costs more than the rest.
func rowsFor(walk counting.Walk, intervals int) int {
	const otherLoops = 16
	perRow := len(walk.Next)
	if walk.Next == nil {
		perRow = len(walk.First)
	}
	rows := usualCountedRows
	for rows*perRow < len(walk.First) && rows*walk.Stride < tiles.Size {
		rows *= 2
	}
	for rows > 0 && len(walk.First)+rows*(perRow+intervals+otherLoops) > mostIterations {
		rows /= 2
	}
	return rows
}

// addSegments and addIntervals return where the buffer now ends.
func (r *compiledRule) addSegments(segments []counting.Segment) int {
	for _, s := range segments {
		r.Buffer = append(r.Buffer, uint32(s.DX), uint32(s.DY), s.Masks[0], s.Masks[1])
		r.Buffer = append(r.Buffer, uint32(s.Weight), uint32(s.State))
	}
	return len(r.Buffer)
}

func (r *compiledRule) addIntervals(intervals []life.Interval) int {
	for _, i := range intervals {
		r.Buffer = append(r.Buffer, uint32(i.First), uint32(i.Last-i.First))
	}
	return len(r.Buffer)
}

// isFar reports whether a tile reads beyond its eight neighbours.
func (r *compiledRule) isFar() bool { return r.Range > tiles.Size }

// fit returns the shape that suits the rule and is most like the one asked for.
func (r *compiledRule) fit(shape shaders.Shape) shaders.Shape {
	planes := r.Machine.Working
	switch {
	case r.shape != shaders.Shape{}:
		return r.shape
	case shape.Layout == shaders.Strips:
		gates := len(r.Circuits[0].Gates)*r.Machine.Shared() + len(r.Machine.Step.Gates) + 4*(planes-1)
		for shape.Generations > 1 && shape.Generations*shape.Rows*gates > mostPipelineGates {
			shape.Generations /= 2
		}
	case planes > 1:
		// A sheet of every plane would not fit in shared memory.
		shape.Layout = shaders.Columns
		shape.Rows = min(max(shape.Rows, 3), 5)
		if shape.Rows*(shape.Words+1)*planes > mostRowWords {
			shape.Rows = 3
		}
		if shape.Rows*(shape.Words+1)*planes > mostRowWords {
			shape.Words = 4
		}
	}
	return shape
}
