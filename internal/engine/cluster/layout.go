package cluster

import (
	"errors"
	"fmt"
	"iter"
	"math/bits"

	"gpulife/life"
)

const (
	// usualHalo is a whole number of every engine's passes, and the two halos
	// together add one row of tiles to a strip.
	usualHalo = 128
	// widestGrid bounds the cost of a halo, which is sent even if it is empty.
	// A square of this side needs a petabyte.
	widestGrid = 1 << 26
)

// CheckConfig reports why a universe cannot be divided among the ranks.
func CheckConfig(config life.Config, ranks int) error {
	u, err := config.Universe, config.Validate()
	switch {
	case err != nil:
		return err
	case !u.Finite():
		err = errors.New("it is unbounded; give it a --size")
	case u.Edges != life.Torus && u.Edges != life.Dead || u.ShiftX != 0 || u.ShiftY != 0:
		err = fmt.Errorf("%s has twisted or shifted edges; use a plain torus or dead edges, or one process", u.Suffix())
	case u.Height < int64(ranks):
		err = fmt.Errorf("each needs a row, and the height is %d; use fewer ranks", u.Height)
	case u.Height/int64(ranks) < config.Rule.Distance(1):
		err = fmt.Errorf("%s has range %d, so each needs that many rows, and the height is %d; use fewer ranks",
			config.Rule, config.Rule.Range(), u.Height)
	case u.Width > widestGrid:
		err = fmt.Errorf("it is more than %d cells wide; use a narrower grid, or one process", widestGrid)
	default:
		return nil
	}
	return fmt.Errorf("cannot divide the universe among %d ranks: %w", ranks, err)
}

// layout cuts a grid into strips whose heights differ by one row at most.
type layout struct {
	Edges life.Edges
	Grid  life.Rect
	Ranks int
	// Halo is in rows. No strip is thinner, so a halo has a single source.
	Halo int64
}

func newLayout(config life.Config, ranks int) layout {
	u, rule := config.Universe, config.Rule
	most := max(min(usualHalo, u.Height/int64(ranks))/rule.Distance(1), 1)
	// Round an odd height a halo's triangles point the wrong way, so it can be read but not stepped.
	if counting := rule.Counting(); counting != nil && counting.Triangular() && u.Height%2 == 1 {
		most = 1
	}
	// A power of two needs the fewest different passes.
	generations := int64(1) << (bits.Len64(uint64(most)) - 1)
	return layout{Edges: u.Edges, Grid: u.Bounds(), Ranks: ranks, Halo: rule.Distance(generations)}
}

// strip returns the cells that a rank owns.
func (l layout) strip(rank int) life.Rect {
	height, taller := l.Grid.Height/int64(l.Ranks), l.Grid.Height%int64(l.Ranks)
	top := func(rank int64) int64 { return l.Grid.Y + rank*height + min(rank, taller) }
	y := top(int64(rank))
	return life.Rect{X: l.Grid.X, Y: y, Width: l.Grid.Width, Height: top(int64(rank+1)) - y}
}

// part returns the rows of an area that a rank owns, at the area's full width.
func (l layout) part(rank int, area life.Rect) life.Rect {
	strip := l.strip(rank)
	strip.X, strip.Width = area.X, area.Width
	return area.Intersect(strip)
}

// followersIn yields each rank but the leader that has a part of an area.
func (l layout) followersIn(area life.Rect) iter.Seq2[int, life.Rect] {
	return func(yield func(int, life.Rect) bool) {
		for rank := leader + 1; rank < l.Ranks; rank++ {
			if part := l.part(rank, area); !part.Empty() && !yield(rank, part) {
				return
			}
		}
	}
}

// neighbours are nobody beyond a dead edge.
func (l layout) neighbours(rank int) (above, below int) {
	above, below = (rank+l.Ranks-1)%l.Ranks, (rank+1)%l.Ranks
	if l.Edges == life.Dead && rank == 0 {
		above = nobody
	}
	if l.Edges == life.Dead && rank == l.Ranks-1 {
		below = nobody
	}
	return above, below
}

// universe returns the given rows, with the grid's columns and edges.
func (l layout) universe(rows life.Rect) life.Universe {
	return life.Universe{Edges: l.Edges, Width: l.Grid.Width, Height: l.Grid.Height}.Band(rows.Y, rows.Height)
}

// band returns a rank's strip with its halos. What the band's own top and
// bottom edges get wrong spreads inward by the rule's range in each generation, through the halo.
func (l layout) band(rank int) life.Universe {
	rows := l.strip(rank)
	above, below := l.neighbours(rank)
	if above != nobody {
		rows.Y, rows.Height = rows.Y-l.Halo, rows.Height+l.Halo
	}
	if below != nobody {
		rows.Height += l.Halo
	}
	return l.universe(rows)
}
