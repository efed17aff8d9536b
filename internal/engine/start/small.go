package start

import (
	"context"

	"gpulife/internal/cells/sparse"
)

// IsSmall reports whether the cells are too few, and too close together, to keep a GPU busy.
func (s *Start) IsSmall(ctx context.Context) bool {
	const mostTiles, longestSide = 128, 1 << 16
	area := s.SoupArea
	if s.Pattern != nil {
		area = s.Pattern.Bounds()
	}
	if max(area.Width, area.Height) > longestSide {
		return false
	}
	if s.Pattern == nil {
		return area.Width*area.Height <= mostTiles*sparse.TileSide*sparse.TileSide
	}
	// An error shows again when the pattern is placed.
	tiles, err := s.Pattern.Occupied(ctx)
	return err == nil && len(tiles) <= mostTiles
}
