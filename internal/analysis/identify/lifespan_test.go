package identify

import (
	"testing"

	"gpulife/internal/testkit/assert"
)

func TestComparingEveryGenerationGivesTheLifespan(t *testing.T) {
	s := &identification{engine: load(t, newCPU, "b-heptomino", "Life")}
	if err := s.keepState(t.Context()); err != nil {
		t.Fatal(err)
	}
	if err := s.goTo(t.Context(), 300); err != nil {
		t.Fatal(err)
	}
	a, _, err := provedAsh(t.Context(), s.engine, 4, 0)
	if a == nil {
		t.Fatalf("there is no ash: %v", err)
	}
	for from, want := range map[int64]int64{0: 148, 147: 148, 148: 148, 200: 200, 300: 300} {
		if got := assert.OrPanic(s.lastMismatch(t.Context(), a, from)); got != want {
			t.Errorf("from %d the lifespan is %d, want %d", from, got, want)
		}
	}
}
