package objects

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"gpulife/internal/analysis/apgcode"
	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

const (
	longestCodePeriod = 4096
	// widestPhase is well beyond what an apgcode can spell, which one phase is enough for.
	widestPhase   = 2048
	mostCodeCells = 20_000
)

var (
	errNotPeriodic = errors.New("only a still life, an oscillator or a spaceship has an apgcode, " +
		"and these cells do not repeat")
	errOversized = errors.New("these cells are too large for an apgcode")
)

// Code returns the one apgcode of all the cells, which must repeat alone on the plane.
func Code(ctx context.Context, copied *sparse.Cells, rule life.Rule) (string, error) {
	c, err := NewClassifier(rule, longestCodePeriod)
	if err != nil {
		return "", fmt.Errorf("there is no apgcode: %w", err)
	}
	if max(copied.Area().Width, copied.Area().Height) > widestPhase {
		return "", errOversized
	}
	var cells []cell
	for tile := range copied.At(0, 0).Tiles() {
		for _, live := range sparse.AppendLive(nil, tile) {
			cells = append(cells, at(live.X, live.Y))
		}
	}
	switch {
	case len(cells) == 0:
		return "", errNotPeriodic
	case isBeyondCodes(cells):
		return "", errOversized
	}
	moveToOrigin(cells)
	f := c.newForm(cells, space{})
	c.done = ctx.Done()
	c.follow(f, longestCodePeriod, isBeyondCodes)
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case !f.final:
		return "", fmt.Errorf("%w within %d generations", errNotPeriodic, longestCodePeriod)
	case !f.Settled():
		return "", errNotPeriodic
	}
	code := apgcode.Encode(f.Phases, f.Moves(), c.symmetries)
	if strings.HasPrefix(code, "ov_") {
		return "", errOversized
	}
	return code, nil
}

func isBeyondCodes(cells []cell) bool {
	bounds := boundsOf(cells)
	return len(cells) > mostCodeCells || max(bounds.Width, bounds.Height) > widestPhase
}
