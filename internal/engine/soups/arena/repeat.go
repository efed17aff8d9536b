package arena

import (
	"slices"

	"gpulife/internal/engine/soups"
)

// shortestWatch is how many generations a signature is watched for, at least.
const shortestWatch = 128

// repeat finds the periods that do not divide two passes. Where a pass's signature
// comes round again, the cells are copied, and compared each time that it comes again.
type repeat struct {
	signature uint32
	// until is when to watch for a newer signature.
	until uint32
	// copiedAt is zero while there is no copy.
	copiedAt      uint32
	copied, cells []soups.Word
	period        uint32
}

// restart forgets everything, as it must when cells are edited.
func (r *repeat) restart(generation uint32) {
	r.until, r.copiedAt, r.period = generation, 0, 0
}

// watchForPeriod returns zero until the cells on the board are known to repeat.
func (a *Arena) watchForPeriod() uint32 {
	r := &a.repeat
	switch {
	case r.period > 0:
	case len(a.blocks) == 0:
		r.period = 2 * passLength
	case a.generation >= r.until:
		r.signature, r.copiedAt = a.signature, 0
		r.until = a.generation + max(shortestWatch, a.generation/8)
	case a.signature != r.signature:
	case r.copiedAt == 0:
		r.copied, r.copiedAt = a.appendCells(r.copied[:0]), a.generation
	default:
		r.cells = a.appendCells(r.cells[:0])
		if slices.Equal(r.cells, r.copied) {
			r.period = a.generation - r.copiedAt
		}
	}
	return r.period
}
