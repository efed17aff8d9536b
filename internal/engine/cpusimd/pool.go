package cpusimd

import (
	"runtime"
	"sync/atomic"
	"time"

	"gpulife/internal/platform/clock"
)

const (
	// leastShare is the fewest tiles worth another thread.
	leastShare = 8
	// spinTime is how long a thread stays awake with nothing to do. A pass may
	// take less time than waking it on a core of its own would.
	spinTime = 300 * time.Microsecond
)

// pool shares the tiles of a batch among threads.
type pool struct {
	// workers are made when first needed. The first is the caller's.
	workers []*worker
	current atomic.Pointer[batch]
}

// batch is the work of one call.
type batch struct {
	count, threads int
	work           func(w *worker, from, to int)
	next, done     atomic.Int64
	ended          chan struct{}
}

// each calls work on ranges that together cover count items.
func (p *pool) each(count int, work func(w *worker, from, to int)) {
	if count == 0 {
		return
	}
	threads := min(len(p.workers), max(count/leastShare, 1))
	b := &batch{count: count, threads: threads, work: work, ended: make(chan struct{})}
	p.current.Store(b)
	for i, w := range p.workers[:b.threads] {
		if w == nil {
			w = new(worker)
			p.workers[i] = w
		}
		if i > 0 && w.running.CompareAndSwap(false, true) {
			go p.help(w)
		}
	}
	b.takeAll(p.workers[0])
	for since := clock.Now(); b.done.Load() < int64(count) && clock.Since(since) < spinTime; {
		runtime.Gosched()
	}
	<-b.ended
}

// help works on one batch after another, until it has been idle for spinTime.
func (p *pool) help(w *worker) {
	defer w.running.Store(false)
	for since := clock.Now(); clock.Since(since) < spinTime; {
		if worked := p.current.Load().takeAll(w); worked {
			since = clock.Now()
		} else {
			runtime.Gosched()
		}
	}
}

// takeAll does ranges until none is left, and reports whether it did any.
// The ranges shrink as the work runs out, so that the threads finish together.
func (b *batch) takeAll(w *worker) (worked bool) {
	for {
		left := b.count - int(b.next.Load())
		if left <= 0 {
			return worked
		}
		size := max(left/(3*b.threads), 2)
		from := int(b.next.Add(int64(size))) - size
		if from >= b.count {
			return worked
		}
		to := min(from+size, b.count)
		b.work(w, from, to)
		worked = true
		if done := b.done.Add(int64(to - from)); int(done) == b.count {
			close(b.ended)
		}
	}
}
