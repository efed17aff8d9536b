package lifetest

import (
	"context"
	"sync"

	"gpulife/cpuref"
	"gpulife/life"
)

// shortestRemembered is the shortest step that is slower than storing its result.
const shortestRemembered = 8

// stepKey is all that decides the result of a step.
type stepKey struct {
	rule        life.Rule
	universe    life.Universe
	start       life.Census
	odd         bool
	generations int64
}

// results holds the cells after each step that a reference has made in this process.
var results = struct {
	sync.Mutex
	byStep map[stepKey][]*life.Bitmap
}{byStep: map[stepKey][]*life.Bitmap{}}

// reference is cpuref, except that it never computes the same long step twice.
type reference struct{ life.Engine }

// NewReference makes the reference engine for tests that hold several engines to one run.
func NewReference(config life.Config) (life.Engine, error) {
	engine, err := cpuref.New(config)
	if err != nil {
		return nil, err
	}
	return reference{engine}, nil
}

func (r reference) Step(ctx context.Context, generations int64) error {
	if generations < shortestRemembered {
		return r.Engine.Step(ctx, generations)
	}
	start, err := r.Census(ctx, r.Universe().Bounds())
	if err != nil {
		return err
	}
	key := stepKey{r.Rule(), r.Universe(), start, r.Generation()%2 != 0, generations}
	results.Lock()
	parts, known := results.byStep[key]
	results.Unlock()
	if known {
		r.SetGeneration(r.Generation() + generations)
		return r.replaceCells(ctx, parts)
	}
	if err := r.Engine.Step(ctx, generations); err != nil {
		return err
	}
	return r.remember(ctx, key)
}

func (r reference) replaceCells(ctx context.Context, parts []*life.Bitmap) error {
	if err := r.Fill(ctx, r.Universe().Bounds(), life.Soup{}); err != nil {
		return err
	}
	for _, part := range parts {
		if err := r.Write(ctx, part); err != nil {
			return err
		}
	}
	return nil
}

func (r reference) remember(ctx context.Context, key stepKey) error {
	areas, err := r.Occupied(ctx)
	if err != nil {
		return err
	}
	parts := make([]*life.Bitmap, len(areas))
	for i, area := range areas {
		if parts[i], err = r.Read(ctx, area); err != nil {
			return err
		}
	}
	results.Lock()
	defer results.Unlock()
	results.byStep[key] = parts
	return nil
}
