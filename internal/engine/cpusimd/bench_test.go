package cpusimd

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"gpulife/internal/platform/clock"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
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

// BenchmarkAgainstGolly gives the rate on a torus of soup as a multiple of bgolly's, less its time to load.
func BenchmarkAgainstGolly(b *testing.B) {
	for _, rule := range []struct {
		algorithm, text string
		// Golly steps fewer generations, where it is too slow for more.
		generations, gollys int64
	}{{"Generations", "345/2/4", 256, 8}, {"Larger than Life", "R5,C0,M1,S34..58,B34..45,NM", 64, 64}} {
		path := saveSoup(b, rule.text)
		gollySeconds := func(generations int64) float64 {
			arguments := []string{"-a", rule.algorithm, "-q", "-q", "-m", fmt.Sprint(generations), path}
			began := clock.Now()
			assert.OK(b, exec.CommandContext(b.Context(), "bgolly", arguments...).Run())
			return clock.Since(began).Seconds()
		}
		golly := float64(soupSide*soupSide*rule.gollys) / (gollySeconds(rule.gollys) - gollySeconds(0))
		for _, kernel := range Kernels() {
			b.Run(rule.algorithm+"/"+kernel, func(b *testing.B) {
				var own float64
				for b.Loop() {
					own = max(own, soupRate(b, kernel, rule.text, rule.generations))
				}
				b.ReportMetric(own/1e9, "Gcells/s")
				b.ReportMetric(own/golly, "times-Golly")
			})
		}
	}
}

const soupSide = 2048

func newSoup(b *testing.B, kernel, text string) life.Engine {
	rule, _, err := life.ParseRule(text)
	assert.OK(b, err)
	universe := life.Universe{Edges: life.Torus, Width: soupSide, Height: soupSide}
	engine := assert.Must(New(life.Config{Rule: rule, Universe: universe}, Options{Kernel: kernel}))(b)
	assert.OK(b, engine.Fill(b.Context(), universe.Bounds(), life.Soup{Seed: 1, Density: 0.5}))
	return engine
}

// saveSoup spells the rule as it is given, since an old bgolly knows only one way.
func saveSoup(b *testing.B, text string) (path string) {
	path, engine := filepath.Join(b.TempDir(), "soup.rle"), newSoup(b, "", text)
	assert.OK(b, pattern.Save(b.Context(), path, engine, pattern.HeaderOf(engine, pattern.Info{})))
	saved := bytes.Replace(assert.Must(os.ReadFile(path))(b), []byte(engine.Rule().String()), []byte(text), 1)
	assert.OK(b, os.WriteFile(path, saved, 0o600))
	assert.OK(b, engine.Close())
	return path
}

func soupRate(b *testing.B, kernel, text string, generations int64) (cellsPerSecond float64) {
	engine := newSoup(b, kernel, text)
	began := clock.Now()
	assert.OK(b, engine.Step(b.Context(), generations))
	took := clock.Since(began)
	assert.OK(b, engine.Close())
	return float64(soupSide*soupSide*generations) / took.Seconds()
}
