package verify

import "math"

const (
	// segmentLength is that of a segment with patches, at range 1. It is a multiple
	// of every engine's pass length.
	segmentLength = 32
	// cycleLength is a short segment and the longest one together. An engine
	// shows its margins and late flags only within a long step.
	cycleLength = 16 * segmentLength

	fewestPatches, mostPatches = 4, 256
	// fewestSamples is how many segments get patches, however low the effort.
	fewestSamples = 8
	// patchEffort caps the cell updates for patches at a second or two.
	patchEffort = 1.25e8
	// overrun is how many times its estimate a whole segment may grow to cost.
	overrun = 8
	// leastEffort leaves the reference only the fewest patches.
	leastEffort = 1
)

// cycle is the length of a short segment and the longest one together.
func (e *Engine) cycle() int64 {
	if e.longSteps {
		return longCycle
	}
	return cycleLength
}

// planned is the length of the run in generations, and at least a segment.
func (e *Engine) planned() float64 { return float64(max(e.run.Generations, sampleLength(e.Rule()))) }

// affordablePatches is how many the whole run may have.
func (e *Engine) affordablePatches() float64 {
	return min(e.run.Effort, patchEffort) / (patchCost(e.Rule()) * float64(sampleLength(e.Rule())))
}

// sampleSpacing is the distance between segments with patches. It is a power of
// two, so the shorter run that repeats a mismatch samples the same ones.
func (e *Engine) sampleSpacing() int64 {
	samples := max(e.affordablePatches()/fewestPatches, fewestSamples)
	spacing := sampleLength(e.Rule())
	for float64(spacing)*samples < e.planned() {
		spacing *= 2
	}
	if e.second == nil {
		// Patches are the only check, so they go on however long the run.
		return min(spacing, e.cycle())
	}
	return max(spacing, e.cycle())
}

// segmentLeft is how far a generation is from the end of its segment. With a
// second engine that does not depend on the length of the run, so a repeat makes
// the same steps.
func (e *Engine) segmentLeft(generation int64) int64 {
	cycle := min(e.sampleSpacing(), e.cycle())
	done := (generation - e.first) % cycle
	if short := sampleLength(e.Rule()); done < short {
		return short - done
	}
	return cycle - done
}

// patchCount is how many patches the segment from a generation may have.
func (e *Engine) patchCount(generation int64) int {
	spacing := e.sampleSpacing()
	if (generation-e.first)%spacing >= sampleLength(e.Rule()) {
		return 0
	}
	if e.second == nil && spacing > sampleLength(e.Rule()) {
		// A repeat may sample more segments, and must not have fewer patches in each.
		return fewestPatches
	}
	samples := math.Ceil(e.planned() / float64(spacing))
	return int(min(max(e.affordablePatches()/samples, fewestPatches), mostPatches))
}

// affordsWhole reports whether the reference should step cost cells in each
// generation, rather than the given number of patches.
func (e *Engine) affordsWhole(cost float64, patches int) bool {
	if e.second == nil {
		patches = max(patches, fewestPatches)
	}
	return cost*referenceCost(e.Rule()) <= max(e.run.Effort/e.planned(), float64(patches)*patchCost(e.Rule()))
}
