package gpu

import (
	"context"
	"errors"

	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/engine/tiles"
	"gpulife/life"
)

// oracle is the CPU engine's store, which gives the right answer for a few tiles.
type oracle struct {
	config life.Config
	// store is made when first needed.
	store tiles.Store
}

// load puts cells in side 0 of the first slots, and makes room for so many results.
func (o *oracle) load(cells []tiles.Cells, results int) error {
	if o.store == nil {
		o.store = cpusimd.NewStore(o.config)
	}
	count := max(len(cells), results)
	if err := o.store.Reserve(context.Background(), count, count); err != nil {
		return err
	}
	return o.store.Upload(0, firstSlots(len(cells)), cells)
}

func firstSlots(count int) []tiles.Slot {
	slots := make([]tiles.Slot, count)
	for i := range slots {
		slots[i] = tiles.Slot(i)
	}
	return slots
}

func newResults(jobs, longestPass int) tiles.Results {
	return tiles.Results{Outcomes: make([]tiles.Outcome, jobs), Populations: make([]int32, jobs*longestPass)}
}

// stepped is a tile after a pass.
type stepped struct {
	cells tiles.Cells
	// populations has one for each generation.
	populations []int32
}

// step takes jobs whose sources are indexes of the cells, and whose targets are their own indexes.
func (o *oracle) step(pass tiles.Pass, cells []tiles.Cells, jobs []tiles.Job) ([]stepped, error) {
	if err := o.load(cells, len(jobs)); err != nil {
		return nil, err
	}
	longestPass := o.store.LongestPass()
	results := newResults(len(jobs), longestPass)
	after := make([]tiles.Cells, len(jobs))
	err := errors.Join(o.store.Step(pass, 0, jobs, results), o.store.Download(1, firstSlots(len(jobs)), after))
	all := make([]stepped, len(jobs))
	for i := range all {
		all[i] = stepped{after[i], results.Populations[i*longestPass:][:pass.Generations]}
	}
	return all, err
}

// fill returns a tile with a region of soup.
func (o *oracle) fill(cells tiles.Cells, soup life.Soup, region tiles.Region) (tiles.Cells, error) {
	region.Slot = 0
	list := []tiles.Cells{cells}
	if err := o.load(list, 0); err != nil {
		return cells, err
	}
	err := errors.Join(o.store.Fill(0, soup, []tiles.Region{region}), o.store.Download(0, firstSlots(1), list))
	return list[0], err
}

func (o *oracle) count(cells tiles.Cells, region tiles.Region) (tiles.Tally, error) {
	region.Slot = 0
	if err := o.load([]tiles.Cells{cells}, 0); err != nil {
		return tiles.Tally{}, err
	}
	tallies := make([]tiles.Tally, 1)
	err := o.store.Count(0, []tiles.Region{region}, tallies)
	return tallies[0], err
}
