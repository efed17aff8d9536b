package pattern

import (
	"fmt"

	"gpulife/life"
)

// The limits on what is read. docs/formats.md states them for users.
const (
	// maxRun reaches from one end of the coordinates to the other.
	maxRun = 2*life.MaxCoordinate + 1

	// Gzip may expand to baseExpansion, and more in proportion to its size.
	baseExpansion     = 4 << 20
	maxExpansionRatio = 100

	// An area of more cells than these is written only if it is not mostly empty.
	maxEmptyPlaintext = 1 << 30
	maxEmptyRaster    = 1 << 32

	maxProseLines = 50
)

var (
	errNumber = fmt.Errorf("the number is too large: a run is at most %d cells, and a coordinate %d",
		maxRun, life.MaxCoordinate)
	errExpansion = fmt.Errorf("the gzip data expands more than %d times; if the file is genuine, unpack it first",
		maxExpansionRatio)
)
