// Package tiles is the half of a fast engine that does not touch cells. It
// cuts any universe into 256x256 tiles, decides which must exist and which
// must be stepped, and turns every kind of edge into plain rectangle copies. A
// Store, on the GPU or the CPU, holds the cells and does the work.
//
// Every tile has two sides. A pass reads the current side of a tile and its
// eight neighbours and writes the tile's other side, several generations on.
// The sides swap only when every tile is done, so a pass can be put down and
// taken up again while readers see the last whole generation.
//
// There are two schedules, which give the same cells. In the host's, the engine
// lists the tiles of each pass and reads back what happened to them. In the
// device's, a store that is a Scheduler does that itself, many passes in a row.
package tiles

import (
	"context"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// Size is the side of a tile, in cells.
const Size = sparse.TileSide

// SizeLog is the base-2 logarithm of Size.
const SizeLog = sparse.TileSideLog

// RowWords is the number of 64-bit words in one row of a tile.
const RowWords = Size / 64

// mostPassLength is the longest pass of any store.
const mostPassLength = 32

// Cells is one plane of one side of a tile, row by row, with the leftmost cell in bit 0.
type Cells [Size * RowWords]uint64

// Side is 0 or 1.
type Side int

// Other returns the opposite side.
func (s Side) Other() Side { return 1 - s }

// Slot is a tile's place in a Store, counted from zero.
type Slot int32

// Blank stands for a tile of dead cells. A slot's contents are undefined until
// written, and the engine names Blank in its place until then.
const Blank Slot = -1

// Box is the cells from (Left, Top) up to, but without, (Right, Bottom),
// measured from a tile's top-left cell.
type Box struct{ Left, Top, Right, Bottom int32 }

// Whole is every cell of a tile.
var Whole = Box{0, 0, Size, Size}

// Unbounded is the Grid of a Job that has no edge within a tile's width.
var Unbounded = Box{-Size, -Size, 2 * Size, 2 * Size}

// Parts says where in a tile something is so: anywhere, and within a halo's
// width of each border.
type Parts uint8

// The parts of a tile. The step kernels use the same bits.
const (
	Anywhere Parts = 1 << iota
	NearTop
	NearBottom
	NearLeft
	NearRight
	Everywhere Parts = 1<<iota - 1
)

// Outcome is what a pass learnt about a tile.
type Outcome struct {
	// Live is where the new cells are alive, and Changed where they differ
	// from those that they overwrote.
	Live, Changed Parts
}

// Pass is a run of generations computed without returning to memory.
type Pass struct {
	Generations int
	// Phase is the index, among the rule's circuits, of the first generation.
	Phase int
}

// Results is what a pass learns about its jobs. A nil field is not wanted.
type Results struct {
	Outcomes []Outcome
	// Populations has LongestPass entries for each job: its live cells after each
	// generation. It is wanted only with Outcomes.
	Populations []int32
}

// Job is one tile's share of a pass.
type Job struct {
	// Around holds the tile and its neighbours in reading order.
	Around [9]Slot
	Target Slot
	// TargetBlank says that what Target holds counts as dead cells.
	TargetBlank bool
	// Grid is the universe, cut off a tile's width around this one. Cells
	// outside it are stored dead, and past dead edges they never live at all.
	Grid Box
	// Patches add the cells that lie across joined edges, or beyond the neighbours.
	Patches []Patch
}

// Patch is a rectangle of cells to OR into a Job's surroundings. It lies
// within one of the nine tiles, or for a range beyond Size, one of the sixteen around those.
type Patch struct {
	To   Box
	From Slot
	// Start is the cell of From that lands on To's top-left corner. Across and
	// Down say how that source moves with each step right and down.
	Start, Across, Down Vector
}

// Vector is a position in a tile or a move within it.
type Vector struct{ X, Y int32 }

// Region is a part of one tile.
type Region struct {
	Slot Slot
	// WasBlank says that what the slot holds counts as dead cells, and
	// OtherBlank the same of its other side.
	WasBlank, OtherBlank bool
	// X and Y are the universe coordinates of the tile's top-left cell.
	X, Y int64
	// Column counts 32-cell words from the left of the universe to the tile.
	Column int64
	Box    Box
}

// Tally is the census of a Region.
type Tally struct {
	Checksum uint64
	// Population and Even are as in life.Census.
	Population, Even int32
	// Bounds means nothing if the population is zero.
	Bounds Box
}

// Store holds tiles and computes on them. The engine keeps each call short.
type Store interface {
	// LongestPass is in generations. The rule's Distance of it is the halo.
	LongestPass() int
	// PassLength picks the next pass, of at most limit generations, given how
	// many tiles there are and how many generations are left to do.
	PassLength(limit, tiles int, left int64) int
	// Reserve makes slots up to count exist, where the budget allows for most.
	Reserve(ctx context.Context, count, most int) error
	// Step reads side from and writes the other. If no results are wanted, a
	// small batch may still be under way on return.
	Step(pass Pass, from Side, jobs []Job, results Results) error
	Fill(side Side, soup life.Soup, regions []Region) error
	Count(side Side, regions []Region, tallies []Tally) error
	// Download gives dead cells for Blank. It and Upload take every plane of the first slot, then of the next.
	Download(side Side, slots []Slot, cells []Cells) error
	Upload(side Side, slots []Slot, cells []Cells) error
	// Finish waits for all work under way.
	Finish() error
	// Release frees every slot. The store may be used again.
	Release() error
}
