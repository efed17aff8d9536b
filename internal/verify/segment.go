package verify

import (
	"context"
	"math/rand/v2"

	"gpulife/cpuref"
	"gpulife/life"
)

const (
	fewestPatches, mostPatches = 4, 256
	// patchCells is what the reference steps for one patch.
	patchCells = (patchSide + 2*segmentLength) * (patchSide + 2*segmentLength)
	// cellsAround is about how many the reference steps for each live one of a
	// sparse pattern.
	cellsAround = 256
)

// segment is a few generations and the references that will vouch for them.
type segment struct {
	start, length int64
	probes        []probe
	// patches is empty when one probe holds the whole universe.
	patches []patch
	// checked and cells are how many are compared, and how many there are.
	checked, cells float64
}

func (s *segment) end() int64 { return s.start + s.length }

// plan copies the present generation from source to new references.
func (e *Engine) plan(ctx context.Context, source Source, length int64) (*segment, error) {
	occupied, err := e.Occupied(ctx)
	if err != nil {
		return nil, err
	}
	s := &segment{start: e.Generation(), length: length}
	cells, cost, err := e.measure(ctx, occupied)
	if err != nil {
		return nil, err
	}
	s.cells = cells
	affordable := e.run.Effort / float64(max(e.run.Generations, segmentLength))
	if count := min(max(affordable/patchCells, fewestPatches), mostPatches); cost > max(affordable, count*patchCells) {
		// The same generation always gets the same patches, so a mismatch repeats.
		random := rand.New(rand.NewPCG(uint64(s.start), 0))
		if s.patches, err = choosePatches(ctx, e.Engine, occupied, random, int(count)); err != nil {
			return nil, err
		}
	}
	if len(s.patches) == 0 {
		whole, err := e.copyWhole(ctx, source, occupied)
		s.probes, s.checked = []probe{whole}, cells
		return s, err
	}
	for _, patch := range s.patches {
		p, err := e.copyPatch(ctx, source, patch)
		if err != nil {
			return nil, err
		}
		for _, w := range p.windows {
			s.checked += cellsIn(w.trusted)
		}
		s.probes = append(s.probes, p)
	}
	return s, nil
}

// measure returns the cells in play, and how many of them the reference would step.
func (e *Engine) measure(ctx context.Context, occupied []life.Rect) (cells, cost float64, err error) {
	bounds := e.Universe().Bounds()
	if e.Universe().Finite() {
		return cellsIn(bounds), cellsIn(bounds), nil
	}
	for _, area := range occupied {
		cells += cellsIn(area)
	}
	census, err := e.Census(ctx, bounds)
	return cells, min(cells, float64(census.Population)*cellsAround), err
}

func cellsIn(area life.Rect) float64 { return float64(area.Width) * float64(area.Height) }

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
	for _, area := range occupied {
		if err := copyArea(ctx, source, reference, window{copied: area}); err != nil {
			return probe{}, err
		}
	}
	return probe{reference: reference}, nil
}

func (e *Engine) copyPatch(ctx context.Context, source Source, p patch) (probe, error) {
	universe, windows := p.shrink(e.Universe())
	reference, err := e.newReference(universe)
	if err != nil {
		return probe{}, err
	}
	for _, w := range windows {
		if err := copyArea(ctx, source, reference, w); err != nil {
			return probe{}, err
		}
	}
	return probe{reference, windows}, nil
}

func copyArea(ctx context.Context, source Source, reference life.Engine, w window) error {
	cells, err := source(ctx, w.copied)
	if err != nil {
		return err
	}
	return reference.Write(ctx, cells.Translate(w.dx, w.dy))
}
