package identify

import (
	"context"
	"slices"

	"gpulife/internal/cells/frozen"
	"gpulife/internal/engine/hashlife"
	"gpulife/internal/engine/stepping"
	"gpulife/internal/engine/tiles"
	"gpulife/life"
)

// mostSamples are the populations kept of a stretch. They show periods up to a third as long.
const mostSamples = 1 << 14

// stepStretch steps to a generation, and returns the populations of the last few, the present included.
func (s *identification) stepStretch(ctx context.Context, end int64) ([]int64, error) {
	if err := s.stepTo(ctx, s.first+min(s.FirstLook, end-s.first), s.engine.Step); err != nil {
		return nil, err
	}
	samples := int64(mostSamples)
	if hashlife.Steps(s.engine) {
		census, err := frozen.Outline(ctx, s.engine)
		if err != nil {
			return nil, err
		}
		samples = samplesOnHashLife(census.Population)
	}
	samples = min(samples, end-s.engine.Generation())
	first, err := s.populationAt(ctx, end-samples)
	if err != nil {
		return nil, err
	}
	record := &recorder{s.engine, []int64{first}}
	stride := s.cycle.strideWithin(end - s.engine.Generation())
	for now := s.engine.Generation(); now < end; now = s.engine.Generation() {
		if err := s.cycle.observe(ctx, s.engine); err != nil {
			return nil, err
		}
		if err := s.stepTo(ctx, now+min(stride, end-now), record.step); err != nil {
			return nil, err
		}
	}
	return record.populations, nil
}

// samplesOnHashLife are fewer for many cells, as it is slow at single steps.
func samplesOnHashLife(population int64) int64 {
	const work = 1 << 24
	return min(mostSamples, max(shortestStretch, work/max(population, 1)))
}

func (s *identification) populationAt(ctx context.Context, generation int64) (int64, error) {
	if err := s.goTo(ctx, generation); err != nil {
		return 0, err
	}
	census, err := frozen.Outline(ctx, s.engine)
	return census.Population, err
}

// recorder steps an engine, and notes the population after each generation.
type recorder struct {
	engine      life.Engine
	populations []int64
}

func (r *recorder) step(ctx context.Context, generations int64) error {
	note := func(_, population int64) { r.populations = append(r.populations, population) }
	sampling := tiles.Sampling{Origin: r.engine.Generation(), Every: 1, Record: note}
	return stepping.Sample(ctx, r.engine, generations, sampling)
}

// trend says that the population gains the same in every period, if the periods start in
// the phase of the last generation recorded. The zero value says nothing.
type trend struct{ period, gain int64 }

// lengthToCheck is how many generations show whether a rise goes on.
func (t trend) lengthToCheck() int64 {
	if t.gain <= 0 {
		return 0
	}
	return 2 * t.period
}

// trendOf finds a trend at the end of a record. It must fill three periods and a quarter of the record.
func trendOf(populations []int64) trend {
	if found := evenTrendOf(populations); found.period > 0 {
		return found
	}
	return phasedRiseOf(populations)
}

// trendSpan is how many generations must show a trend.
func trendSpan(period, recorded int) int {
	const fewest = 24
	return max(3*period, recorded/4, fewest)
}

// phasedRiseOf finds the shortest rise whose gain depends on the phase, as the population of what is made may.
func phasedRiseOf(populations []int64) trend {
	last := len(populations) - 1
	for period := 1; trendSpan(period, last) <= last; period++ {
		gain := func(end int) int64 { return populations[end] - populations[end-period] }
		end, earliest := last, last-trendSpan(period, last)+2*period
		for end >= earliest && gain(end) > 0 && gain(end) == gain(end-period) {
			end--
		}
		if end < earliest {
			return trend{int64(period), gain(last)}
		}
	}
	return trend{}
}

// evenTrendOf finds the trend that reaches furthest back, of those with one gain in all phases.
func evenTrendOf(populations []int64) (found trend) {
	last := len(populations) - 1
	change := func(back int) int64 { return populations[last-back] - populations[last-back-1] }
	// As in Knuth-Morris-Pratt, border[n] is the longest proper prefix of the first n changes that also ends them.
	border := make([]int, last+1)
	for n := 2; n <= last; n++ {
		length := border[n-1]
		for length > 0 && change(length) != change(n-1) {
			length = border[length]
		}
		if change(length) == change(n-1) {
			length++
		}
		border[n] = length
		if period := n - length; n >= trendSpan(period, last) {
			found = trend{int64(period), populations[last] - populations[last-period]}
		}
	}
	return found
}

// isLevel reports whether the two halves of a record span much the same range, as the sum of any oscillators does.
func isLevel(populations []int64) bool {
	first, second := populations[:(len(populations)+1)/2], populations[len(populations)/2:]
	tolerance := (slices.Max(populations) - slices.Min(populations)) / 4
	differs := func(a, b int64) bool { return max(a-b, b-a) > tolerance }
	return !differs(slices.Min(first), slices.Min(second)) && !differs(slices.Max(first), slices.Max(second))
}
