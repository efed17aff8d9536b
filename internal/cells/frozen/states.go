package frozen

import (
	"context"

	"gpulife/internal/cells/ability"
	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// stateCounter is an engine that can count its states faster than its cells can be read.
type stateCounter interface {
	CountStates(ctx context.Context) ([life.MaxStates]int64, error)
}

// CountStates counts an engine's cells in each state but 0.
func CountStates(ctx context.Context, engine life.Engine) ([life.MaxStates]int64, error) {
	if counter, ok := ability.Find[stateCounter](engine); ok {
		return counter.CountStates(ctx)
	}
	return CountStatesIn(ctx, engine, engine.Universe().Bounds())
}

// ListStates is CountStates from 1 up to the rule's last. It is nil for a rule with only two.
func ListStates(ctx context.Context, engine life.Engine) ([]int64, error) {
	states := engine.Rule().States()
	if states == 2 {
		return nil, nil
	}
	counts, err := CountStates(ctx, engine)
	return counts[1:states], err
}

// CountStatesIn is CountStates for an area of an engine that holds tiles.
func CountStatesIn(ctx context.Context, engine life.Engine, area life.Rect) (counts [life.MaxStates]int64, err error) {
	// A census tells two states apart, and leaves the cells on their device.
	if engine.Rule().States() <= 3 {
		census, err := engine.Census(ctx, area)
		counts[1], counts[2] = census.Population-census.Even, census.Even
		return counts, err
	}
	return readAndCount(ctx, engine, area)
}

func readAndCount(ctx context.Context, from life.Reader, area life.Rect) (counts [life.MaxStates]int64, err error) {
	pieces, err := sparse.Pieces(ctx, from)
	if err != nil {
		return counts, err
	}
	for _, piece := range sparse.Within(pieces, area) {
		cells, err := from.Read(ctx, piece)
		if err != nil {
			return counts, err
		}
		cells.CountStates(&counts)
	}
	return counts, nil
}
