package sparse

import (
	"cmp"
	"slices"
	"sort"

	"gpulife/life"
)

// runBytes allows for the copies that growing the list leaves behind.
const runBytes = 2 * 24

// run is the live cells of row y from left up to right.
type run struct{ y, left, right int64 }

// runs is a list of live cells whose size does not depend on the area that they cover.
type runs []run

// merged sorts runs by row and column, and joins those that touch.
func (all runs) merged() runs {
	slices.SortFunc(all, func(a, b run) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.left, b.left)) })
	joined := all[:0]
	for _, next := range all {
		if last := len(joined) - 1; last >= 0 && joined[last].y == next.y && joined[last].right >= next.left {
			joined[last].right = max(joined[last].right, next.right)
		} else {
			joined = append(joined, next)
		}
	}
	return joined
}

// from skips the merged runs that end before a cell.
func (all runs) from(x, y int64) runs {
	return all[sort.Search(len(all), func(i int) bool { return all[i].y > y || all[i].y == y && all[i].right > x }):]
}

// addTo brings to life the cells of merged runs that lie in a bitmap.
func (all runs) addTo(cells *life.Bitmap) {
	area := cells.Area()
	for rest := all.from(area.X, area.Y); len(rest) > 0 && rest[0].y < area.Bottom(); {
		switch next := rest[0]; {
		case next.right <= area.X:
			rest = rest.from(area.X, next.y)
		case next.left >= area.Right():
			rest = rest.from(area.X, next.y+1)
		default:
			cells.SetArea(next.rect(), 1)
			rest = rest[1:]
		}
	}
}

func (r run) rect() life.Rect {
	return life.Rect{X: r.left, Y: r.y, Width: r.right - r.left, Height: 1}
}

// inTiles returns the run of tiles, counted in tiles, that holds this one.
func (r run) inTiles() run {
	return run{r.y >> TileSideLog, r.left >> TileSideLog, (r.right-1)>>TileSideLog + 1}
}

// pieces takes merged runs of tiles.
func (all runs) pieces() (pieces []life.Rect) {
	for _, tiles := range all {
		right := tiles.right * TileSide
		for x := tiles.left * TileSide; x < right; x += MaxPieceWidth {
			width := min(right-x, MaxPieceWidth)
			pieces = append(pieces, life.Rect{X: x, Y: tiles.y * TileSide, Width: width, Height: TileSide})
		}
	}
	return pieces
}
