package lifetest

import (
	"testing"

	"gpulife/life"
)

// Twists takes long steps on Klein bottles, under a rule that is the same in one mirror and not in the other.
func Twists(t *testing.T, newEngine Constructor) {
	const northAndBothSides = 0o250
	lopsided := life.NewRule(func(n life.Neighbourhood) bool { return n != northAndBothSides && life.Rule{}.Lives(n) })
	for _, grid := range []string{"K5*,3", "K70*,40", "K40,70*", "K300*+1,34", "K34,258*+1"} {
		t.Run(grid, func(t *testing.T) {
			_, universe, err := life.ParseRule("Life:" + grid)
			if err != nil {
				t.Fatal(err)
			}
			p := newPair(t, newEngine, life.Config{Rule: lopsided, Universe: universe})
			p.fill(universe.Bounds(), life.Soup{Seed: 1, Density: 0.4})
			p.run(64, 32)
		})
	}
}
