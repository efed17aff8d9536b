package search

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"gpulife/internal/analysis/identify"
	"gpulife/internal/engine/soups"
	"gpulife/internal/platform/gpuloss"
)

const (
	// firstReruns of a device's soups are all run again on the CPU, so that even a short search finds a wrong kernel.
	firstReruns = 300
	// After them, one in rerunEvery is. It is a prime, so that the soups come from every place in a batch.
	rerunEvery = 503
	// farthestCell is outside any stepper's arena.
	farthestCell = 1024
)

func isFailedCheck(err error) bool {
	_, failed := errors.AsType[gpuloss.FailedCheck](err)
	return failed
}

// reruns reports whether a soup is in the sample that is checked.
func (part chunk) reruns(number int64) bool {
	place := part.earlier + number - part.First
	return part.batch != nil && (place < firstReruns || place%rerunEvery == 0)
}

// rerun checks the objects that have been found by way of a stepper, against those that the CPU finds alone.
func (c *counter) rerun(ctx context.Context, number int64) error {
	found := slices.Clone(c.found)
	defer func() { c.found = found }()
	got := c.foundCounts()
	_, settled := c.fromStart(number)
	want := c.foundCounts()
	if !settled {
		result, err := c.job.identifyByStages(ctx, number)
		if err != nil {
			return fmt.Errorf("%s: %w", c.job.Soup(number), err)
		}
		want = result.Counts()
		if result.Kind == identify.Unknown {
			want = map[string]int64{Pathological: 1}
		}
	}
	if !maps.Equal(got, want) {
		return gpuloss.FailedCheck{Finding: fmt.Sprintf("%s left other objects than on the CPU", c.job.Soup(number))}
	}
	return nil
}

func (c *counter) foundCounts() map[string]int64 {
	counts := map[string]int64{}
	for _, object := range c.found {
		counts[object.Code]++
	}
	return counts
}

// checkForm refuses a result that no working stepper gives, and that would not be safe to use.
func (c *counter) checkForm(part chunk, number int64) error {
	if part.batch == nil || c.isPossible(part.batch, &part.results[number-part.First]) {
		return nil
	}
	return gpuloss.FailedCheck{Finding: fmt.Sprintf("the result of %s is impossible", c.job.Soup(number))}
}

func (c *counter) isPossible(batch *soups.Batch, result *soups.Result) bool {
	if result.Outcome != soups.Settled && result.Outcome != soups.Unfinished {
		return result.Outcome == soups.Untouched
	}
	if !fits(result.Cells, len(batch.Cells)) || !fits(result.Gliders, len(batch.Gliders)) {
		return false
	}
	for _, glider := range soups.Of(batch.Gliders, result.Gliders) {
		flies := c.flights != nil && glider.Pose < soups.Pose(len(c.flights)) && c.flights[glider.Pose].DX != 0
		if !flies || glider.Generation > result.Generation {
			return false
		}
	}
	return !slices.ContainsFunc(soups.Of(batch.Cells, result.Cells), func(word soups.Word) bool {
		return min(word.X, word.Y) < -farthestCell || max(word.X, word.Y) > farthestCell
	})
}

func fits(span soups.Span, length int) bool {
	return int64(span.First)+int64(span.Count) <= int64(length)
}
