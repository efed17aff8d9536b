package verify

import (
	"context"
	"errors"
	"iter"
	"math/bits"
	"math/rand/v2"
	"slices"

	"gpulife/internal/engine/hashlife"
	"gpulife/internal/engine/start"
	"gpulife/internal/headless/verify/edgecases"
	"gpulife/life"
)

const (
	// casesPerRound share a kernel and a rule, as each new pair must be compiled.
	casesPerRound = edgecases.Kinds / 2
	suiteRules    = 7
	// soupSide is how far a case's soup reaches along an infinite side.
	soupSide = 48
)

// replicator is B1357/S1357. Every change spreads at one cell per generation, so
// it shows a halo that is too thin, which Life seldom does.
var replicator = life.NewRule(func(n life.Neighbourhood) bool {
	const centre = 16
	return bits.OnesCount16(uint16(n&^centre))%2 == 1
})

// Case is a start to check.
type Case struct {
	start.Start
	// Kernel counts from 0, the one in everyday use.
	Kernel      int
	Generations int64
	// Long marks a case that is too long for the reference, and so is of use
	// only with a second engine.
	Long bool
	// Mixed gives the soup all of its rule's states, which no flags can do.
	Mixed bool
}

const (
	// shortEssentials take Life through every topology, and the replicator
	// through half of them.
	shortEssentials = 3 * casesPerRound
	// EssentialCases is how many of the suite's cases should always be run: the
	// short essential ones, the two long ones, and a few with more states or range.
	EssentialCases = shortEssentials + 2 + essentialFamilies
)

// longCases show what a schedule gets wrong only within a long step. The
// replicator's plane grows at a cell per generation. The thin soup leaves most
// tiles asleep, and a few busy ones that wake their neighbours.
func longCases(seed uint64) []Case {
	growing := start.Start{
		Config: life.Config{Rule: replicator}, Soup: life.Soup{Seed: seed, Density: 0.375},
		SoupArea: start.SoupArea(life.Universe{}, soupSide, soupSide),
	}
	thin := start.Start{
		Soup: life.Soup{Seed: seed, Density: 0.03}, SoupArea: start.SoupArea(life.Universe{}, 2048, 1536),
	}
	return []Case{
		{Start: growing, Generations: cycleLength, Long: true},
		{Start: thin, Generations: cycleLength, Long: true},
	}
}

// Suite yields awkward cases, the most telling first, so that any time allowed
// is well spent. After the essential ones come the other families, and then rounds
// take turns between the other kernels and the other rules.
func Suite(seed uint64, kernels int) iter.Seq[Case] {
	rules := slices.Insert(edgecases.Rules(seed, suiteRules-1), 1, replicator)
	type round struct{ kernel, rule int }
	rounds := []round{{}, {}}
	for i := 1; i < max(kernels, len(rules)); i++ {
		if i < len(rules) {
			rounds = append(rounds, round{rule: i})
		}
		if i < kernels {
			rounds = append(rounds, round{kernel: i, rule: 1})
		}
	}
	return func(yield func(Case) bool) {
		random := rand.New(rand.NewPCG(seed, 0))
		for i := range len(rounds) * casesPerRound {
			if i == shortEssentials {
				for _, c := range append(longCases(seed), familyCases(seed)...) {
					if !yield(c) {
						return
					}
				}
			}
			r := rounds[i/casesPerRound]
			universe := edgecases.Universe(random, i+i/(4*casesPerRound)*casesPerRound)
			soup := start.Start{
				Config:   life.Config{Rule: rules[r.rule], Universe: universe},
				Soup:     life.Soup{Seed: uint64(random.Uint32()), Density: 0.375},
				SoupArea: start.SoupArea(universe, soupSide, soupSide),
			}
			generations := segmentLength + []int64{1, 5, segmentLength}[i%3]
			if !yield(Case{Start: soup, Kernel: r.kernel, Generations: generations}) {
				return
			}
		}
	}
}

// planeSuite is for HashLife. It has a case of long leaps, and then the Suite's soups on the plane.
func planeSuite(seed uint64) iter.Seq[Case] {
	soup := start.Start{
		Soup: life.Soup{Seed: seed, Density: 0.375}, SoupArea: start.SoupArea(life.Universe{}, soupSide, soupSide),
	}
	return func(yield func(Case) bool) {
		if !yield(Case{Start: soup, Generations: 4 * longCycle, Long: true}) {
			return
		}
		for c := range Suite(seed, 1) {
			c.Config.Universe = life.Universe{}
			if hashlife.Runs(c.Config.Rule) && !yield(c) {
				return
			}
		}
	}
}

// Run describes the case to [Watch]. For a pattern, the caller sets its Start.
func (c Case) Run() Run {
	if c.Mixed {
		return c.mixedRun()
	}
	run := Run{
		Load: c.Load,
		Start: func(_ context.Context, area life.Rect) (*life.Bitmap, error) {
			cells, cellsErr := life.NewBitmap(area)
			soup, soupErr := life.NewBitmap(area.Intersect(c.SoupArea))
			if err := errors.Join(cellsErr, soupErr); err != nil {
				return nil, err
			}
			c.Soup.Fill(soup)
			cells.Copy(soup)
			return cells, nil
		},
		Generations: c.Generations,
	}
	if c.Long {
		run.Effort = leastEffort
	}
	return run
}

// Check loads an engine and makes the whole run.
func Check(ctx context.Context, engine life.Engine, run Run) (Coverage, error) {
	if err := run.Load(ctx, engine); err != nil {
		return Coverage{}, err
	}
	watched, err := Watch(ctx, engine, run)
	if err != nil {
		return Coverage{}, err
	}
	err = watched.Step(ctx, run.Generations)
	return watched.Coverage(), errors.Join(err, watched.closeSecond())
}
