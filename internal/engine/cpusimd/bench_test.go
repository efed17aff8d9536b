package cpusimd

import (
	"testing"
	"time"

	"gpulife/internal/platform/clock"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

// BenchmarkFamilies gives each rule's rate on a torus of soup as a share of Life's, with the same kernel.
func BenchmarkFamilies(b *testing.B) {
	for _, kernel := range Kernels() {
		for _, rule := range []struct {
			name, text  string
			generations int64
		}{
			{"NonTotalistic", "B2-a/S12", 256},
			{"StarWars", "345/2/4", 256},
			{"256States", "23/3/256", 64},
			{"History", "LifeHistory", 256},
			{"Super", "LifeSuper", 32},
			{"Bosco", "R5,C2,S33-57,B34-45", 32},
			{"Diamond100", "R100,C2,S5611-10100,B5612-10100,NN", 4},
			{"Circle50", "R50,C2,S2000-4000,B2000-4000,NC", 4},
			{"Square500", "R500,C2,S0-501000,B400000-501000", 2},
		} {
			b.Run(kernel+"/"+rule.name, func(b *testing.B) {
				var own, conway float64
				for b.Loop() {
					own = max(own, soupRate(b, kernel, rule.text, rule.generations))
					conway = max(conway, soupRate(b, kernel, "B3/S23", 256))
				}
				b.ReportMetric(own/1e9, "Gcells/s")
				b.ReportMetric(100*own/conway, "%-of-Life")
			})
		}
	}
}

func soupRate(b *testing.B, kernel, text string, generations int64) (cellsPerSecond float64) {
	const side = 2048
	rule, _, err := life.ParseRule(text)
	assert.OK(b, err)
	universe := life.Universe{Edges: life.Torus, Width: side, Height: side}
	engine := assert.Must(New(life.Config{Rule: rule, Universe: universe}, Options{Kernel: kernel}))(b)
	assert.OK(b, engine.Fill(b.Context(), universe.Bounds(), life.Soup{Seed: 1, Density: 0.5}))
	began := clock.Now()
	assert.OK(b, engine.Step(b.Context(), generations))
	took := clock.Since(began)
	assert.OK(b, engine.Close())
	return float64(side*side*generations) * float64(time.Second) / float64(took)
}
