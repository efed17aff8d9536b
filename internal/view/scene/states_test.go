package scene

import (
	"testing"

	"github.com/lucasb-eyer/go-colorful"

	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
)

func TestStatesDifferFromTheBackgroundAndFromEachOther(t *testing.T) {
	const table = "@RULE A\n@TABLE\nn_states:7\nneighborhood:Moore\nsymmetries:none\n"
	rules := lifetest.Rules("/2/3", "345/2/4", "LifeHistory", "WireWorld")
	for _, colours := range []string{"", "1 255 255 255\n2 0 0 0\n3 255 255 0", "0 255 255 255\n1 0 0 0\n2 0 0 90"} {
		rules = append(rules, assert.Must(life.ParseRuleFile(table+"@COLORS\n"+colours))(t))
	}
	for _, rule := range rules {
		for _, palette := range []Palette{Dark, Light, Dark.Named("ember"), Light.Named("grey")} {
			colours := palette.States(rule)
			for state, colour := range colours {
				for other := range state {
					a, _ := colorful.MakeColor(colour)
					b, _ := colorful.MakeColor(colours[other])
					if a.DistanceLab(b) < 0.08 {
						t.Errorf("%s on %v: states %d and %d are %v and %v", rule, palette.Dead, other, state, b, a)
					}
				}
			}
		}
	}
}
