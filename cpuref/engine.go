// Package cpuref is the reference engine that the fast engines are checked
// against. It keeps one byte per cell, gives each cell's neighbours to the rule's
// own definition, and shares no stepping or edge code with them.
//
// It takes every rule and every universe. Cells sit in small square blocks,
// which exist only where something is alive, so empty space on the unbounded
// plane takes no memory.
package cpuref

import (
	"math"

	"gpulife/internal/platform/memory"
	"gpulife/life"
)

const (
	// blockBytes counts two generations.
	blockBytes = 2 * blockSide * blockSide
	// defaultMemory holds 32768x32768 cells, past which stepping is too slow to use.
	defaultMemory = 2 << 30
)

// Engine is the reference [life.Engine].
type Engine struct {
	rule life.Rule
	// tables hold a two-state rule's answers, and known those that another rule has given.
	tables     [2][512]uint8
	known      map[life.Square]uint8
	universe   life.Universe
	bounds     life.Rect
	generation int64
	maxMemory  int64
	// blocks is keyed by top-left cell and holds no empty block.
	blocks map[point]*block
}

var _ life.Engine = (*Engine)(nil)

// New returns an empty engine. A finite grid needs two bytes per cell, and one
// that exceeds the budget (by default at most 2 GiB) is refused with a
// [*life.MemoryError].
func New(config life.Config) (*Engine, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	e := &Engine{
		rule: config.Rule, tables: ruleTables(config.Rule),
		known:    map[life.Square]uint8{},
		universe: config.Universe, bounds: config.Universe.Bounds(),
		maxMemory: config.MaxMemory, blocks: map[point]*block{},
	}
	if e.maxMemory == 0 {
		e.maxMemory = min(defaultMemory, memory.ForCells())
	}
	if e.universe.Finite() {
		if err := e.checkMemory(e.blockCount(e.bounds)); err != nil {
			return nil, err
		}
	}
	return e, nil
}

// checkMemory takes a float64 because the blocks of a huge area overflow an int64.
func (e *Engine) checkMemory(blocks float64) error {
	if blocks*blockBytes <= float64(e.maxMemory) {
		return nil
	}
	return &life.MemoryError{
		Needed:      int64(min(blocks*blockBytes, 1<<62)),
		Available:   e.maxMemory,
		LargestSide: blockSide * int64(math.Sqrt(float64(max(0, e.maxMemory/blockBytes)))),
	}
}

// Rule returns the rule that the engine steps by.
func (e *Engine) Rule() life.Rule { return e.rule }

// Universe returns the space that the cells live in.
func (e *Engine) Universe() life.Universe { return e.universe }

// Generation returns the number of the present generation.
func (e *Engine) Generation() int64 { return e.generation }

// SetGeneration renumbers the present without changing any cell.
func (e *Engine) SetGeneration(generation int64) { e.generation = generation }

// Close frees the cells.
func (e *Engine) Close() error {
	e.blocks = map[point]*block{}
	return nil
}
