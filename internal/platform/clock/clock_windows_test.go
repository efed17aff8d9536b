package clock

import (
	"testing"
	"time"
)

func TestTicksConvertWithoutOverflow(t *testing.T) {
	const year = 365 * 24 * 60 * 60
	for _, perSecond := range []int64{10_000_000, 3_000_000_000} {
		want := year*time.Second + time.Second/4
		if got := durationOf(year*perSecond+perSecond/4, perSecond); got != want {
			t.Errorf("at %d ticks per second: got %v, want %v", perSecond, got, want)
		}
	}
}

func TestTheClockTicksFasterThanTheSystemTimer(t *testing.T) {
	shortest := time.Hour
	for range 1000 {
		var tick time.Duration
		for start := Now(); tick == 0; {
			tick = Since(start)
		}
		shortest = min(shortest, tick)
	}
	if shortest < 0 || shortest > 100*time.Microsecond {
		t.Errorf("the shortest tick is %v", shortest)
	}
}
