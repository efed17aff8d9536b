package verify

import (
	"context"

	"gpulife/cpuref"
	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// spot is the reference for a patch under Larger than Life, where cpuref would take minutes over
// the margin. It works out only the cells that can still reach the patch, each from the definition.
type spot struct {
	// Engine only holds the cells, on the plane. A torus is laid out there again and again.
	life.Engine
	universe life.Universe
	// known is the area whose cells are right. It shrinks by the range in each generation.
	known life.Rect
}

// spotSide keeps a spot's last generation to about 2^26 terms.
func spotSide(rule life.Rule) int64 { return min(patchSide, 8192/(2*rule.Distance(1)+1)) }

func (e *Engine) copySpot(ctx context.Context, source Source, area life.Rect) (probe, error) {
	holder, err := cpuref.New(life.Config{Rule: e.Rule()})
	if err != nil {
		return probe{}, err
	}
	holder.SetGeneration(e.Generation())
	u := e.Universe()
	s := &spot{Engine: holder, universe: u, known: area.Grow(int64(spreadOf(e.Rule())))}
	for _, dy := range s.laps(s.known.Y, s.known.Bottom(), u.Bounds().Y, u.Height) {
		for _, dx := range s.laps(s.known.X, s.known.Right(), u.Bounds().X, u.Width) {
			piece := s.known.Translate(-dx, -dy).Intersect(u.Bounds())
			copying := sparse.Transfer{Read: source, Pieces: []life.Rect{piece}, DX: dx, DY: dy}
			if err := copying.To(ctx, holder); err != nil {
				return probe{}, err
			}
		}
	}
	return probe{reference: s, windows: []window{{copied: s.known, trusted: area.Intersect(u.Bounds())}}}, nil
}

// laps returns the moves of a side, which begins at start, that cover the places from first to before end.
func (s *spot) laps(first, end, start, side int64) []int64 {
	moves := []int64{first - s.wrap(first, start, side)}
	for move := moves[0] + side; s.universe.Edges == life.Torus && side > 0 && start+move < end; move += side {
		moves = append(moves, move)
	}
	return moves
}

// wrap returns the place on a side that another stands for.
func (s *spot) wrap(place, start, side int64) int64 {
	if s.universe.Edges != life.Torus || side == 0 {
		return place
	}
	return start + ((place-start)%side+side)%side
}

// Step can make as many generations as a segment with patches has.
func (s *spot) Step(ctx context.Context, generations int64) error {
	for range generations {
		cells, err := s.Read(ctx, s.known)
		if err != nil {
			return err
		}
		s.known = s.known.Grow(-s.Rule().Distance(1))
		if err := s.Write(ctx, s.next(cells)); err != nil {
			return err
		}
		s.SetGeneration(s.Generation() + 1)
	}
	return nil
}

// next returns the known cells a generation after the given ones, which have a margin of the range.
func (s *spot) next(cells *life.Bitmap) *life.Bitmap {
	rule, bounds := s.Rule().Counting(), s.universe.Bounds()
	side := 2*int64(rule.Range) + 1
	places := [2][]int{placeWeights(rule, false), placeWeights(rule, true)}
	states, nextState := stateWeights(rule, cells), storedRule(rule, s.Generation())
	next, _ := life.NewBitmap(s.known) // it is smaller than the given one
	for row := range s.known.Height {
		for column := range s.known.Width {
			x, y := s.known.X+column, s.known.Y+row
			trueX, trueY := s.wrap(x, bounds.X, s.universe.Width), s.wrap(y, bounds.Y, s.universe.Height)
			if !bounds.Contains(trueX, trueY) {
				continue
			}
			count := 0
			for dy := range side {
				seen := states[(row+dy)*cells.Area().Width+column:][:side]
				for dx, weight := range places[s.universe.Parity(trueX, trueY)][dy*side:][:side] {
					count += weight * seen[dx]
				}
			}
			next.SetState(x, y, nextState(cells.State(x, y), count))
		}
	}
	return next
}

// placeWeights lists those of a cell's neighbourhood, row by row.
func placeWeights(rule *life.Counting, odd bool) (weights []int) {
	for dy := -rule.Range; dy <= rule.Range; dy++ {
		for dx := -rule.Range; dx <= rule.Range; dx++ {
			weights = append(weights, rule.Weight(dx, dy, odd))
		}
	}
	return weights
}

// stateWeights lists those of some cells, row by row.
func stateWeights(rule *life.Counting, cells *life.Bitmap) (weights []int) {
	area := cells.Area()
	for y := area.Y; y < area.Bottom(); y++ {
		for x := area.X; x < area.Right(); x++ {
			weights = append(weights, rule.StateWeights[cells.State(x, y)])
		}
	}
	return weights
}

// storedRule is the rule for cells as engines store them, which under B0 is XOR the background.
func storedRule(rule *life.Counting, generation int64) func(state uint8, count int) uint8 {
	full := rule.Full()
	background := rule.Next(0, 0)
	if generation&1 == 0 {
		background &= rule.Next(1, full)
	}
	if background == 0 {
		return func(state uint8, count int) uint8 { return rule.Next(state, count) ^ rule.Next(0, 0) }
	}
	return func(state uint8, count int) uint8 { return rule.Next(1-state, full-count) ^ rule.Next(1, full) }
}
