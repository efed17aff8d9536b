package identifier

import (
	"context"

	"gpulife/internal/analysis/identify"
	"gpulife/life"
)

// GenerationToVisit returns the generation in which a group's places are right: the one
// shown, if the objects are known to have stood there since they settled.
func (r *Report) GenerationToVisit(group *Group, shown int64) int64 {
	if r.settles && !r.Alone && !group.Moves {
		return max(shown, r.PlacedAt)
	}
	return r.PlacedAt
}

// Holds reports whether cells of generation PlacedAt have the object that belongs at a
// place. Only a selection that was identified alone can have gone another way.
func (r *Report) Holds(ctx context.Context, cells life.Reader, place life.Rect) (bool, error) {
	if !r.Alone {
		return true, nil
	}
	want, err := r.outcome.Read(ctx, place)
	if err != nil {
		return false, err
	}
	got, err := identify.LiveCells(r.Rule, cells)(ctx, place)
	if err != nil {
		return false, err
	}
	return got.Equal(want), nil
}
