package verify

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"gpulife/internal/cells/quadtree"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/auto"
	"gpulife/life"
)

// HashLife goes where nothing that could check it can follow. It is checked like
// any engine for a while. After that it leaps unchecked, and the reference checks
// patches between the leaps.
const (
	// veryLongRun is more generations than can be checked segment by segment.
	veryLongRun = 1 << 24
	// segmentsTime is how long segments are checked, or briefSegmentsTime in a very long run.
	segmentsTime, briefSegmentsTime = 20 * time.Second, 2 * time.Second
	// mostSegmentTiles take the second engine some seconds for one segment.
	mostSegmentTiles = 1 << 15
	// A tree of up to fewTiles gets longCycle, to show it longer leaps.
	fewTiles, longCycle = 256, 8 * cycleLength
	// leapCount is about how many leaps a run is cut into.
	leapCount = 16
)

// prepareForLeaps puts a very long run on HashLife if it can go there. Short
// segments would hide from the engine how far it has to go.
func (e *Engine) prepareForLeaps(ctx context.Context) error {
	e.segmentsUntil = time.Now().Add(segmentsTime)
	veryLong := e.run.Generations >= veryLongRun
	if veryLong {
		e.segmentsUntil = time.Now().Add(briefSegmentsTime)
	}
	if chooser, ok := auto.ChooserOf(e.Engine); ok && veryLong {
		err := chooser.Choose(ctx, auto.OnlyHash)
		if _, full := errors.AsType[*life.MemoryError](err); err != nil && !full {
			return err
		}
		if err := chooser.Choose(ctx, auto.Either); err != nil {
			return err
		}
	}
	tree, isTree := quadtree.Of(e.Engine)
	e.longSteps = isTree && tree.Tiles() <= fewTiles
	return nil
}

// leapingTree returns the cells if they can no longer be checked segment by segment.
func (e *Engine) leapingTree() (quadtree.Tree, bool) {
	tree, isTree := quadtree.Of(e.Engine)
	return tree, isTree && (time.Now().After(e.segmentsUntil) || tree.Tiles() > mostSegmentTiles)
}

// planLeap plans a leap, or the patches before one.
func (e *Engine) planLeap(ctx context.Context, source Source, tree quadtree.Tree) (_ *segment, err error) {
	e.leapt = true
	if e.second != nil {
		if err := e.stopSecond(tooLong); err != nil {
			return nil, err
		}
	}
	spacing := int64(cycleLength)
	for float64(spacing)*leapCount < e.planned() {
		spacing *= 2
	}
	s := &segment{start: e.Generation(), cells: float64(tree.Tiles()) * sparse.TileSide * sparse.TileSide}
	done := (s.start - e.first) % spacing
	if done >= segmentLength {
		s.length, s.leap = spacing-done, true
		return s, nil
	}
	s.length = segmentLength - done
	random := rand.New(rand.NewPCG(uint64(s.start), 0))
	if s.patches, err = choosePatches(ctx, e.Engine, someTiles(tree, random), random, fewestPatches); err != nil {
		return nil, err
	}
	return s, e.copyPatches(ctx, source, s)
}

// someTiles returns a few squares with live cells, by going down a tree at random.
func someTiles(tree quadtree.Tree, random *rand.Rand) (tiles []life.Rect) {
	for tree.Root != 0 && len(tiles) < fewestPatches {
		id, square := tree.Root, quadtree.RootSquare(tree.Level)
		for square.Width > sparse.TileSide {
			index := random.IntN(4)
			if quarter := tree.Table.Node(id).Array()[index]; quarter != 0 {
				id, square = quarter, quadtree.Quarter(square, index)
			}
		}
		tiles = append(tiles, square)
	}
	return tiles
}
