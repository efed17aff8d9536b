//go:build mpi

package cluster

import (
	"cmp"
	"math"
	"testing"
	"time"

	"gpulife/internal/platform/mpi"
	"gpulife/life"
)

// BenchmarkExchange times the parts of a round over real MPI, each at its
// quickest. Start the test binary with mpirun, and with a -benchtime such as
// 100x, so that the ranks agree on the count.
func BenchmarkExchange(b *testing.B) {
	if Launched().Ranks < 2 {
		b.Skip("it needs mpirun with two or more ranks")
	}
	world, err := mpi.Start()
	must(b, err)
	defer world.Finish()
	ctx, rank := b.Context(), world.Rank()
	grid := life.Universe{Edges: life.Torus, Width: 1 << 17, Height: 1000 * int64(world.Size())}
	l := newLayout(life.Config{Universe: grid}, world.Size())
	s := strip{world, l, l.strip(rank), undivided(b, life.Config{Universe: l.band(rank), StepSettled: true})}
	must(b, evolveSoup(ctx, s.engine, 0))
	columns := float64(l.Grid.Width)
	parts := []struct {
		unit string
		per  float64
		do   func() error
		best time.Duration
	}{
		{unit: "ns/order", per: 1, do: func() error {
			broadcast(world, order{Action: step})
			reduce(world, reply{}, reply.merge)
			return nil
		}},
		{unit: "exchange-ns/column", per: columns, do: func() error { return s.renewHalos(ctx) }},
		{unit: "step-ns/column", per: columns, do: func() error { return s.engine.Step(ctx, l.Halo) }},
	}
	for b.Loop() {
		for i := range parts {
			broadcast(world, reduce(world, 0, func(int, int) int { return 0 })) // start together
			began := time.Now()
			must(b, parts[i].do())
			parts[i].best = min(cmp.Or(parts[i].best, math.MaxInt64), time.Since(began))
		}
	}
	for _, part := range parts {
		if rank == leader {
			b.ReportMetric(float64(part.best)/part.per, part.unit)
		}
	}
}
