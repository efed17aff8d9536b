package life

import (
	"math/rand/v2"
	"testing"
)

func TestATreeGivesWhatItsRuleDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, text := range []string{
		"/2/3", "345/2/4", "23/3/256", "34/2/4H", "2-a/2/3", "LifeHistory", "B2/S34HHistory", "LifeSuper",
		"B2-a/S12Super", "B0123478/S01234678Super", "B13/S12VSuper", "WireWorld", "JvN29", "Nobili32",
		"Hutton32",
	} {
		rule, _, err := ParseRule(text)
		if err != nil {
			t.Fatal(err)
		}
		for range 200_000 {
			// A few states in each square make the rarer cases likely.
			states := []int{0, 1, random.IntN(rule.States()), random.IntN(rule.States()), random.IntN(rule.States())}
			var cells Square
			for i := range cells {
				cells[i] = uint8(states[random.IntN(len(states))])
			}
			if got, want := rule.Tree().Next(&cells), rule.Next(cells); got != want {
				t.Fatalf("%s: %v gives %d, want %d", text, cells, got, want)
			}
		}
	}
}
