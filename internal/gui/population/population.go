// Package population finds what the population did between two censuses, for the plot.
//
// Censuses alone would alias: one in every 30 generations makes a gun look still. So a
// small universe is copied at each census, and run again on the CPU with every generation
// counted. The engine that runs the universe is not slowed, and compiles nothing more.
package population

import (
	"context"
	"errors"

	"gpulife/internal/cells/ability"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/hashlife"
	"gpulife/internal/engine/tiles"
	"gpulife/life"
)

const (
	// A universe is run again only if it has this few live cells and tiles, and is not on HashLife.
	mostCells, mostTiles = 100_000, 64
	// mostGenerations bounds the generations counted per census, and mostWork that times the tiles.
	mostGenerations, mostWork = 1024, 4096
	// longestRange keeps the copy from outgrowing its memory.
	longestRange  = 16
	scratchMemory = 64 << 20
)

// Range is the least and the most population found from one generation to another, inclusive.
type Range struct{ First, Last, Least, Most int64 }

// At returns the range of one generation.
func At(generation, population int64) Range {
	return Range{generation, generation, population, population}
}

// Counter follows one undisturbed evolution. Start again from the zero value after an edit.
type Counter struct {
	// cells are those of the last census, or nil if they were too many.
	cells      *sparse.Cells
	generation int64
}

// Observe takes the engine's present count of live cells, and returns the ranges since the last
// call, in order. Where there are too many generations to count, the first stand for all.
func (c *Counter) Observe(
	ctx context.Context, engine life.Engine, population int64, newScratch func(life.Config) (life.Engine, error),
) (ranges []Range, err error) {
	now := At(engine.Generation(), population)
	onHash := hashlife.Steps(engine)
	if c.cells != nil && !onHash && now.First-c.generation > 1 {
		if ranges, err = c.countUpTo(ctx, engine, now, newScratch); err != nil {
			return nil, err
		}
	}
	if ranges == nil {
		ranges = []Range{now}
	}
	*c = Counter{generation: now.First}
	if onHash || population > mostCells || engine.Rule().Range() > longestRange {
		return ranges, nil
	}
	c.cells, err = sparse.Capture(ctx, engine, engine.Universe().Bounds(), mostTiles*sparse.TileBytes)
	if errors.Is(err, sparse.ErrTooLarge) {
		return ranges, nil
	}
	return ranges, err
}

func (c *Counter) countUpTo(
	ctx context.Context, engine life.Engine, now Range, newScratch func(life.Config) (life.Engine, error),
) (ranges []Range, err error) {
	scratch, err := newScratch(life.Config{Rule: engine.Rule(), Universe: engine.Universe(), MaxMemory: scratchMemory})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, scratch.Close()) }()
	scratch.SetGeneration(c.generation)
	if err := sparse.Copy(ctx, scratch, c.cells); err != nil {
		return nil, err
	}
	var tileCount int64
	for range c.cells.Tiles() {
		tileCount++
	}
	between := now.First - c.generation - 1
	rule := engine.Rule()
	counted := min(between, mostGenerations, mostWork/(max(tileCount, 1)*StepCost(rule)*int64(rule.Range())))
	record := func(generation, population int64) { ranges = append(ranges, At(generation, population)) }
	err = stepCounting(ctx, scratch, counted, record)
	if counted == between {
		return append(ranges, now), err
	}
	all := now
	all.First, all.Last = c.generation+1, now.First-1
	for _, r := range ranges {
		all.Least, all.Most = min(all.Least, r.Least), max(all.Most, r.Most)
	}
	return []Range{all, now}, err
}

func stepCounting(ctx context.Context, engine life.Engine, generations int64, record func(int64, int64)) error {
	// A sampler would count the marks too.
	if sampler, ok := ability.Find[tiles.Sampler](engine); ok && !engine.Rule().OnlyMarks() {
		sampling := tiles.Sampling{Origin: engine.Generation(), Every: 1, Record: record}
		return sampler.StepSampling(ctx, generations, sampling)
	}
	for range generations {
		if err := engine.Step(ctx, 1); err != nil {
			return err
		}
		census, err := engine.Census(ctx, engine.Universe().Bounds())
		if err != nil {
			return err
		}
		record(engine.Generation(), census.Alive(engine.Rule()))
	}
	return nil
}

// StepCost is a rough guess at how many cells of Life the CPU steps in the time of one under a rule.
func StepCost(rule life.Rule) int64 {
	switch rule.Family() {
	case life.TwoState, life.Generations, life.History:
		return int64(life.PlanesFor(rule.States()))
	default:
		return 8
	}
}
