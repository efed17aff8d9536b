package cpusimd

import (
	"sync"
	"sync/atomic"
)

// leastShare is the fewest tiles worth waking another thread for.
const leastShare = 8

// crew shares the tiles of a batch among threads.
type crew struct {
	// workers are made when first needed.
	workers []*worker
}

// each calls work on ranges that together cover count items. The ranges shrink
// as the work runs out, so that the threads finish together.
func (c *crew) each(count int, work func(w *worker, from, to int)) {
	threads := min(len(c.workers), max(count/leastShare, 1))
	var next atomic.Int64
	run := func(w *worker) {
		for {
			size := max((count-int(next.Load()))/(3*threads), 2)
			to := int(next.Add(int64(size)))
			if to-size >= count {
				return
			}
			work(w, to-size, min(to, count))
		}
	}
	var others sync.WaitGroup
	for i := threads - 1; i >= 0; i-- {
		if c.workers[i] == nil {
			c.workers[i] = &worker{sheets: new([2]sheet)}
		}
		if i > 0 {
			others.Go(func() { run(c.workers[i]) })
		}
	}
	run(c.workers[0])
	others.Wait()
}
