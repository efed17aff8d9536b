package worker

import (
	"time"

	"gpulife/internal/cells/ability"
	"gpulife/internal/engine/tiles"
	"gpulife/life"
)

const (
	// A pass length is reconsidered after this many passes and this much of the run.
	measuredPasses  = 3
	measuredSeconds = 0.25
	// firstTrialSeconds is how long a length keeps up before half of it is tried. It doubles
	// with each trial that fails.
	firstTrialSeconds = 4
)

// pacer chooses how many generations a paced run steps at once: the fewest that keep
// up. A long pass costs far less per generation than a single one. The length is a
// power of two and seldom changes, since tiles sleep only through equal passes.
type pacer struct {
	speed  float64
	length int64
	// load is the time that passes take, as a share of the time that the speed gives them.
	load float64

	// busy is the time worked since the last pass ended.
	busy time.Duration
	// These are of the passes since load was last measured.
	passes         int
	total, slowest time.Duration
	// keptUp is the seconds run at this length, and failedTrials counts shorter ones that fell behind.
	keptUp       float64
	failedTrials int
	onTrial      bool
}

// longestPass returns the most generations that an engine computes in one pass.
func longestPass(engine life.Engine) int64 {
	if tiled, ok := ability.Find[tiles.Tiled](engine); ok {
		store, _ := tiled.Store()
		return int64(store.LongestPass())
	}
	return 1
}

// setSpeed starts again from single generations if the speed is new.
func (p *pacer) setSpeed(speed float64) {
	if speed != p.speed || p.length == 0 {
		*p = pacer{speed: speed, length: 1}
	}
}

// passTime returns about how long a pass takes.
func (p *pacer) passTime() time.Duration {
	if p.speed <= 0 {
		return 0
	}
	return time.Duration(p.load * float64(p.length) / p.speed * float64(time.Second))
}

// passEnded takes in a pass of some generations, and may change the length.
func (p *pacer) passEnded(generations, longest int64) {
	p.passes++
	p.total += p.busy
	p.slowest = max(p.slowest, p.busy)
	p.busy = 0
	given := float64(generations) / p.speed
	seconds := max(given*float64(p.passes), p.total.Seconds())
	if p.speed <= 0 || p.passes < measuredPasses || seconds < measuredSeconds {
		return
	}
	// The slowest is left out: it may have compiled a kernel or taken a checkpoint.
	p.load = (p.total - p.slowest).Seconds() / float64(p.passes-1) / given
	p.passes, p.total, p.slowest = 0, 0, 0
	p.keptUp += seconds
	p.adjustLength(generations, longest)
}

// adjustLength lengthens passes that fall behind, and tries half of a length that has time to spare.
func (p *pacer) adjustLength(generations, longest int64) {
	// A pass holds at most a second of the run, so that a slow one still moves.
	for longest > 1 && float64(longest) > p.speed {
		longest /= 2
	}
	wasOnTrial := p.onTrial
	p.onTrial = false
	switch {
	case p.load > 1:
		if wasOnTrial {
			p.failedTrials = min(p.failedTrials+1, 6)
		}
		length := p.length
		for length <= generations {
			length *= 2
		}
		if p.load > 3 {
			length = longest
		}
		p.setLength(min(length, longest))
	case p.length == 1:
	case p.load < 0.4 && p.failedTrials == 0,
		p.load < 0.75 && p.keptUp > float64(int(firstTrialSeconds)<<p.failedTrials):
		p.setLength(p.length / 2)
		p.onTrial = true
	}
}

func (p *pacer) setLength(length int64) {
	if length != p.length {
		// Until it is measured, a pass is taken to cost the same at any length.
		p.load *= float64(p.length) / float64(length)
	}
	p.length = length
	p.keptUp = 0
}
