package sparse

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"

	"gpulife/life"
)

const (
	// BlockWidth is the number of cells in a word.
	BlockWidth  = 64
	blockHeight = 32
	// blockBytes includes the block's share of the map.
	blockBytes = blockHeight*8 + 48
	// longRun is the shortest run that is not worth turning into bits.
	longRun = 4096

	recentColumns = 1024
)

// ErrCoordinate reports a live cell that is not [InRange].
var ErrCoordinate = fmt.Errorf("cells lie beyond the largest coordinate, %d", life.MaxCoordinate)

// Range holds every cell whose coordinates are [InRange].
var Range = life.Rect{Width: 1, Height: 1}.Grow(life.MaxCoordinate)

// InRange reports whether a cell may be placed at a coordinate.
func InRange(coordinate int64) bool {
	return coordinate >= -life.MaxCoordinate && coordinate <= life.MaxCoordinate
}

type block [blockHeight]uint64

// Blocks collects live cells in any order, as a parser finds them. Most go in
// blocks of bits, which suit dense cells. Long runs go in a list, and so do all
// cells once blocks have grown out of proportion. So memory follows the length
// of the text, whatever area that describes.
type Blocks struct {
	byCorner map[Point]*block
	// recent holds the last block used in each column. Rows usually come in
	// order, so most words need no look-up in the map.
	recent [recentColumns]struct {
		corner Point
		block  *block
	}
	runs runs
	// merged says that runs is in order.
	merged bool
	meter  Meter
	// upper has the further planes of a life.Bitmap, and used counts for all planes together.
	upper []*Blocks
	used  *usage
}

type usage struct{ blockBytes, runBytes int64 }

// Meter limits the memory of Blocks.
type Meter interface {
	// InProportion reports whether blocks may take so many bytes.
	InProportion(bytes int64) bool
	// CheckMemory returns the error that stops blocks and runs together.
	CheckMemory(bytes int64) error
	// CheckTiles returns the error for a run that alone covers too many tiles.
	CheckTiles(tiles int64) error
}

// NewBlocks returns an empty set.
func NewBlocks(meter Meter) *Blocks {
	return &Blocks{byCorner: map[Point]*block{}, meter: meter, used: &usage{}}
}

func (b *Blocks) bytes() int64 { return b.used.blockBytes + b.used.runBytes }

func (b *Blocks) listRun(cells run) error {
	b.runs = append(b.runs, cells)
	b.used.runBytes += runBytes
	b.merged = false
	return b.meter.CheckMemory(b.bytes())
}

func (b *Blocks) listWord(x, y int64, cells uint64) error {
	for cells != 0 {
		gap := bits.TrailingZeros64(cells)
		length := bits.TrailingZeros64(^(cells >> gap))
		if err := b.listRun(run{y, x + int64(gap), x + int64(gap+length)}); err != nil {
			return err
		}
		cells >>= gap + length
		x += int64(gap + length)
	}
	return nil
}

// AddWord brings cells to life from (x, y), where x is a multiple of BlockWidth.
func (b *Blocks) AddWord(x, y int64, cells uint64) error {
	if cells == 0 {
		return nil
	}
	at := Point{x, y &^ (blockHeight - 1)}
	recent := &b.recent[x/BlockWidth&(recentColumns-1)]
	if recent.block == nil || recent.corner != at {
		if b.byCorner[at] == nil {
			if !b.meter.InProportion(b.used.blockBytes) {
				return b.listWord(x, y, cells)
			}
			if err := b.meter.CheckMemory(b.bytes()); err != nil {
				return err
			}
			b.byCorner[at] = new(block)
			b.used.blockBytes += blockBytes
		}
		recent.corner, recent.block = at, b.byCorner[at]
	}
	recent.block[y-at.Y] |= cells
	return nil
}

// AddRun brings cells to life from (x, y) rightward.
func (b *Blocks) AddRun(x, y, length int64) error {
	if !InRange(x) || !InRange(y) || !InRange(x+length-1) {
		return ErrCoordinate
	}
	if length >= longRun {
		return cmp.Or(b.meter.CheckTiles(length/TileSide), b.listRun(run{y, x, x + length}))
	}
	for length > 0 {
		offset := x & (BlockWidth - 1)
		count := min(length, BlockWidth-offset)
		if err := b.AddWord(x-offset, y, (1<<count-1)<<offset); err != nil {
			return err
		}
		x += count
		length -= count
	}
	return nil
}

