// Package quota limits the memory that a file may ask for. docs/formats.md states the limits for users.
package quota

import (
	"errors"
	"fmt"
	"io"

	"gpulife/internal/cells/quadtree"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/platform/memory"
)

const (
	// Cells may take baseMemory, and more in proportion to the text, so that a
	// large file loads and a small one cannot ask for gigabytes. A part of that
	// may go on blocks of bits. The rest is enough for any text as a list of runs.
	baseMemory        = 128 << 20
	memoryPerTextByte = 32
	blocksPerTextByte = 4

	// MaxCommentBytes is for all of a file's comments.
	MaxCommentBytes = 4 << 20
	// CommentOverhead is charged for each comment, so that empty ones count.
	CommentOverhead = 16
)

// The errors for input that passes a limit.
var (
	errMemory = fmt.Errorf("the pattern is too large: its cells may take %d MiB and %d bytes for each byte of text",
		baseMemory>>20, memoryPerTextByte)
	errNoFreeMemory = errors.New("the pattern is too large: reading it needs more memory than is free")
	ErrTiles        = fmt.Errorf("the pattern is too large: "+
		"it expands to more than %d occupied squares of %dx%[2]d cells", quadtree.MostTiles, sparse.TileSide)
	ErrComments = fmt.Errorf("there are more than %d MiB of comments, counting %d bytes more for each line",
		MaxCommentBytes>>20, CommentOverhead)
)

// Meter counts the bytes that are read, and limits the memory for cells in proportion.
type Meter struct {
	Source io.Reader
	Bytes  int64
	// free is the memory that cells may take. It is zero until they grow large.
	free int64
}

func (m *Meter) Read(data []byte) (int, error) {
	count, err := m.Source.Read(data)
	m.Bytes += int64(count)
	return count, err
}

// InProportion implements [sparse.Meter].
func (m *Meter) InProportion(bytes int64) bool {
	return bytes <= baseMemory/2+blocksPerTextByte*m.Bytes
}

// CheckMemory implements [sparse.Meter].
func (m *Meter) CheckMemory(bytes int64) error {
	const small = 16 << 20
	if bytes < small {
		return nil
	}
	if m.free == 0 {
		m.free = small + memory.ForCells()
	}
	switch {
	case bytes > baseMemory+memoryPerTextByte*m.Bytes:
		return errMemory
	case bytes > m.free:
		return errNoFreeMemory
	}
	return nil
}

// CheckTiles implements [sparse.Meter].
func (*Meter) CheckTiles(tiles int64) error {
	if tiles > quadtree.MostTiles {
		return ErrTiles
	}
	return nil
}
