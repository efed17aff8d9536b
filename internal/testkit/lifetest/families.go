package lifetest

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"gpulife/internal/headless/verify/edgecases"
	"gpulife/life"
)

// Families is Random for rules with more states or range. Each rule runs on so many kinds of universe.
func Families(t *testing.T, newEngine Constructor, rules []life.Rule, options Options) {
	for i, rule := range rules {
		for round := range options.Cases {
			random := rand.New(rand.NewPCG(options.Seed+uint64(round), uint64(i)))
			config := life.Config{Rule: rule, Universe: edgecases.Universe(random, 7*i+round+int(options.Seed))}
			// A family that cannot have this universe gets the plane.
			if options.onPlane || config.Validate() != nil {
				config.Universe = life.Universe{}
			}
			t.Run(fmt.Sprintf("%.40s/%d", rule, round), func(t *testing.T) {
				script{newPair(t, newEngine, config), random, edgecases.Stage(random, config.Universe)}.run()
			})
		}
	}
}

// FamiliesOnPlane is Families for an engine that has no bounded grids.
func FamiliesOnPlane(t *testing.T, newEngine Constructor, rules []life.Rule, options Options) {
	options.onPlane = true
	Families(t, newEngine, rules, options)
}

// Rules reads some that are known to be right.
func Rules(texts ...string) (rules []life.Rule) {
	for _, text := range texts {
		rule, _, err := life.ParseRule(text)
		if err != nil {
			panic(err)
		}
		rules = append(rules, rule)
	}
	return rules
}

// RulesWithStates returns a few of each family on the 3x3 neighbourhood, some of them random.
func RulesWithStates(seed uint64) []life.Rule {
	random := rand.New(rand.NewPCG(seed, 1))
	rules := Rules("/2/3", "345/2/4", "LifeHistory", "B2/S34HHistory", "B0123478/S01234678History", "LifeSuper")
	for _, states := range []int{5 + random.IntN(12), 130 + random.IntN(127)} {
		rules = append(rules, Rules(fmt.Sprintf("%s/3/%d", digits(random), states))...)
	}
	rules = append(rules, Rules("2-a3/2ce3/6", "B2-a/S12Super", "WireWorld", "JvN29", "Hutton32")...)
	for _, neighbourhood := range []string{"Moore", "vonNeumann", "hexagonal", "oneDimensional"} {
		rule, err := life.ParseRuleFile(RandomTable(random, neighbourhood, "none"))
		if err != nil {
			panic(err)
		}
		rules = append(rules, rule)
	}
	return rules
}

func digits(random *rand.Rand) (text string) {
	for digit := range 9 {
		if random.IntN(2) == 0 {
			text += fmt.Sprint(digit)
		}
	}
	return text
}

// RulesWithRange returns Larger than Life rules of short range, with random neighbourhoods among them.
func RulesWithRange(seed uint64) []life.Rule {
	random := rand.New(rand.NewPCG(seed, 2))
	texts := []string{
		"R5,C2,S33-57,B34-45", "R2,C2,S2-3,B3,N@C91893", "R1,C3,S4-8,B4-6,NW1234113A3,021", "R3,C2,S24-31,B24-28,NG",
		"R2,C2,S3-9,B0-2,7", "R2,C2,S1-4,12,B0,5,NN", "R2,C4,S4-9,B6-7,NL", "R2,C2,S4-7,9-12,B4,11-12,NB",
	}
	for range 4 {
		least := 2 + random.IntN(3)
		texts = append(texts, fmt.Sprintf("R%d,C%d,S%d-%d,B%d-%d,N%c", 3+random.IntN(5), random.IntN(7),
			least, least+random.IntN(5), least+1, least+1+random.IntN(3), "MNC2BD+X*#HA3"[random.IntN(13)]))
	}
	return Rules(texts...)
}

// LongRanges steps a few cells under rules that reach past a band of rows, a tile's middle, and a whole tile.
func LongRanges(t *testing.T, newEngine Constructor) {
	for _, text := range []string{
		"R17,C2,S1,B2,NX:T300,290", "R40,C3,S0,B2,N+", "R130,C2,S0-1,B2,NX:P700,600", "R130,C2,S0,B2,N3:T512,260",
		"R300,C3,S0,B2,NX", "R500,C2,S0,B2,N+:T1001,1280", "R257,C2,S1,B2,N#:P900,513",
	} {
		t.Run(text, func(t *testing.T) {
			rule, universe, err := life.ParseRule(text)
			p := newPair(t, newEngine, life.Config{Rule: rule, Universe: universe})
			p.must(err)
			// The cells lie around a corner, of the universe if it has one.
			reach := int64(rule.Range())
			area := life.Rect{X: -reach / 2, Y: -reach / 2, Width: reach, Height: reach}
			if universe.Finite() {
				area.X, area.Y = universe.Bounds().X, universe.Bounds().Bottom()-reach
			}
			cells, random := smallBitmap(area), rand.New(rand.NewPCG(1, 3))
			for range 3 {
				cells.Set(area.X+random.Int64N(reach), area.Y+random.Int64N(reach), true)
			}
			p.write(cells)
			for range 2 {
				p.step(1, 1)
				p.check()
				// The reference takes long over each cell, so only a few are kept.
				p.thin(random)
			}
			p.step(2, 1)
			p.check()
		})
	}
}

// thin leaves one cell in each of the first few squares that have any.
func (p *pair) thin(random *rand.Rand) {
	areas, err := p.want.Occupied(p.t.Context())
	p.must(err)
	var kept []*life.Bitmap
	for _, index := range random.Perm(len(areas))[:min(len(areas), 2)] {
		cells, err := p.want.Read(p.t.Context(), areas[index])
		p.must(err)
		first := cells.Bounds()
		for x := range cells.Runs(first.Y) {
			kept = append(kept, cells.Crop(life.Rect{X: x, Y: first.Y, Width: 1, Height: 1}))
			break
		}
	}
	p.fill(p.want.Universe().Bounds(), life.Soup{})
	for _, cell := range kept {
		p.write(cell)
	}
}
