package gpu

import (
	"sync"
	"time"
)

const (
	// The first round is short on any device and under any rule. Its pace sizes the next.
	firstRound, firstGenerations = 64, 384
	// mostSoupGenerations keeps the kernel's loops within llvmpipe's limit.
	mostSoupGenerations = 24576
	// roundTime is far under the two seconds after which Windows resets a GPU.
	roundTime = 250 * time.Millisecond
)

// roundSize is a number of soups, and the generation at which any is left to the host.
type roundSize struct{ soups, generations int }

// soupPace lets rounds grow, first in generations and then in soups, for as long as they stay short.
type soupPace struct {
	lock      sync.Mutex
	size      roundSize
	mostSoups int
}

func (p *soupPace) start(shape soupShape) {
	p.mostSoups = shape.soups
	p.size = roundSize{min(firstRound, shape.soups), mostSoupGenerations}
	if shape.watchdog {
		p.size.generations = firstGenerations
	}
}

func (p *soupPace) next() roundSize {
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.size
}

// learn takes in a round, and the largest share that it used of its time or of any room.
func (p *soupPace) learn(round roundSize, share float64) {
	p.lock.Lock()
	defer p.lock.Unlock()
	// A few soups that were over quickly say little about many.
	fit := int(float64(round.soups) / max(share, 1.0/8))
	switch {
	case share >= 1:
		p.size.soups = max(fit, 1)
	case round.generations < mostSoupGenerations:
		p.size.generations = max(p.size.generations, min(4*round.generations, mostSoupGenerations))
	default:
		p.size.soups = min(max(fit, p.size.soups), p.mostSoups)
	}
}
