package catalog

import (
	"context"
	"time"
)

const (
	// A listing is made again after freshFor, or after costMultiple times what it took.
	freshFor     = 2 * time.Second
	costMultiple = 50
)

// Watch keeps one listing up to date while it is asked for, and never waits. The zero value is ready.
type Watch struct {
	key     string
	listing *Listing
	staleAt time.Time
	// coming gives the listing under way. It is nil if there is none.
	coming chan timedListing
	cancel func()
}

type timedListing struct {
	*Listing
	staleAt time.Time
}

// Get returns the latest listing for a key, or nil before the first, and whether a
// newer one is on its way. It calls list on another goroutine.
func (w *Watch) Get(key string, list func(context.Context) Listing) (_ *Listing, coming bool) {
	if key != w.key {
		if w.coming != nil {
			w.cancel()
		}
		*w = Watch{key: key}
	}
	select {
	case made := <-w.coming:
		w.listing, w.staleAt = made.Listing, made.staleAt
		w.coming = nil
	default:
	}
	if w.coming == nil && !time.Now().Before(w.staleAt) {
		w.start(list)
	}
	return w.listing, w.coming != nil
}

func (w *Watch) start(list func(context.Context) Listing) {
	ctx, cancel := context.WithCancel(context.Background())
	coming := make(chan timedListing, 1)
	w.coming, w.cancel = coming, cancel
	go func() {
		defer cancel()
		began := time.Now()
		listing := list(ctx)
		coming <- timedListing{&listing, time.Now().Add(max(freshFor, costMultiple*time.Since(began)))}
	}()
}
