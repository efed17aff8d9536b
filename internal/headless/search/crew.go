package search

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"gpulife/internal/engine/soups"
)

const (
	// chunkSoups is the most that a core takes at a time.
	chunkSoups = 256
	// batchesInFlight keeps two on the device while two are classified.
	batchesInFlight = 4
	// pollsAhead is how many polls' worth of soups a crew keeps waiting.
	pollsAhead = 16
)

// report is a crew's answer to a poll.
type report struct {
	Tallies []tally
	// Wanted is how many more soups it would take.
	Wanted   int64
	Explodes bool
}

// chunk is some soups for one core.
type chunk struct {
	run
	// batch is nil unless a stepper has had them, and then holds their results.
	batch   *soups.Batch
	results []soups.Result
	// counting is told when the batch is no longer needed.
	counting *sync.WaitGroup
}

// crew is one process's part in a search: its cores, and the device if it has one.
type crew struct {
	job     Job
	stepper soups.Stepper
	cores   int64
	// portion is the most soups in a batch, or with no device in a chunk.
	portion int64
	chunks  chan chunk
	sharing sync.Mutex
	cancel  context.CancelFunc
	running sync.WaitGroup
	// least is the shortest lifespan worth reporting.
	least atomic.Int64
	// unresolved counts the pathological among the first soups.
	unresolved atomic.Int64
	// making is the time spent making soups that no tally has yet.
	making atomic.Int64

	mutex   sync.Mutex
	granted sync.Cond
	waiting []run
	tallies []tally
	err     error
}

func startCrew(job Job, stepper soups.Stepper) *crew {
	ctx, cancel := context.WithCancel(context.Background())
	c := &crew{job: job, stepper: stepper, cores: int64(runtime.GOMAXPROCS(0)), portion: chunkSoups, cancel: cancel}
	c.granted.L = &c.mutex
	c.chunks = make(chan chunk, c.cores)
	if stepper != nil {
		c.portion = int64(stepper.BatchSize())
	}
	var feeding sync.WaitGroup
	for range batchesInFlight {
		feeding.Go(func() { c.fail(c.feed(ctx)) })
	}
	c.running.Go(func() {
		feeding.Wait()
		close(c.chunks)
	})
	for range c.cores {
		c.running.Go(func() { c.count(ctx) })
	}
	return c
}

// stop abandons what has not been reported. It closes the stepper, so as not to wait for the batches that are queued.
func (c *crew) stop() (err error) {
	c.mutex.Lock()
	c.cancel()
	c.granted.Broadcast()
	c.mutex.Unlock()
	if c.stepper != nil {
		err = c.stepper.Close()
	}
	c.running.Wait()
	return err
}

func (c *crew) fail(err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.err = cmp.Or(c.err, err)
}

// exchange takes more soups, and gives the tallies made since the last call.
func (c *crew) exchange(grant run, least int64) (report, error) {
	c.least.Store(least)
	c.mutex.Lock()
	if last := len(c.waiting) - 1; last >= 0 && c.waiting[last].End == grant.First {
		c.waiting[last].End = grant.End
	} else if grant.length() > 0 {
		c.waiting = append(c.waiting, grant)
	}
	c.granted.Broadcast()
	tallies, waiting, err := c.tallies, c.waitingSoups(), c.err
	c.tallies = nil
	c.mutex.Unlock()

	r := report{Tallies: joinAdjacent(tallies), Explodes: c.unresolved.Load() >= explodingSoups}
	var counted int64
	for _, t := range r.Tallies {
		counted += t.Soups.length()
	}
	r.Wanted = max(max(2*c.portion, 2*c.cores*chunkSoups, pollsAhead*counted)-waiting, 0)
	return r, err
}

func (c *crew) waitingSoups() (total int64) {
	for _, r := range c.waiting {
		total += r.length()
	}
	return total
}

// take waits for some soups. It returns none once the context has ended.
func (c *crew) take(ctx context.Context) run {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for len(c.waiting) == 0 && ctx.Err() == nil {
		c.granted.Wait()
	}
	if ctx.Err() != nil {
		return run{}
	}
	next := &c.waiting[0]
	// Portions start small, so that a rule which explodes is soon found out.
	taken := run{next.First, min(next.First+min(c.portion, max(next.First, firstSoups)), next.End)}
	next.First = taken.End
	if next.length() == 0 {
		c.waiting = slices.Delete(c.waiting, 0, 1)
	}
	return taken
}

// feed takes soups for the cores, and first has them stepped if there is a device.
func (c *crew) feed(ctx context.Context) error {
	var batch soups.Batch
	var counting sync.WaitGroup
	for taken := c.take(ctx); taken.length() > 0; taken = c.take(ctx) {
		if c.stepper == nil {
			c.share(taken, nil, &counting)
			continue
		}
		if err := c.step(&batch, taken); err != nil {
			return err
		}
		c.share(taken, &batch, &counting)
		counting.Wait()
	}
	return nil
}

// share cuts soups into chunks.
func (c *crew) share(numbers run, batch *soups.Batch, counting *sync.WaitGroup) {
	// Taking turns by the chunk would hold back the earliest soups, and with them the census.
	c.sharing.Lock()
	defer c.sharing.Unlock()
	// Early chunks are small, so that a short search uses every core.
	size := min(max(numbers.First/(4*c.cores), 1), chunkSoups)
	for first := numbers.First; first < numbers.End; first += size {
		part := chunk{run: run{first, min(first+size, numbers.End)}, batch: batch, counting: counting}
		if batch != nil {
			part.results = batch.Results[first-numbers.First:]
		}
		counting.Add(1)
		c.chunks <- part
	}
}

func (c *crew) step(batch *soups.Batch, numbers run) error {
	began := time.Now()
	batch.Soups, batch.Starts = batch.Soups[:0], batch.Starts[:0]
	for number := numbers.First; number < numbers.End; number++ {
		first := len(batch.Starts)
		batch.Starts = c.job.appendStart(batch.Starts, number)
		batch.Soups = append(batch.Soups, soups.Span{First: uint32(first), Count: uint32(len(batch.Starts) - first)})
	}
	c.making.Add(int64(time.Since(began)))
	return c.stepper.Step(batch)
}

func (j Job) appendStart(words []soups.Word, number int64) []soups.Word {
	soup := j.Soup(number).Soup()
	return soups.AppendStart(words, &soup)
}

// count is one core's work. It takes chunks to the last, so that no feed is left waiting.
func (c *crew) count(ctx context.Context) {
	counter, err := newCounter(c.job)
	c.fail(err)
	for part := range c.chunks {
		if err == nil && ctx.Err() == nil {
			err = c.countChunk(ctx, counter, part)
			c.fail(err)
		}
		part.counting.Done()
	}
}

func (c *crew) countChunk(ctx context.Context, counter *counter, part chunk) error {
	began := time.Now()
	t, err := counter.countChunk(ctx, part, c.least.Load())
	if err != nil {
		return err
	}
	t.HostTime = time.Since(began) + time.Duration(c.making.Swap(0))
	c.unresolved.Add(t.unresolvedAmongFirst())
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.tallies = append(c.tallies, t)
	return nil
}
