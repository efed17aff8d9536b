package tiles

import (
	"math/rand/v2"
	"time"

	"gpulife/internal/platform/clock"
)

const (
	checkEvery = time.Second
	// checkedTiles is the most in one spot check.
	checkedTiles = 4
	// Checks before a census may take this time, and one part in censusShare of the rest.
	censusAllowance = 10 * time.Millisecond
	censusShare     = 200
)

// Checked is a Store whose device is not trusted.
type Checked interface {
	// CheckPass has the CPU step some jobs of the last pass again, and compares.
	// live is what the schedule believes of each result.
	CheckPass(pass Pass, from Side, jobs []Job, live []Parts) error
}

// spotChecks decides when a pass is checked: the first, one each second, and the last
// before cells are listed or counted. A pass leaves its input on one side of the tiles
// and its output on the other, so any can be checked until the next begins.
type spotChecks struct {
	// store is nil if there is nothing to check.
	store Checked
	// possible says that both sides are as the last pass left them, and it has not been checked.
	possible      bool
	first, latest time.Time
	censusTime    time.Duration
	random        rand.PCG
}

func (c *spotChecks) due() bool {
	return c.store != nil && c.possible && (c.latest.IsZero() || clock.Since(c.latest) >= checkEvery)
}

func liveByHost(t *tile, side Side) Parts { return t.live[side] }

// checkBeforeCensus may let one pass of many go, as some jobs take a census after each.
func (e *Engine) checkBeforeCensus() error {
	c := &e.checks
	began := clock.Now()
	if c.censusTime > censusAllowance+began.Sub(c.first)/censusShare {
		return nil
	}
	err := e.checkLastPass(liveByHost)
	c.censusTime += clock.Since(began)
	return err
}

// checkLastPass does nothing unless a check is possible.
func (e *Engine) checkLastPass(live func(*tile, Side) Parts) error {
	c := &e.checks
	if c.store == nil || !c.possible {
		return nil
	}
	c.possible = false
	from := e.current.Other()
	source := func(t *tile) Slot {
		if t == nil || live(t, from) == 0 {
			return Blank
		}
		return t.slot
	}
	chosen := e.chooseLive(live)
	jobs, claims := make([]Job, len(chosen)), make([]Parts, len(chosen))
	for i, t := range chosen {
		e.describe(&jobs[i], t, e.depthOf(e.lastPlan.Generations), source)
		claims[i] = live(t, e.current)
	}
	e.failed = c.store.CheckPass(e.lastPlan.Pass, from, jobs, claims)
	c.latest = clock.Now()
	if c.first.IsZero() {
		c.first = c.latest
	}
	return e.failed
}

// chooseLive returns some tiles that were or are alive: the first from a random slot in each part of the list.
func (e *Engine) chooseLive(live func(*tile, Side) Parts) (chosen []*tile) {
	for part := range checkedTiles {
		among := e.bySlot[part*len(e.bySlot)/checkedTiles : (part+1)*len(e.bySlot)/checkedTiles]
		start := int(e.checks.random.Uint64() >> 34)
		for i := range among {
			if t := among[(start+i)%len(among)]; t != nil && live(t, 0)|live(t, 1) != 0 {
				chosen = append(chosen, t)
				break
			}
		}
	}
	return chosen
}
