package pattern

import (
	"errors"
	"fmt"
	"io"

	"gpulife/internal/cells/quadtree"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/platform/memory"
	"gpulife/life"
)

// The limits on what is read. docs/formats.md states them for users.
const (
	// maxRun reaches from one end of the coordinates to the other.
	maxRun = 2*life.MaxCoordinate + 1

	// Cells may take baseMemory, and more in proportion to the text, so that a
	// large file loads and a small one cannot ask for gigabytes. A part of that
	// may go on blocks of bits. The rest is enough for any text as a list of runs.
	baseMemory        = 128 << 20
	memoryPerTextByte = 32
	blocksPerTextByte = 4

	// Gzip may expand to baseExpansion, and more in proportion to its size.
	baseExpansion     = 4 << 20
	maxExpansionRatio = 100

	// A PNG or JPEG image is decoded whole, and is limited in the same way.
	baseImageMemory    = 512 << 20
	memoryPerImageByte = 256
	maxImageFile       = 1 << 30

	maxNPYHeader = 1 << 16
	// An area of more cells than these is written only if it is not mostly empty.
	maxEmptyPlaintext = 1 << 30
	maxEmptyRaster    = 1 << 32

	maxCommentBytes = 4 << 20
	// commentOverhead is charged for each comment, so that empty ones count.
	commentOverhead = 16
	maxProseLines   = 50
)

var (
	errNumber = fmt.Errorf("the number is too large: a run is at most %d cells, and a coordinate %d",
		maxRun, life.MaxCoordinate)
	errMemory = fmt.Errorf("the pattern is too large: its cells may take %d MiB and %d bytes for each byte of text",
		baseMemory>>20, memoryPerTextByte)
	errNoFreeMemory = errors.New("the pattern is too large: reading it needs more memory than is free")
	errTiles        = fmt.Errorf("the pattern is too large: "+
		"it expands to more than %d occupied squares of %dx%[2]d cells", quadtree.MostTiles, sparse.TileSide)
	errExpansion = fmt.Errorf("the gzip data expands more than %d times; if the file is genuine, unpack it first",
		maxExpansionRatio)
	errComments = fmt.Errorf("there are more than %d MiB of comments, counting %d bytes more for each line",
		maxCommentBytes>>20, commentOverhead)
)

// allowedArea holds every cell whose coordinates are in range.
var allowedArea = sparse.Range

// byteCounter counts the bytes that are read, and limits the memory for cells in proportion.
type byteCounter struct {
	source io.Reader
	bytes  int64
	// free is the memory that cells may take. It is zero until they grow large.
	free int64
}

func (c *byteCounter) Read(data []byte) (int, error) {
	count, err := c.source.Read(data)
	c.bytes += int64(count)
	return count, err
}

// InProportion implements [sparse.Meter].
func (c *byteCounter) InProportion(bytes int64) bool {
	return bytes <= baseMemory/2+blocksPerTextByte*c.bytes
}

// CheckMemory implements [sparse.Meter].
func (c *byteCounter) CheckMemory(bytes int64) error {
	const small = 16 << 20
	if bytes < small {
		return nil
	}
	if c.free == 0 {
		c.free = small + memory.ForCells()
	}
	switch {
	case bytes > baseMemory+memoryPerTextByte*c.bytes:
		return errMemory
	case bytes > c.free:
		return errNoFreeMemory
	}
	return nil
}

// CheckTiles implements [sparse.Meter].
func (*byteCounter) CheckTiles(tiles int64) error {
	if tiles > quadtree.MostTiles {
		return errTiles
	}
	return nil
}
