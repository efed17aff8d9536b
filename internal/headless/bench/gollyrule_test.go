package bench

import (
	"errors"
	"testing"

	"gpulife/internal/machine"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
)

// A run is called too short only after its result has been found right.
func TestGollyIsGivenEachFamilyInItsOwnTerms(t *testing.T) {
	rules := lifetest.Rules("345/2/4", "R5,C2,S33-57,B34-45", "R2,C3,S3,B2-3,NN", "LifeHistory", "WireWorld", "JvN29")
	fromFile := assert.Must(life.ParseRuleFile("@RULE Fading\n@TABLE\nn_states:3\nneighborhood:vonNeumann\n" +
		"symmetries:rotate4\n1,1,0,0,0,2\n0,2,0,0,0,1\n"))(t)
	b := Bench{Oracle: machine.Processor("").NewEngine, Repeats: 1}
	for _, rule := range append(rules, fromFile) {
		task := Task{Rule: rule, Side: 40, Generations: 5, Unbounded: rule.Counting() == nil}
		if _, err := b.Golly(t.Context(), task); err != nil && !errors.Is(err, errTooShort) {
			t.Errorf("%s: %v", rule, err)
		}
	}
}

func TestLargerThanLifeMeetsGollyOnATorusAndHashLifeNowhere(t *testing.T) {
	plan := Plan{
		Candidates: []Candidate{{Engine: Golly, Optional: true}, {Engine: Hash}, {Engine: GollyHash}},
		Sides:      []int64{64}, Edges: []string{Torus, Infinite}, Rule: &lifetest.Rules("R5,C2,S33-57,B34-45")[0],
	}
	trials := plan.Trials()
	if len(trials) != 2 || trials[0].Kernel != "Larger than Life" || trials[0].Task.Unbounded {
		t.Errorf("got %+v", trials)
	}
}
