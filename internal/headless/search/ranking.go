package search

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
)

const (
	mostLeaders = 5
	// mostCandidates may wait. The longer that they do, the fewer ever need an exact lifespan.
	mostCandidates = 8192
)

// Lifespan is the generation in which a soup settled.
type Lifespan struct{ Soup, Generations int64 }

// outlasts orders the longest first, and among equals the first soup.
func (l Lifespan) outlasts(other Lifespan) int {
	return cmp.Or(cmp.Compare(other.Generations, l.Generations), cmp.Compare(l.Soup, other.Soup))
}

// candidate has a generation by which a soup had settled. That depends on the engine.
type candidate struct {
	Lifespan
	Exact bool
}

// ranking finds the longest-lived soups, whatever the engine: a candidate is dropped
// only once the exact lifespans of all the leaders are beyond it.
type ranking struct {
	job        Job
	leaders    []Lifespan
	candidates []candidate
}

// least is the shortest lifespan with which a soup after the leaders could join them.
func (r *ranking) least() int64 {
	if len(r.leaders) < mostLeaders {
		return 0
	}
	return r.leaders[mostLeaders-1].Generations + 1
}

func (r *ranking) add(candidates []candidate) { r.candidates = append(r.candidates, candidates...) }

// shorten keeps the memory bounded.
func (r *ranking) shorten(ctx context.Context) error {
	if len(r.candidates) <= mostCandidates {
		return nil
	}
	return r.shortenTo(ctx, mostCandidates/2)
}

// shortenTo settles the likeliest candidates until no more than so many are left.
func (r *ranking) shortenTo(ctx context.Context, most int) error {
	slices.SortFunc(r.candidates, func(a, b candidate) int { return a.outlasts(b.Lifespan) })
	for r.dropHopeless(); len(r.candidates) > most; r.dropHopeless() {
		some := r.candidates[:min(len(r.candidates), runtime.GOMAXPROCS(0))]
		if err := r.makeExact(ctx, some); err != nil {
			return err
		}
		for _, c := range some {
			r.leaders = append(r.leaders, c.Lifespan)
		}
		slices.SortFunc(r.leaders, Lifespan.outlasts)
		r.leaders = r.leaders[:min(len(r.leaders), mostLeaders)]
		r.candidates = r.candidates[len(some):]
	}
	return nil
}

// dropHopeless needs the candidates in order.
func (r *ranking) dropHopeless() {
	if len(r.leaders) == mostLeaders {
		hopeful, _ := slices.BinarySearchFunc(r.candidates, r.leaders[mostLeaders-1], candidate.outlasts)
		r.candidates = r.candidates[:hopeful]
	}
}

func (r *ranking) makeExact(ctx context.Context, candidates []candidate) error {
	errs := make([]error, len(candidates))
	var running sync.WaitGroup
	for i := range candidates {
		running.Go(func() { errs[i] = r.job.makeExact(ctx, &candidates[i]) })
	}
	running.Wait()
	return errors.Join(errs...)
}
