package gpu

import (
	"syscall"
	"testing"

	"gpulife/internal/engine/soups"
	"gpulife/internal/headless/progress"
	"gpulife/internal/headless/search"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

// replay is a stepper that has stepped all its soups already.
type replay struct {
	all soups.Batch
	// numbers finds a soup by its first rows.
	numbers map[[4]soups.Word]int
}

func (*replay) BatchSize() int { return hardwareSoups.soups }
func (*replay) Close() error   { return nil }

func (r *replay) Step(batch *soups.Batch) error {
	first := r.numbers[[4]soups.Word(batch.Starts)]
	batch.Results, batch.Cells, batch.Gliders = r.all.Results[first:][:len(batch.Soups)], r.all.Cells, r.all.Gliders
	return nil
}

// BenchmarkHostOfSoups gives the CPU time of a search whose device has a real GPU's arenas and takes no time.
func BenchmarkHostOfSoups(b *testing.B) {
	// The first soups are not timed. They rank the longest-lived, which a long search seldom does again.
	const untimed, timed = 5000, 20_000
	job, shape, r := search.Job{Root: "replay"}, hardwareSoups, &replay{numbers: map[[4]soups.Word]int{}}
	for number := range untimed + timed {
		soup := job.Soup(int64(number)).Soup()
		words := soups.AppendStart(nil, &soup)
		r.numbers[[4]soups.Word(words)] = number
		addSoup(&r.all, words)
	}
	shape.soups = softwareSoups.soups
	assert.OK(b, stepperOf(b, open(b), life.Rule{}, shape).Step(&r.all))
	microseconds := func() float64 {
		var used syscall.Rusage
		assert.OK(b, syscall.Getrusage(syscall.RUSAGE_SELF, &used))
		return float64(used.Utime.Nano()+used.Stime.Nano()) / 1000
	}
	var spent float64
	for b.Loop() {
		config := search.Config{Job: job, Soups: untimed, Stepper: r, Progress: progress.Hidden}
		config.Begun = assert.Must(search.Run(b.Context(), config))(b)
		assert.Must(config.Begun.LongestLived(b.Context()))(b)
		config.Soups += timed
		spent -= microseconds()
		assert.Must(search.Run(b.Context(), config))(b)
		spent += microseconds()
	}
	b.ReportMetric(spent/float64(b.N*timed), "cpu-µs/soup")
}
