package worker

import (
	"math"
	"time"
)

const (
	// longestTileStep bounds a step at full speed, in which tiles may skip through a settled universe.
	longestTileStep = 1 << 24
	// firstLeapExponent gives the longest leap in a run's first second on HashLife.
	firstLeapExponent = 16
)

// leaps paces HashLife at full speed. Left alone it would take a gun to the last 64-bit
// generation between two frames. So it gets a leap per frame, twice as long with each second.
type leaps struct {
	began time.Time
	// restUntil is when the next leap may begin.
	restUntil time.Time
}

func (l *leaps) length(now time.Time) int64 {
	if l.began.IsZero() {
		l.began = now
	}
	return 1 << min(firstLeapExponent+now.Sub(l.began)/time.Second, 62)
}

// runFullSpeed steps for one slice at full speed, and reports whether there may be more to do at once.
func (w *Worker) runFullSpeed() (bool, error) {
	from, now := w.doc.Engine().Generation(), time.Now()
	length := int64(longestTileStep)
	onHash := w.doc.Engines().OnHash
	if onHash {
		length = w.leaps.length(now)
	} else {
		w.leaps = leaps{}
	}
	if now.Before(w.leaps.restUntil) {
		return false, nil
	}
	goal := from + min(length, math.MaxInt64-max(from, 0))
	err := w.stepToward(w.lifetime, goal)
	if err == nil && onHash && w.doc.Engine().Generation() == goal {
		w.leaps.restUntil = now.Add(framePeriod)
	}
	return true, err
}
