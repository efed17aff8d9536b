package cpusimd

import (
	"os"
	"strings"
	"testing"

	"gpulife/internal/testkit/assert"
)

// NEON's speed is held as a count, which needs no Arm processor. The generator
// writes one loop in each function, and one machine instruction on each of its lines.
func TestNEONKernelsStayShort(t *testing.T) {
	assembly := string(assert.Must(os.ReadFile("kernels_arm64.s"))(t))
	const blockVectors = BlockSide * BlockSide * BlockGenerations / 128.0
	for _, kernel := range []struct {
		name string
		// vectors is how many times a turn of the loop does its work on 128 cells.
		vectors, most float64
	}{
		{"lifeNEON", sheetColumns, 23.2},
		{"lifeLikeNEON", sheetColumns, 44.6},
		{"lookupNEON", 2, 65.5},
		{"countNEON", 4, 4},
		{"blocksLifeNEON", blockVectors, 42.5},
		{"blocksLifeLikeNEON", blockVectors, 81.7},
	} {
		_, function, _ := strings.Cut(assembly, "TEXT ·"+kernel.name+"(SB)")
		_, loop, _ := strings.Cut(function, "loop:")
		loop, _, found := strings.Cut(loop, "BGT loop")
		if !found {
			t.Fatalf("%s has no loop", kernel.name)
		}
		count := float64(strings.Count(loop, "\n")) / kernel.vectors
		t.Logf("%s takes %.1f instructions per 128 cells", kernel.name, count)
		if count > kernel.most {
			t.Errorf("%s should take at most %v", kernel.name, kernel.most)
		}
	}
}
