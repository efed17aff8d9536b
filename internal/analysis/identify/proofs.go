package identify

import (
	"context"
	"fmt"
	"math"

	"github.com/dustin/go-humanize"

	"gpulife/internal/analysis/period"
)

const (
	// mostCells take a few gigabytes to separate.
	mostCells = 1 << 27
	// mostRetriedCells are few enough to separate many times over.
	mostRetriedCells = 1 << 14
	// shipGap is the widest empty space expected inside a spaceship, and loopGap inside any object.
	shipGap, loopGap = 32, 1024
)

// tryProofs returns nil, and leaves the engine where it is, if nothing can be proved yet.
func (s *identification) tryProofs(ctx context.Context, populations []int64) (*Result, error) {
	population := populations[len(populations)-1]
	trend := trendOf(populations)
	steady := trend.period > 0 && trend.gain == 0
	if steady && population > mostCells {
		return nil, fmt.Errorf("%s live cells are too many to separate into objects; the most is %s",
			humanize.Comma(population), humanize.Comma(mostCells))
	}
	s.rise = trend
	if trend.gain > 0 {
		if result, err := s.tryGrowth(ctx, trend.period, population); result != nil || err != nil {
			return result, err
		}
	}
	var forced int64
	if trend.gain == 0 && isLevel(populations) {
		forced = s.takeForcedTry(population)
	}
	longest := forced
	s.cycle.stride = 0
	if steady {
		s.cycle.stride = trend.period
		longest = max(forced, longestPeriod(trend.period))
	}
	if longest > 0 {
		if result, err := s.tryAsh(ctx, longest, 0); result != nil || err != nil {
			return result, err
		}
	}
	if result, err := s.tryCycle(ctx); result != nil || err != nil {
		return result, err
	}
	if forced == 0 || population > mostRetriedCells {
		return nil, nil
	}
	if steady {
		if result, err := s.tryAshInOtherPhases(ctx, longest); result != nil || err != nil {
			return result, err
		}
	}
	return s.tryAsh(ctx, longest, shipGap)
}

// tryAsh returns nil unless the cells are objects that never meet.
func (s *identification) tryAsh(ctx context.Context, longest, gap int64) (*Result, error) {
	a, _, err := provedAsh(ctx, s.engine, longest, gap)
	if a == nil || err != nil {
		return nil, err
	}
	return s.describeAsh(ctx, a)
}

// tryAshInOtherPhases is for a spaceship whose spark falls so far behind that, in some phases,
// the two are separate clusters. It leaves the engine where it is if it returns nil.
func (s *identification) tryAshInOtherPhases(ctx context.Context, longest int64) (*Result, error) {
	const tries = 12
	present, err := period.Capture(ctx, s.engine, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	// Steps that lengthen reach different phases of any period.
	for step := int64(1); step <= tries; step++ {
		if err := s.engine.Step(ctx, step); err != nil {
			return nil, err
		}
		_, settled, err := separate(ctx, s.engine, s.engine.Rule(), s.engine.Universe(), longest)
		if err != nil {
			return nil, err
		}
		if !settled {
			continue
		}
		if result, err := s.tryAsh(ctx, longest, 0); result != nil || err != nil {
			return result, err
		}
		break
	}
	return nil, present.Restore(ctx, s.engine)
}

// longestPeriod allows for objects that turn, and for those whose population never changes.
func longestPeriod(ofPopulation int64) int64 { return max(64, 4*ofPopulation) }

// takeForcedTry returns the longest period to look for although the population does not
// repeat, as when oscillators have many different periods. It is 0 if no try is due.
func (s *identification) takeForcedTry(population int64) int64 {
	const work, shortest, longest = 1 << 22, 32, 4096
	affordable := min(work/max(population, 1), longest)
	elapsed := s.elapsed()
	isLastTry := s.engine.Generation() == s.last || elapsed == s.LastLook
	switch {
	case isLastTry && population <= work:
		return max(affordable/4, shortest)
	case elapsed < s.nextForcedTry || affordable < shortest:
		return 0
	default:
		s.nextForcedTry = saturatedProduct(elapsed, 4)
		return min(affordable, elapsed/32)
	}
}
