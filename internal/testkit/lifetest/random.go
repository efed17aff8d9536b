package lifetest

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"gpulife/internal/headless/verify/edgecases"
	"gpulife/life"
)

// caseBudget is roughly how many cell updates one case asks of the reference.
const caseBudget = 5_000_000

// Random runs random edits and steps over awkward sizes, every kind of
// universe, and random rules. It is the part to repeat for each kernel.
func Random(t *testing.T, newEngine Constructor, options Options) {
	options = options.withDefaults()
	rules := edgecases.Rules(options.Seed, options.Rules)
	for i := range options.Cases {
		random := rand.New(rand.NewPCG(options.Seed, uint64(i)))
		config := life.Config{
			// Shift the rules for each round of universes, to get new pairs.
			Rule:        rules[(i+i/edgecases.Kinds)%len(rules)],
			Universe:    edgecases.Universe(random, i+int(options.Seed%edgecases.Kinds)),
			StepSettled: random.IntN(8) == 0,
		}
		if options.onPlane {
			config.Universe = life.Universe{}
		}
		if random.IntN(4) == 0 && config.Universe.Finite() && plainEdges(config.Universe) {
			config.Universe = config.Universe.Band(random.Int64N(2000)-1000, config.Universe.Height)
		}
		t.Run(fmt.Sprintf("case%03d", i), func(t *testing.T) {
			s := script{newPair(t, newEngine, config), random, edgecases.Stage(random, config.Universe)}
			s.run()
		})
	}
}

func plainEdges(u life.Universe) bool {
	return u.Edges <= life.Torus && u.ShiftX == 0 && u.ShiftY == 0
}

// script does random things to a pair.
type script struct {
	*pair
	random *rand.Rand
	// editArea is where the edits go.
	editArea life.Rect
}

func (s script) run() {
	const rounds = 5
	generations := min(max(caseBudget/(s.editArea.Width*s.editArea.Height), 4*rounds), 400) / rounds
	// The reference is slower under the other families.
	if rule := s.want.Rule(); rule.Family() != life.TwoState {
		generations = max(generations/int64(4*rule.Range()*rule.Range()), 3)
	}
	if !s.want.Universe().Finite() {
		// Most random rules grow at one cell per generation.
		generations = min(generations, 24)
	}
	s.fill(s.editArea, life.Soup{Seed: s.random.Uint64(), Density: 0.1 + 0.5*s.random.Float64()})
	if s.want.Rule().States() > 2 {
		cells, err := s.want.Read(s.t.Context(), s.editArea)
		s.must(err)
		s.addStates(cells)
		s.write(cells)
	}
	s.check()
	for range rounds {
		s.advance(generations)
		s.check()
		s.checkArea(s.area())
		for range s.random.IntN(3) {
			s.edit()
		}
		// Skip some checks, because a check may refresh what an edit left stale.
		if s.random.IntN(2) == 0 {
			s.check()
		}
	}
}

func (s script) advance(limit int64) {
	switch s.random.IntN(5) {
	case 0:
		length := 1 + s.random.Int64N(min(limit/3, 16))
		s.step(length, int(limit/length))
	case 1:
		ctx := EndAfter(s.t.Context(), s.random.IntN(6))
		if err := s.tryStep(ctx, limit); !errors.Is(err, context.Canceled) {
			s.must(err)
		}
	case 2:
		s.step(limit|1, 1)
	default:
		s.step(1+s.random.Int64N(limit), 1)
	}
}

func (s script) edit() {
	area := s.area()
	soup := life.Soup{Seed: s.random.Uint64(), Density: s.random.Float64()}
	switch s.random.IntN(7) {
	case 0:
		s.fill(area, soup)
	case 1:
		s.fill(area, life.Soup{})
	case 2:
		s.setGeneration(s.random.Int64N(1 << 40))
	case 3:
		s.fill(s.want.Universe().Bounds(), life.Soup{})
		s.fill(area, soup)
	case 4:
		area.Width, area.Height = 1, 1
		fallthrough
	default:
		cells := smallBitmap(area)
		soup.Fill(cells)
		s.addStates(cells)
		s.write(cells)
	}
}

// addStates gives some of the live cells any state of the rule.
func (s script) addStates(cells *life.Bitmap) {
	states, area := s.want.Rule().States(), cells.Area()
	for y := area.Y; y < area.Bottom() && states > 2; y++ {
		for x := area.X; x < area.Right(); x++ {
			if cells.Get(x, y) && s.random.IntN(3) == 0 {
				cells.SetState(x, y, uint8(1+s.random.IntN(states-1)))
			}
		}
	}
}

// area returns a rectangle in editArea that may reach past its sides.
func (s script) area() life.Rect {
	around := s.editArea.Grow(3)
	x, y := s.random.Int64N(around.Width), s.random.Int64N(around.Height)
	width := 1 + s.random.Int64N(around.Width-x)
	height := 1 + s.random.Int64N(around.Height-y)
	return life.Rect{X: around.X + x, Y: around.Y + y, Width: width, Height: height}
}
