package raster

import (
	"bufio"
	"fmt"
	"math"

	"gpulife/life"
)

// readStates takes each element as a cell's state.
func (h *npyHeader) readStates(input *bufio.Reader, cells *Cells) error {
	lines, length := h.height, h.width
	if h.columnsFirst {
		lines, length = length, lines
	}
	for line := int64(0); line < lines && length > 0; line++ {
		for along := range length {
			data, err := take(input, h.size)
			if err != nil {
				return err
			}
			row, column := line, along
			if h.columnsFirst {
				row, column = along, line
			}
			value := h.valueOf(h.bitsOf(data))
			if value < 0 || value >= life.MaxStates || value != math.Trunc(value) {
				return fmt.Errorf("the array's element [%d, %d] is not a state, from 0 to %d",
					row, column, life.MaxStates-1)
			}
			cells.HighestState = max(cells.HighestState, uint8(value))
			if err := cells.Blocks.AddStates(cells.Area.X+column, cells.Area.Y+row, 1, uint8(value)); err != nil {
				return err
			}
		}
	}
	return nil
}

// valueOf is exact for any state, and gives no state for any other element.
func (t npyType) valueOf(element uint64) float64 {
	isSignedByte := t.size == 1 && t.bright == 0
	switch {
	case isSignedByte:
		return float64(int8(element))
	case t.negativeZero == 0:
		return float64(element)
	case element&^t.negativeZero == 0:
		return 0
	case t.size == 2:
		// The sign bit makes the exponent too large.
		return math.Ldexp(float64(0x400|element&0x3ff), int(element>>10)-25)
	case t.size == 4:
		return float64(math.Float32frombits(uint32(element)))
	}
	return math.Float64frombits(element)
}
