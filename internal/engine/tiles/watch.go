package tiles

// Watch is what a pass finds out about its tiles. Less is quicker, and lets fewer of them sleep.
type Watch int

const (
	// WatchChanges finds where each tile is alive, and where it changed.
	WatchChanges Watch = iota
	// WatchLife takes a tile to have changed wherever it is or was alive. A store may still compare.
	WatchLife
	// WatchNothing takes every tile to be alive and changing. It is only for a full grid.
	WatchNothing
)

// mostUnwatched bounds how late a busy universe notices that it has settled.
const mostUnwatched = 32

// watchBackoff spares a busy universe the cost of watching for tiles to settle:
// after each pass that finds it busy, twice as many go without.
type watchBackoff struct {
	left, length int
	// busy says that too few tiles slept to repay the watching, and allAwake that none did.
	busy, allAwake bool
}

func (b *watchBackoff) passEnded() {
	switch {
	case b.left > 0:
		b.left--
	case b.busy:
		b.length = min(max(2*b.length, 2), mostUnwatched)
		b.left = b.length
	default:
		b.length = 0
	}
}

// learn takes in what followed a pass that watched for changes.
func (b *watchBackoff) learn(busy, allAwake bool) {
	if !busy {
		*b = watchBackoff{}
	}
	b.busy = busy
	b.allAwake = allAwake
}

// nextWatch is for a pass that does not count.
func (e *Engine) nextWatch() Watch {
	switch {
	case !e.stepSettled && e.backoff.left == 0:
		return WatchChanges
	case e.full() && (e.stepSettled || e.backoff.allAwake):
		return WatchNothing
	}
	return WatchLife
}