// AddStates gives a state to the empty cells from (x, y) rightward.
func (b *Blocks) AddStates(x, y, length int64, state uint8) error {
	if state == 0 {
		return nil
	}
	err := b.AddRun(x, y, length)
	for plane, rest := 0, state-1; rest != 0 && err == nil; plane, rest = plane+1, rest>>1 {
		if plane == len(b.upper) {
			b.upper = append(b.upper, &Blocks{byCorner: map[Point]*block{}, meter: b.meter, used: b.used})
		}
		if rest&1 != 0 {
			err = b.upper[plane].AddRun(x, y, length)
		}
	}
	return err
}

// HasStates reports whether a cell's state is above 1.
func (b *Blocks) HasStates() bool { return len(b.upper) > 0 }

// Empty reports whether no cell is alive.
func (b *Blocks) Empty() bool { return len(b.byCorner) == 0 && len(b.runs) == 0 }

func (b *Blocks) mergedRuns() runs {
	if !b.merged {
		b.runs = b.runs.merged()
		b.merged = true
	}
	return b.runs
}

// tiles returns the merged runs of tiles that have a live cell.
func (b *Blocks) tiles() runs {
	tiles := make(runs, 0, len(b.byCorner)+len(b.runs))
	for at := range b.byCorner {
		tiles = append(tiles, run{at.Y, at.X, at.X + 1}.inTiles())
	}
	for _, cells := range b.mergedRuns() {
		tiles = append(tiles, cells.inTiles())
	}
	return tiles.merged()
}

// Survey measures the cells without visiting every tile.
func (b *Blocks) Survey() Survey {
	var survey Survey
	for _, tiles := range b.tiles() {
		survey.Tiles = min(survey.Tiles+tiles.right-tiles.left, MostSurveyedTiles)
	}
	survey.PlaneTiles = survey.Tiles
	for _, cells := range b.runs {
		survey.Bounds = survey.Bounds.Union(cells.rect())
	}
	for at, block := range b.byCorner {
		area := life.Rect{X: at.X, Y: at.Y, Width: BlockWidth, Height: blockHeight}
		if area.Intersect(survey.Bounds) == area {
			continue
		}
		for row, word := range block {
			left, right := int64(bits.TrailingZeros64(word)), int64(bits.Len64(word))
			survey.Bounds = survey.Bounds.Union(run{at.Y + int64(row), at.X + left, at.X + right}.rect())
		}
	}
	return survey
}

// Parts counts the blocks and the listed runs.
func (b *Blocks) Parts() int64 { return int64(len(b.byCorner) + len(b.runs)) }

// Areas returns where the blocks lie, and the listed runs in reading order. They may overlap.
func (b *Blocks) Areas() (blocks, listed []life.Rect) {
	for at := range b.byCorner {
		blocks = append(blocks, life.Rect{X: at.X, Y: at.Y, Width: BlockWidth, Height: blockHeight})
	}
	for _, cells := range b.mergedRuns() {
		listed = append(listed, cells.rect())
	}
	return blocks, listed
}

// Pieces returns pieces that hold every live cell.
func (b *Blocks) Pieces() []life.Rect { return b.tiles().pieces() }

// Read returns the cells of an area.
func (b *Blocks) Read(ctx context.Context, area life.Rect) (*life.Bitmap, error) {
	cells, err := life.NewBitmap(area)
	if err != nil {
		return nil, err
	}
	b.addTo(cells)
	for i, plane := range b.upper {
		plane.addTo(cells.Plane(1 + i))
	}
	return cells, ctx.Err()
}

func (b *Blocks) addTo(cells *life.Bitmap) {
	area := cells.Area()
	for y := area.Y &^ (blockHeight - 1); y < area.Bottom(); y += blockHeight {
		for x := area.X &^ (BlockWidth - 1); x < area.Right(); x += BlockWidth {
			if block := b.byCorner[Point{x, y}]; block != nil {
				for row, word := range block {
					cells.SetWord(x, y+int64(row), word, word)
				}
			}
		}
	}
	b.mergedRuns().addTo(cells)
}
