package search

import (
	"context"
	"errors"
	"fmt"
	"math/bits"

	"gpulife/internal/analysis/identify"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/engine/hashlife"
	"gpulife/internal/engine/soups/arena"
	"gpulife/life"
)

// longestLook is that of the stages before HashLife's.
const lastLimit, longestLook = 128_000, 4000

// stage is one try at a soup, from its start.
type stage struct {
	firstLook, lastLook int64
	// mostCellsBefore is the most that the stage before may have left.
	mostCellsBefore int64
	newEngine       func(life.Config) (life.Engine, error)
}

// stages are tried in turn. So an explosion costs little, and whether a soup is given up depends on nothing else.
var stages = []stage{
	{1000, 2000, 0, onOneCore}, {6400, 8000, 30_000, onOneCore}, {32_000 - longestLook, 32_000, 60_000, onOneCore},
	{112_000, lastLimit, 10_000, onHashLife},
}

func onOneCore(config life.Config) (life.Engine, error) {
	return cpusimd.New(config, cpusimd.Options{Threads: 1})
}

// onHashLife suits what is old and yet small, which is thinly spread and mostly regular.
func onHashLife(config life.Config) (life.Engine, error) {
	config.MaxMemory = 64 << 20
	engine, err := hashlife.New(config, nil)
	if err != nil {
		return nil, err
	}
	return engine, nil
}

// identifyInto counts a soup that no arena could settle.
func (j Job) identifyInto(ctx context.Context, t *tally, number int64) error {
	result, err := j.identifyByStages(ctx, number)
	if err != nil {
		return fmt.Errorf("%s: %w", j.Soup(number), err)
	}
	if result.Kind == identify.Unknown {
		t.kind(Pathological, "").note(number, 1)
	}
	for _, object := range result.Objects {
		t.kind(object.Apgcode, object.Name).note(number, object.Count)
	}
	if result.HasLifespan() {
		t.Candidates = append(t.Candidates, candidate{Lifespan{number, result.Lifespan}, true})
	}
	return nil
}

func (j Job) identifyByStages(ctx context.Context, number int64) (result identify.Result, err error) {
	start := &arena.Ash{Cells: j.appendStart(nil, number)}
	if irregular, err := j.keepsFalling(ctx, start); irregular || err != nil {
		return identify.Result{Kind: identify.Unknown}, err
	}
	for _, s := range stages {
		if result.Population > s.mostCellsBefore {
			break
		}
		options := identify.Options{
			Limit: s.lastLook, FirstLook: s.firstLook, LastLook: s.lastLook, CountDebrisAt: identify.ApgsearchStop,
		}
		result, err = j.identify(ctx, s.newEngine, start, options)
		if result.Rising && options.Limit < lastLimit {
			// HashLife is slow on chaos, but follows steady growth for next to nothing.
			options.Limit = lastLimit
			result, err = j.identify(ctx, onHashLife, start, options)
		}
		// A soup too irregular for HashLife's budget stays unknown.
		if _, full := errors.AsType[*life.MemoryError](err); full && options.Limit == lastLimit {
			return identify.Result{Kind: identify.Unknown}, nil
		}
		if result.Kind != identify.Unknown || err != nil {
			break
		}
	}
	return result, err
}

// keepsFalling spares the stages for most soups with a replicator.
func (j Job) keepsFalling(ctx context.Context, start *arena.Ash) (falling bool, err error) {
	err = j.onPlane(ctx, onHashLife, start, func(engine life.Engine) (err error) {
		falling, err = identify.KeepsFalling(ctx, engine, lastLimit, longestLook)
		return err
	})
	if _, full := errors.AsType[*life.MemoryError](err); full {
		return false, nil
	}
	return falling, err
}

// makeExact replaces the generation by which a soup had settled with its lifespan. As
// the arena is far quicker than the plane, it takes the soup to shortly before then.
func (j Job) makeExact(ctx context.Context, c *candidate) error {
	quick, start := arena.New(j.Rule), j.appendStart(nil, c.Soup)
	for back := int64(256); !c.Exact; back *= 4 {
		from := quick.StepTo(arena.State{Cells: start}, uint32(max(c.Generations-back, 0)))
		if from == nil {
			from = &arena.Ash{Cells: start}
		}
		result, err := j.identify(ctx, onOneCore, from, identify.Options{Limit: identify.DefaultLimit})
		if err != nil {
			return fmt.Errorf("%s: %w", j.Soup(c.Soup), err)
		}
		lifespan := int64(from.Generation) + result.Lifespan
		if !result.HasLifespan() || result.Lifespan > 0 && lifespan > c.Generations {
			return fmt.Errorf("%s had settled by generation %d, but identify disagrees", j.Soup(c.Soup), c.Generations)
		}
		// Otherwise it had settled already.
		if result.Lifespan > 0 || from.Generation == 0 {
			c.Generations, c.Exact = lifespan, true
		}
	}
	return nil
}

// identify runs cells and ships on the plane, and counts generations from theirs.
func (j Job) identify(
	ctx context.Context, newEngine func(life.Config) (life.Engine, error), from *arena.Ash, options identify.Options,
) (result identify.Result, err error) {
	err = j.onPlane(ctx, newEngine, from, func(engine life.Engine) (err error) {
		result, err = identify.Identify(ctx, engine, options)
		return err
	})
	return result, err
}

// onPlane gives some work an engine that holds cells and ships.
func (j Job) onPlane(
	ctx context.Context, newEngine func(life.Config) (life.Engine, error), from *arena.Ash,
	work func(life.Engine) error,
) (err error) {
	engine, err := newEngine(life.Config{Rule: j.Rule})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, engine.Close()) }()
	if err := sparse.Copy(ctx, engine, cellsOf(from)); err != nil {
		return err
	}
	return work(engine)
}

func cellsOf(ash *arena.Ash) *sparse.Set {
	// Away from a tile's corner, a small soup takes one tile and not four.
	const tileMiddle = sparse.TileSide / 2
	cells := &sparse.Set{}
	addRow := func(x, y int, row uint32) {
		for ; row != 0; row &= row - 1 {
			cells.Add(sparse.Pt(int64(tileMiddle+x+bits.TrailingZeros32(row)), int64(tileMiddle+y)))
		}
	}
	for _, word := range ash.Cells {
		addRow(int(word.X), int(word.Y), word.Bits)
	}
	for _, ship := range ash.Ships {
		for y, row := range ship.Rows() {
			addRow(ship.X, ship.Y+y, row)
		}
	}
	return cells
}
