package identifier

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"gpulife/internal/analysis/apgcode"
	"gpulife/internal/analysis/objects"
	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

const (
	longestCodePeriod = 4096
	// widestPhase is well beyond what an apgcode can spell, which one phase is enough for.
	widestPhase = 2048
)

var (
	errNotPeriodic = errors.New("only a still life, an oscillator or a spaceship has an apgcode, " +
		"and these cells do not repeat")
	errOversized = errors.New("these cells are too large for an apgcode")
)

// Code returns the one apgcode of all the cells, which must repeat alone on the plane.
func Code(
	ctx context.Context, cells *sparse.Cells, rule life.Rule, newEngine func(life.Config) (life.Engine, error),
) (code string, err error) {
	if err := objects.CheckRule(rule); err != nil {
		return "", fmt.Errorf("there is no apgcode: %w", err)
	}
	if max(cells.Area().Width, cells.Area().Height) > widestPhase {
		return "", errOversized
	}
	engine, err := newEngine(life.Config{Rule: rule})
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, engine.Close()) }()
	if err := sparse.Copy(ctx, engine, cells.At(0, 0)); err != nil {
		return "", err
	}
	period, moves, err := findPeriod(ctx, engine)
	if err != nil {
		return "", err
	}
	code = apgcode.Encode(func(yield func([]image.Point) bool) {
		for range period {
			var points []image.Point
			points, _, err = readAndStep(ctx, engine)
			if err != nil || !yield(points) {
				return
			}
		}
	}, moves, apgcode.Symmetries(rule))
	if err == nil && strings.HasPrefix(code, "ov_") {
		err = errOversized
	}
	return code, err
}

func findPeriod(ctx context.Context, engine life.Engine) (period int, moves bool, err error) {
	first, home, err := readAndStep(ctx, engine)
	if err != nil {
		return 0, false, err
	}
	for period = 1; period <= longestCodePeriod; period++ {
		points, bounds, err := readAndStep(ctx, engine)
		if err != nil {
			return 0, false, err
		}
		if slices.Equal(points, first) {
			return period, bounds != home, nil
		}
	}
	return 0, false, fmt.Errorf("%w within %d generations", errNotPeriodic, longestCodePeriod)
}

// readAndStep returns the live cells, from the corner of their bounds, and then goes on a generation.
func readAndStep(ctx context.Context, engine life.Engine) (points []image.Point, bounds life.Rect, err error) {
	const mostCells = 20_000
	census, err := engine.Census(ctx, engine.Universe().Bounds())
	bounds = census.Bounds
	switch {
	case err != nil:
		return nil, bounds, err
	case census.Population > mostCells && engine.Generation() == 0:
		return nil, bounds, errOversized
	case bounds.Empty() || census.Population > mostCells || max(bounds.Width, bounds.Height) > widestPhase:
		return nil, bounds, errNotPeriodic
	}
	cells, err := engine.Read(ctx, bounds)
	if err != nil {
		return nil, bounds, err
	}
	for y := bounds.Y; y < bounds.Bottom(); y++ {
		for x, length := range cells.Runs(y) {
			for i := range length {
				points = append(points, image.Pt(int(x+i-bounds.X), int(y-bounds.Y)))
			}
		}
	}
	return points, bounds, engine.Step(ctx, 1)
}
