// Package period says when a universe has died or become periodic.
//
// The work has two halves. A [Watcher] looks at the running engine, at any
// generations and at about the cost of a census, until it sees a state for
// the second time. The [Candidate] it then gives is confirmed cell for cell on
// another engine, which any goroutine may do while the first runs on. A
// [Skipper] does both within one engine's steps, and then jumps to their goal.
//
// A pattern that returns in another place counts as periodic wherever it can
// go on doing so for ever: along an infinite side, and round a plain torus.
package period

import (
	"context"
	"hash/maphash"
	"maps"

	"gpulife/internal/cells/frozen"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/circuit"
	"gpulife/life"
)

const (
	// maxObservations bounds a Watcher's memory, to a few megabytes.
	maxObservations = 1 << 15
	// smallSide is the size up to which reading the cells is as cheap as a census.
	smallSide = sparse.TileSide
)

var hashSeed = maphash.MakeSeed()

// detail is how much of a state a key describes.
type detail uint8

const (
	outline  detail = iota // population and size
	unplaced               // and the cells, wherever they are
	placed                 // and where they are
)

type key struct {
	detail                    detail
	phase                     int64
	turnedOver                bool
	population, width, height int64
	hash                      uint64
}

type observation struct {
	generation, x, y int64
	// before is the generation of the observation before this one.
	before int64
	// ordinal counts observations.
	ordinal int64
}

// Watcher remembers states of one undisturbed evolution. The zero value is
// ready; start again from it after an edit, or a change of rule or generation.
type Watcher struct {
	seen map[key]observation
	last observation
	// Only ordinals that have none of these bits are remembered, so a full
	// table thins out evenly and still catches any period.
	skipMask int64
}

// Observe looks at the engine's present generation, and returns a Candidate if the
// universe seems to have died or repeated itself. The generations may be any
// distance apart. If the context ends first, the call can be made again.
func (w *Watcher) Observe(ctx context.Context, engine life.Engine) (*Candidate, error) {
	generation := engine.Generation()
	if w.seen == nil {
		w.seen = map[key]observation{}
		w.last = observation{generation: generation, ordinal: -1}
	} else if generation == w.last.generation && w.last.ordinal >= 0 {
		return nil, nil
	}
	census, err := frozen.Outline(ctx, engine)
	if err != nil {
		return nil, err
	}
	now := observation{generation, census.Bounds.X, census.Bounds.Y, w.last.generation, w.last.ordinal + 1}
	if census.Population == 0 {
		w.last = now
		return &Candidate{before: now.before, generation: generation, gap: phases(engine.Rule())}, nil
	}
	keys, err := w.describe(ctx, engine, census)
	if err != nil {
		return nil, err
	}
	candidate := w.findRepeat(keys, now)
	w.remember(keys, now)
	return candidate, nil
}

// describe returns the state's keys, the outline first.
func (w *Watcher) describe(ctx context.Context, engine life.Engine, census life.Census) ([]key, error) {
	box := census.Bounds
	with := func(detail detail, hash uint64) key {
		phase := engine.Generation() & (phases(engine.Rule()) - 1)
		return key{detail, phase, turnsOver(engine.Rule(), box.X+box.Y), census.Population, box.Width, box.Height, hash}
	}
	keys := []key{with(outline, 0), with(placed, frozen.Fingerprint(engine, census))}
	if !frozen.Readable(engine) {
		return keys, nil
	}
	earlier, known := w.seen[keys[0]]
	moved := known && (earlier.x != box.X || earlier.y != box.Y)
	if x, y := axesOf(engine); (x.open || y.open) && (moved || max(box.Width, box.Height) <= smallSide) {
		hash, err := unplacedHash(ctx, engine, box)
		return append(keys, with(unplaced, hash)), err
	}
	return keys, nil
}

func (w *Watcher) findRepeat(keys []key, now observation) *Candidate {
	for _, k := range keys[1:] {
		if then, ok := w.seen[k]; ok {
			gap := now.generation - then.generation
			return &Candidate{then.before, then.generation, gap, now.x - then.x, now.y - then.y}
		}
	}
	return nil
}

func (w *Watcher) remember(keys []key, now observation) {
	w.last = now
	if now.ordinal&w.skipMask != 0 {
		return
	}
	for _, k := range keys {
		w.seen[k] = now
	}
	if len(w.seen) > maxObservations {
		w.skipMask = w.skipMask<<1 | 1
		maps.DeleteFunc(w.seen, func(_ key, s observation) bool { return s.ordinal&w.skipMask != 0 })
	}
}

// unplacedHash depends on the cells' states and their places within their bounding box alone.
func unplacedHash(ctx context.Context, cells life.Reader, box life.Rect) (uint64, error) {
	areas, err := cells.Occupied(ctx)
	if err != nil {
		return 0, err
	}
	var sum uint64
	for _, area := range areas {
		area = area.Intersect(box)
		bitmap, err := cells.Read(ctx, area)
		if err != nil {
			return 0, err
		}
		for y := area.Y; y < area.Bottom(); y++ {
			for run := range bitmap.StateRuns(y) {
				// Where two areas cut a run, the two terms at the cut cancel.
				sum += maphash.Comparable(hashSeed, [3]int64{run.X + run.Length - box.X, y - box.Y, int64(run.State)}) -
					maphash.Comparable(hashSeed, [3]int64{run.X - box.X, y - box.Y, int64(run.State)})
			}
		}
	}
	return sum, nil
}

// phases is 2 for a rule whose background blinks, where equal cells are the
// same state only an even number of generations apart, and otherwise 1.
func phases(rule life.Rule) int64 {
	if circuit.Blinks(rule) {
		return 2
	}
	return 1
}
