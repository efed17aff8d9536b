package cpuref_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"gpulife/cpuref"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/gollytest"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
	"gpulife/pattern"
)

func TestOtherFamiliesEvolveAsInGolly(t *testing.T) {
	for algorithm, rules := range map[string][]string{
		"Generations": {
			"/2/3", "345/2/4:K50*,41", "23/3/200:T50,41", "34/2/4H", "12/1/3V:P50,41", "2-a3/2ce3/6:S45",
			"MAPNq1x7c0ZkT3uYb5eHw9LmA/5", "MAPNq1x7A/3",
		},
		"Larger than Life": {
			"R5,C0,M1,S34..58,B34..45,NM:T50,41", "R3,C4,M0,S3..6,B3..4,NN:P50,41",
			"R4,C0,M1,S14..25,B15..19,NC:T51,40",
		},
		"JvN":        {"JvN29", "Nobili32", "Hutton32:T50,41"},
		"RuleLoader": {"WireWorld", "LifeHistory"},
	} {
		for _, text := range rules {
			t.Run(text, func(t *testing.T) {
				rule, universe, err := life.ParseRule(text)
				assert.OK(t, err)
				compareStatesWithGolly(t, algorithm, text, life.Config{Rule: rule, Universe: universe})
			})
		}
	}
}

func TestRandomTablesEvolveAsInGolly(t *testing.T) {
	for neighbourhood, symmetries := range map[string]string{
		"Moore":          "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute",
		"vonNeumann":     "none rotate4 rotate4reflect reflect_horizontal permute",
		"hexagonal":      "none rotate2 rotate3 rotate6 rotate6reflect permute",
		"oneDimensional": "none reflect permute",
	} {
		for i, symmetry := range strings.Fields(symmetries) {
			t.Run(neighbourhood+"/"+symmetry, func(t *testing.T) {
				text := lifetest.RandomTable(rand.New(rand.NewPCG(1, uint64(i))), neighbourhood, symmetry)
				rule := assert.Must(life.ParseRuleFile(text))(t)
				compareStatesWithGolly(t, "RuleLoader", rule.String(), life.Config{Rule: rule})
			})
		}
	}
}

// Golly 3.3 lacks these rules. Each checksum is that of cells which Golly 5.1 gave too.
func TestNewerRulesEvolveAsInGolly5(t *testing.T) {
	for text, want := range map[string]uint64{
		"LifeSuper":                          0x7e9955325ca8854a,
		"B2/S34HSuper":                       0xd532a943787bd086,
		"B13/S12VSuper":                      0x675285aa7044dbe6,
		"B0123478/S01234678Super":            0x7e9955325ca8854a,
		"B/S01234VHistory":                   0xe53398ae31f661a4,
		"MAPNq1x7c0ZkT3uYb5eHw9LmAHistory":   0xf595ee8702ccf07a,
		"R2,C3,S8-16,B9-14,NL:T50,44":        0x1cd1edbd432ef0a1,
		"R2,C3,S8-16,B9-14,NL:P50,42":        0x1eeb8c81e42c143e,
		"R1,C2,M1,S6..8,B5..6,NG":            0xbe300e2eae268232,
		"R1,C3,S8-19,B9-15,NW1234113A3,021L": 0x36be92bc1e95a069,
		"R2,C2,S9-14,B0-8,12":                0x511a76f2408bf7a5,
		"R2,C2,S9-24,B0-8,12":                0x867f7afdde46409c,
	} {
		rule, universe, err := life.ParseRule(text)
		assert.OK(t, err)
		engine := soupOfAllStates(t, life.Config{Rule: rule, Universe: universe})
		if got := censusAfter(t, engine, soupGenerations).Checksum; got != want {
			t.Errorf("%s gives %#x, want %#x", text, got, want)
		}
	}
}

const soupGenerations = 4

func soupOfAllStates(t *testing.T, config life.Config) *cpuref.Engine {
	random, count := rand.New(rand.NewPCG(3, 4)), config.Rule.States()
	soup := assert.Must(life.NewBitmap(life.Rect{X: -20, Y: -20, Width: 40, Height: 40}))(t)
	for i := range int64(40 * 40) {
		states := []int{0, 1, random.IntN(count), random.IntN(count), random.IntN(count)}
		soup.SetState(i%40-20, i/40-20, uint8(states[random.IntN(len(states))]))
	}
	engine := assert.Must(cpuref.New(config))(t)
	assert.OK(t, engine.Write(t.Context(), soup))
	return engine
}

// compareStatesWithGolly gives Golly the rule as it was typed.
func compareStatesWithGolly(t *testing.T, algorithm, typed string, config life.Config) {
	engine, rule := soupOfAllStates(t, config), config.Rule
	var text strings.Builder
	assert.OK(t, pattern.Write(t.Context(), &text, pattern.RLE, engine, pattern.HeaderOf(engine, pattern.Info{})))
	file := strings.Replace(text.String(), rule.String()+config.Universe.Suffix(), typed, 1)

	golly := gollytest.EvolveBy(t, algorithm, rule, file, soupGenerations)
	bounds := censusAfter(t, engine, soupGenerations).Bounds
	got := assert.Must(engine.Read(t.Context(), bounds))(t)
	want := assert.Must(golly.Read(t.Context(), golly.Bounds()))(t)
	if bounds.Width == 0 || !got.Equal(want.Translate(bounds.X-want.Area().X, bounds.Y-want.Area().Y)) {
		t.Errorf("cells in %v differ from Golly's in %v", got.Area(), want.Area())
	}
}
