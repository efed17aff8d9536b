package verify

import (
	"context"
	"math/rand/v2"

	"gpulife/internal/engine/start"
	"gpulife/life"
)

// essentialFamilies is how many of familyRules are always run: one for each kind of kernel.
const essentialFamilies = 3

// familyRules stay busy on a soup of mixed states. Their grids have several tiles, or cross a seam.
var familyRules = []struct {
	text        string
	generations int64
}{
	{"345/2/4:T271,65", 33},
	{"LifeSuper:K65*,258", 17},
	{"R5,C2,S33-57,B34-45:T258,65", 7},
	{"LifeHistory:P257,63", 33},
	{"WireWorld:C129,258", 33},
	{"/2/3", 33},
	{"2-a3/2ce3/200:S129", 17},
	{"Nobili32", 17},
	{"R2,C4,S4-9,B6-7,NL:T257,63", 9},
	{"R2,C2,S1-4,12,B0,5,NN:P65,257", 17},
	{"R1,C3,S4-8,B4-6,NW1234113A3,021", 17},
	{"R20,C3,S10-30,B12-22,NX:T41,258", 3},
}

// familyCases cover the kernels for more states and longer range.
func familyCases(seed uint64) (cases []Case) {
	for _, known := range familyRules {
		rule, universe, err := life.ParseRule(known.text)
		if err != nil {
			panic(err) // a test reads them all
		}
		soup := start.Start{
			Config: life.Config{Rule: rule, Universe: universe}, Soup: life.Soup{Seed: seed, Density: 0.5},
			SoupArea: start.SoupArea(universe, soupSide, soupSide),
		}
		cases = append(cases, Case{Start: soup, Generations: known.generations, Mixed: true})
	}
	return cases
}

// mixedRun gives a soup's cells any of the rule's states.
func (c Case) mixedRun() Run {
	cells, _ := life.NewBitmap(c.SoupArea) // the suite's soups are small
	c.Soup.Fill(cells)
	random, area := rand.New(rand.NewPCG(c.Soup.Seed, 1)), c.SoupArea
	for y := area.Y; y < area.Bottom(); y++ {
		for x := area.X; x < area.Right(); x++ {
			if cells.Get(x, y) && random.IntN(3) == 0 {
				cells.SetState(x, y, uint8(1+random.IntN(c.Config.Rule.States()-1)))
			}
		}
	}
	return Run{
		Load: func(ctx context.Context, engine life.Engine) error {
			if err := c.Load(ctx, engine); err != nil {
				return err
			}
			return engine.Write(ctx, cells)
		},
		Start: func(_ context.Context, area life.Rect) (*life.Bitmap, error) {
			part, err := life.NewBitmap(area)
			if err == nil {
				part.Copy(cells)
			}
			return part, err
		},
		Generations: c.Generations,
	}
}
