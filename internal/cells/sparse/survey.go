package sparse

import "gpulife/life"

// MostSurveyedTiles is more than any memory holds. Counts stop there, so that they cannot overflow.
const MostSurveyedTiles = 1 << 48

// Survey is what is known of some cells before they are read.
type Survey struct {
	// Bounds is the smallest rectangle around the live cells, or the zero Rect.
	Bounds life.Rect
	// Tiles counts the squares of some lattice that have a live cell.
	Tiles int64
	// PlaneTiles is the least that an engine needs for the cells where they are, on the plane.
	PlaneTiles int64
}

// Budgeted is an engine that can tell in advance that cells will not fit.
type Budgeted interface {
	// CheckRoom returns a [*life.MemoryError] if so many tiles are too many.
	CheckRoom(tiles int64) error
}

// CheckRoom asks an engine that is Budgeted.
func CheckRoom(engine life.Engine, tiles int64) error {
	if budgeted, ok := engine.(Budgeted); ok {
		return budgeted.CheckRoom(tiles)
	}
	return nil
}
