// Package search takes a census of many soups, on one process or several.
//
// A leader grants ranges of soups to pools, one for each process, and polls them for
// tallies. It adds those up in the soups' order, so at any time its census is that
// of the first so many soups, whoever stepped them.
package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"gpulife/internal/cells/apgsoup"
	"gpulife/internal/engine/soups"
	"gpulife/internal/headless/progress"
	"gpulife/life"
)

// pollInterval is how often pools report.
const pollInterval = 10 * time.Millisecond

// A rule explodes if so many of the first soups neither settle nor grow regularly.
const explodingSoups, firstSoups = 5, 100

// Job says which soups are searched.
type Job struct {
	Root     string
	Symmetry apgsoup.Symmetry
	// Rule is isotropic, and has no B0.
	Rule life.Rule
}

// Soup names one of them.
func (j Job) Soup(number int64) apgsoup.ID {
	return apgsoup.ID{Root: j.Root, Number: uint64(number), Symmetry: j.Symmetry}
}

// soupRange is the soups from First to before End.
type soupRange struct{ First, End int64 }

func (r soupRange) length() int64 { return r.End - r.First }

// Config is a whole search.
type Config struct {
	Job
	Soups int64
	// Stepper is nil to step on the CPU. The search closes it.
	Stepper  soups.Stepper
	Progress progress.Display
	// Begun, if not nil, is a census of the job's first soups, to go on with.
	Begun *Census
	// Checkpoint, if not nil, is often shown the census so far.
	Checkpoint func(context.Context, *Census) error
}

// Run searches on this process. Once the context ends, it returns the census so far
// and the context's error. So it does with the error of a device that fails, but
// after a gpuloss.FailedCheck there is no census.
func Run(ctx context.Context, config Config) (*Census, error) {
	own := startPool(config.Job, config.Stepper)
	census, err := lead(ctx, config, 1, func(grants []soupRange, least int64) ([]report, error) {
		answer, err := own.exchange(grants[0], least)
		return []report{answer}, err
	})
	return trusted(census, errors.Join(err, own.stop()))
}

// trusted drops the census of a GPU that was caught in a mistake, as it may have made others.
// A GPU that was merely lost leaves it good: a batch is counted only once all of it has
// been read back and accounted for, and a later reset cannot reach it there.
func trusted(census *Census, err error) (*Census, error) {
	if isFailedCheck(err) {
		return nil, err
	}
	return census, err
}

// poller gives each pool more soups and the least lifespan worth reporting, and returns their reports.
type poller func(grants []soupRange, least int64) ([]report, error)

func lead(ctx context.Context, config Config, pools int, poll poller) (*Census, error) {
	bar := config.Progress("soups", config.Soups)
	defer bar.Clear()
	census := cmp.Or(config.Begun, newCensus(config.Job))
	census.dropEarly()
	grants, granted := make([]soupRange, pools), census.Soups
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		reports, err := poll(grants, census.ranking.least())
		if err != nil {
			return census, err
		}
		// Rounding up by addition would overflow for the largest number of soups.
		evenShare := (config.Soups-granted-1)/int64(pools) + 1
		for i, r := range reports {
			census.add(r.Tallies)
			grants[i] = soupRange{granted, granted + min(r.Wanted, evenShare, config.Soups-granted)}
			granted = grants[i].End
		}
		if census.firstPathological >= explodingSoups {
			return nil, fmt.Errorf("%s explodes: at least %d of the first %d soups neither settle nor grow regularly",
				config.Rule, explodingSoups, firstSoups)
		}
		bar.Set(census.Soups)
		if census.Soups == config.Soups {
			return census, nil
		}
		if err := errors.Join(census.ranking.shorten(ctx), ctx.Err()); err != nil {
			return census, err
		}
		if config.Checkpoint != nil {
			if err := config.Checkpoint(ctx, census); err != nil {
				return census, err
			}
		}
		<-ticker.C
	}
}
