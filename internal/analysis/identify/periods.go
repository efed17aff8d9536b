package identify

import (
	"context"
	"slices"

	"gpulife/internal/analysis/objects"
	"gpulife/life"
)

// recurrence returns a test of whether a source's cells are in a later generation, and moved by so much.
func (g *growth) recurrence(s *source) func(later *cellSet, move point) bool {
	const margin = 4
	area := s.area.Grow(margin)
	cells := g.before.within(area)
	return func(later *cellSet, move point) bool {
		return !slices.ContainsFunc(cells, func(cell point) bool { return !later.has(cell.plus(move)) }) &&
			len(later.within(area.Translate(move.x, move.y))) == len(cells)
	}
}

// findMove finds a source's move in the period of the whole pattern.
func (g *growth) findMove(s *source) {
	repeatsIn := g.recurrence(s)
	index := slices.IndexFunc(g.moves, func(move point) bool { return repeatsIn(g.after, move) })
	if index >= 0 && !s.area.Empty() {
		s.move, s.moveKnown = g.moves[index], true
	}
}

// sharedPeriod is the time in which all the objects that recur are back in their phases.
func sharedPeriod(found []objects.Object) int64 {
	period := int64(1)
	for _, object := range found {
		if object.Settled() {
			period = lcm(period, int64(object.Period))
		}
	}
	return period
}

// findPeriod replaces the period of a source's population with the least period of its cells, and scales its move.
// If it has no one move, its parts are the active areas.
func (g *growth) findPeriod(ctx context.Context, s *source, active []life.Rect, ofObjects int64) error {
	parts := []source{*s}
	if !s.moveKnown && active != nil {
		parts = make([]source, len(active))
		for i, area := range active {
			parts[i].area = area
			g.findMove(&parts[i])
		}
	}
	ofPopulation := s.period
	s.period = g.period
	return g.stepCopy(ctx, newHashLife, g.before, func(engine life.Engine) error {
		for period := int64(1); period < g.period; period++ {
			// Only the phases of the objects round a source can give its population a longer period than its cells.
			if g.period%period != 0 || lcm(period, ofObjects)%ofPopulation != 0 {
				continue
			}
			later, err := cellsAt(ctx, engine, period)
			if err != nil {
				return err
			}
			repeats := g.period / period
			if !slices.ContainsFunc(parts, func(part source) bool { return !g.recursEarly(&part, later, repeats) }) {
				s.period, s.move = period, s.move.over(repeats)
				break
			}
		}
		return nil
	})
}

// recursEarly reports whether a source is back in a generation that is one of so many repeats in the whole period.
func (g *growth) recursEarly(s *source, later *cellSet, repeats int64) bool {
	move := s.move.over(repeats)
	return s.moveKnown && move.times(repeats) == s.move && g.recurrence(s)(later, move)
}
