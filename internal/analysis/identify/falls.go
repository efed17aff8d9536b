package identify

import (
	"context"
	"math"

	"gpulife/life"
)

const (
	// Several oscillators may share a period that is too long for any record. So a fall counts only if it
	// is more than small ones lose together, and one fall must be far more than large ones do.
	leastFall, deepFall = 64, 1024
	// A round takes this many single steps, and then as many leaps of this length.
	// So a few samples are every number of generations apart. A round that is a multiple
	// of a replicator's period, as with 32, sees too few of its phases.
	roundSteps = 16
	// The search gives up after mostRounds, or after shallowRounds with no deep fall.
	shallowRounds, mostRounds = 8, 64
)

// KeepsFalling reports whether a pattern is still irregular after a limit, so that [Identify] would call it
// unknown. False shows nothing. The engine should be HashLife, at generation 0, and may be left at any.
// The longest look is the most generations that Identify would record on another engine.
//
// What has settled, or grows regularly, has no fewer cells after any whole number of periods. So a fall rules
// out each period that divides its length, and a line of replicators soon rules out all that a record can show.
func KeepsFalling(ctx context.Context, engine life.Engine, limit, longestLook int64) (bool, error) {
	s := &identification{engine: engine}
	for generation := int64(roundSteps); engine.Generation() < limit; generation *= 2 {
		// What grows faster is chaos, on which HashLife is slow.
		population, err := s.populationAt(ctx, generation)
		if population > 4096+generation/2 || err != nil {
			return false, err
		}
	}
	record := falls{least: math.MaxInt64}
	for round := 0; round < shallowRounds || round < mostRounds && record.deep; round++ {
		for _, step := range []int64{1, roundSteps} {
			for range roundSteps {
				population, err := s.populationAt(ctx, engine.Generation()+step)
				if err != nil {
					return false, err
				}
				record.add(sample{engine.Generation(), population})
			}
		}
		// There may have been fewer cells before the limit.
		longestRecord := max(longestLook, samplesOnHashLife(record.least/2))
		if record.deep && record.ruleOutPeriodsTo(int(longestRecord/3)) {
			return true, nil
		}
	}
	return false, nil
}

type sample struct{ generation, population int64 }

// falls finds where a population is lower than it was.
type falls struct {
	samples []sample
	// lengths is true at each number of generations over which it has fallen.
	lengths [mostRounds * roundSteps * (roundSteps + 1)]bool
	deep    bool
	least   int64
}

func (f *falls) add(now sample) {
	for _, earlier := range f.samples {
		if fall := earlier.population - now.population; fall >= leastFall {
			f.lengths[now.generation-earlier.generation] = true
			f.deep = f.deep || fall >= deepFall
		}
	}
	f.samples = append(f.samples, now)
	f.least = min(f.least, now.population)
}

func (f *falls) ruleOutPeriodsTo(longest int) bool {
	for period := longest; period > 0; period-- {
		length := period
		for length < len(f.lengths) && !f.lengths[length] {
			length += period
		}
		if length >= len(f.lengths) {
			return false
		}
	}
	return true
}
