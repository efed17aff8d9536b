package cpusimd

import (
	"fmt"
	"strings"
	"testing"

	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
)

func TestEveryKernelRunsOtherFamilies(t *testing.T) {
	for i, kernel := range Kernels() {
		t.Run(kernel, func(t *testing.T) {
			newEngine, seed := engines(Options{Kernel: kernel, Threads: 1 + i%2}), uint64(2+i)
			lifetest.Families(t, newEngine, lifetest.RulesWithStates(seed), lifetest.Options{Cases: 2, Seed: seed})
			lifetest.Families(t, newEngine, lifetest.RulesWithRange(seed), lifetest.Options{Cases: 1, Seed: seed})
		})
	}
}

// This table has no symmetry, and its tree looks at only five cells.
func TestATableOfFourNeighboursConforms(t *testing.T) {
	rule := assert.Must(life.ParseRuleFile("@RULE Skewed\n@TABLE\nn_states:5\n" +
		"neighborhood:vonNeumann\nsymmetries:none\n" +
		"var a={0,1,2,3,4}\nvar b={a}\nvar c={a}\n" +
		"0,1,a,0,b,2\n1,a,0,b,c,3\n2,a,b,c,0,1\n3,0,a,b,c,4\n4,a,b,0,c,0\n0,a,3,b,1,1\n"))(t)
	lifetest.Families(t, engines(Options{}), []life.Rule{rule}, lifetest.Options{Cases: 8, Seed: 1})
}

func TestTwists(t *testing.T) { lifetest.Twists(t, engines(Options{})) }

func TestLongRanges(t *testing.T) { lifetest.LongRanges(t, engines(Options{})) }

// Each shape has running sums of its own. The intervals are narrow and many, so a count that is one off shows.
func TestEveryKernelCountsEveryNeighbourhood(t *testing.T) {
	texts := []string{"R4,C2,S%[1]s,B%[1]s,NG", "R1,C3,S%[1]s,B%[1]s,NW1F3491A27,032"}
	for _, letter := range "MNC2BD+X*#HA3L" {
		texts = append(texts, "R9,C2,S%[1]s,B%[1]s,N"+string(letter))
	}
	for _, text := range texts {
		t.Run(text[strings.Index(text, "N"):], func(t *testing.T) {
			rule := withEveryThirdCount(text)
			if rule.Counting() == nil {
				t.Fatal("the rule was refused")
			}
			expectEveryKernelAgrees(t, rule, life.Universe{Edges: life.Torus, Width: 290, Height: 41}, 2)
		})
	}
}

func TestEveryKernelHoldsLargeCounts(t *testing.T) {
	// In soup, the counts of these rules are around 19,000, 33,000 and 0.
	for _, rule := range lifetest.Rules(
		"R13,C2,S1-19000,B19300-38000,NG", "R15,C3,S9-32767,B32769-60000,NG",
		"R2,C3,S1-300,B200-999,NW"+strings.Repeat("7FFE", 12)+"05,0F3",
	) {
		expectEveryKernelAgrees(t, rule, life.Universe{Edges: life.Torus, Width: 290, Height: 41}, 2)
	}
}

// withEveryThirdCount fills in a rule with as many counts as it can have.
func withEveryThirdCount(format string) (rule life.Rule) {
	for counts, next := "1", 4; ; counts, next = fmt.Sprint(counts, ",", next), next+3 {
		longer, _, err := life.ParseRule(fmt.Sprintf(format, counts))
		if err != nil {
			return rule
		}
		rule = longer
	}
}
