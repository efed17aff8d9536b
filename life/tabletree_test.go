package life_test

import (
	"math/rand/v2"
	"testing"

	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
)

func TestATablesTreeGivesWhatItsLinesDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, kind := range [][2]string{
		{"Moore", "rotate8reflect"}, {"Moore", "permute"}, {"vonNeumann", "none"}, {"vonNeumann", "permute"},
		{"hexagonal", "rotate3"}, {"oneDimensional", "reflect"},
	} {
		rule := assert.Must(life.ParseRuleFile(lifetest.RandomTable(random, kind[0], kind[1])))(t)
		for range 20_000 {
			// With few states in a square, the later lines get their turn.
			states := random.Perm(rule.States())[:1+random.IntN(rule.States())]
			var cells life.Square
			for i := range cells {
				cells[i] = uint8(states[random.IntN(len(states))])
			}
			if got, want := rule.Tree().Next(&cells), rule.Next(cells); got != want {
				t.Fatalf("%v gives %d, want %d, under:\n%s", cells, got, want, rule.Definition())
			}
		}
	}
}
