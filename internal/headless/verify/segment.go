package verify

import (
	"context"
	"math/rand/v2"

	"gpulife/cpuref"
	"gpulife/internal/cells/frozen"
	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// cellsAround is about how many cells the reference steps for each live one of
// a sparse pattern, at range 1.
const cellsAround = 256

// segment is where some generations start, and the references that will vouch
// for them.
type segment struct {
	start, length int64
	// leap marks one that HashLife makes unchecked.
	leap bool
	// probes is empty when the reference skips the segment.
	probes []probe
	// patches is empty when one probe holds the whole universe.
	patches []patch
	// checked and cells are how many the reference compares, and how many there are.
	checked, cells float64
}

// plan copies the present generation from source to new references.
func (e *Engine) plan(ctx context.Context, source Source) (*segment, error) {
	if tree, leaping := e.leapingTree(); leaping {
		return e.planLeap(ctx, source, tree)
	}
	occupied, err := e.Occupied(ctx)
	if err != nil {
		return nil, err
	}
	cells, cost, err := e.measure(ctx, occupied)
	if err != nil {
		return nil, err
	}
	s := &segment{start: e.Generation(), length: e.segmentLeft(e.Generation()), cells: cells}
	count := e.patchCount(s.start)
	if !e.affordsWhole(cost, count) {
		if count == 0 {
			return s, nil
		}
		// The same generation always gets the same patches, so a mismatch repeats.
		random := rand.New(rand.NewPCG(uint64(s.start), 0))
		if s.patches, err = choosePatches(ctx, e.Engine, occupied, random, count); err != nil {
			return nil, err
		}
	}
	if len(s.patches) == 0 {
		whole, err := e.copyWhole(ctx, source, occupied)
		s.probes, s.checked = []probe{whole}, cells
		return s, err
	}
	return s, e.copyPatches(ctx, source, s)
}

func (e *Engine) copyPatches(ctx context.Context, source Source, s *segment) error {
	for _, patch := range s.patches {
		p, err := e.copyPatch(ctx, source, patch)
		if err != nil {
			return err
		}
		for _, w := range p.windows {
			s.checked += cellsIn(w.trusted)
		}
		s.probes = append(s.probes, p)
	}
	return nil
}

// advanceProbes brings a segment's references to the present generation. It
// gives up on a pattern that explodes within a long segment.
func (e *Engine) advanceProbes(ctx context.Context, s *segment) error {
	short := sampleLength(e.Rule())
	for _, p := range s.probes {
		for p.reference.Generation() < e.Generation() {
			occupied, err := p.reference.Occupied(ctx)
			if err != nil {
				return err
			}
			grown := !p.reference.Universe().Finite() && p.reference.Generation()-s.start >= short
			if grown && !e.affordsWhole(cellsInAll(occupied)/overrun, fewestPatches) {
				s.probes, s.checked = nil, 0
				return nil
			}
			if err := p.reference.Step(ctx, min(short, e.Generation()-p.reference.Generation())); err != nil {
				return err
			}
		}
	}
	return nil
}

// measure returns the cells in play, and how many of them the reference would step.
func (e *Engine) measure(ctx context.Context, occupied []life.Rect) (cells, cost float64, err error) {
	bounds := e.Universe().Bounds()
	if e.Universe().Finite() {
		return cellsIn(bounds), cellsIn(bounds), nil
	}
	cells = cellsInAll(occupied)
	census, err := frozen.Outline(ctx, e.Engine)
	around := float64(cellsAround * e.Rule().Range() * e.Rule().Range())
	return cells, min(cells, float64(census.Population)*around), err
}

func cellsIn(area life.Rect) float64 { return float64(area.Width) * float64(area.Height) }

func cellsInAll(areas []life.Rect) (cells float64) {
	for _, area := range areas {
		cells += cellsIn(area)
	}
	return cells
}

func (e *Engine) newReference(universe life.Universe) (life.Engine, error) {
	reference, err := cpuref.New(life.Config{Rule: e.Rule(), Universe: universe})
	if err != nil {
		return nil, err
	}
	reference.SetGeneration(e.Generation())
	return reference, nil
}

func (e *Engine) copyWhole(ctx context.Context, source Source, occupied []life.Rect) (probe, error) {
	reference, err := e.newReference(e.Universe())
	if err != nil {
		return probe{}, err
	}
	if e.Universe().Finite() {
		occupied = []life.Rect{e.Universe().Bounds()}
	}
	for _, piece := range sparse.Cover(occupied) {
		cells, err := source(ctx, piece)
		if err != nil {
			return probe{}, err
		}
		if err := writeParts(ctx, reference, cells, occupied); err != nil {
			return probe{}, err
		}
	}
	return probe{reference: reference}, nil
}

// writeParts spares the reference the empty space between the areas.
func writeParts(ctx context.Context, reference life.Engine, cells *life.Bitmap, areas []life.Rect) error {
	for _, area := range areas {
		if err := reference.Write(ctx, cells.Crop(area)); err != nil {
			return err
		}
	}
	return nil
}

func (e *Engine) copyPatch(ctx context.Context, source Source, p patch) (probe, error) {
	if !p.spot.Empty() {
		return e.copySpot(ctx, source, p.spot)
	}
	universe, windows := p.shrink(e.Universe())
	reference, err := e.newReference(universe)
	if err != nil {
		return probe{}, err
	}
	for _, w := range windows {
		copying := sparse.Transfer{Read: source, Pieces: []life.Rect{w.copied}, DX: w.dx, DY: w.dy}
		if err := copying.To(ctx, reference); err != nil {
			return probe{}, err
		}
	}
	return probe{reference: reference, windows: windows}, nil
}
