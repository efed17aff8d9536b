package cluster

import (
	"fmt"
	"testing"
	"time"

	"gpulife/life"
)

// BenchmarkHalo compares one rank, which is its own neighbour, with a plain
// engine on the same rows. That is all the cost of halos but the network's.
func BenchmarkHalo(b *testing.B) {
	const generations = 512
	for _, height := range []int64{1000, 4096} {
		torus := life.Universe{Edges: life.Torus, Width: 32768, Height: height}
		config := life.Config{Universe: torus, StepSettled: true}
		for _, depth := range []int64{32, 64, 128, 256} {
			b.Run(fmt.Sprintf("rows=%d/depth=%d", height, depth), func(b *testing.B) {
				l := newLayout(config, 1)
				l.Halo = depth
				banded, err := startJob(b, 1, fastEngine).newEngine(config, l)
				must(b, err)
				engines, best := []life.Engine{undivided(b, config), banded}, []time.Duration{time.Hour, time.Hour}
				must(b, evolveSoup(b.Context(), engines[0], 0), evolveSoup(b.Context(), engines[1], 0))
				for b.Loop() {
					for i, engine := range engines {
						began := time.Now()
						must(b, engine.Step(b.Context(), generations))
						best[i] = min(best[i], time.Since(began))
					}
				}
				b.ReportMetric(100*best[0].Seconds()/best[1].Seconds(), "%-of-plain")
			})
		}
	}
}
