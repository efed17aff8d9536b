package cli

import (
	"errors"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"gpulife/internal/engine/cluster"
	"gpulife/internal/engine/start"
	"gpulife/life"
	"gpulife/pattern"
)

const patternHelp = `
PATTERN is a file, - for standard input, a built-in name such as acorn (see
'gpulife patterns'), an apgcode such as xq4_153, or a soup from a search, as
soup:ROOT:NUMBER.`

// startHelp is for the commands that also take --random.
const startHelp = patternHelp + ` With --random, it is a PNG or JPEG image that sets the soup's
density from place to place.`

const (
	standardStream = start.StandardInput
	defaultSide    = 4096
	defaultDensity = 0.5

	torusEdges, deadEdges, infiniteEdges = "torus", "dead", "infinite"
)

// startFlags describe the first generation.
type startFlags struct {
	size    option[size]
	edges   option[string]
	rule    option[ruleAndGrid]
	folders *[]string
	density option[float64]
	seed    option[uint64]
	image   imageFlags
}

func (f *startFlags) define(command *cobra.Command) {
	command.Args = maxArgs(1)
	command.ValidArgsFunction = completePattern
	f.size.define(command, "size WxH", sizeUpTo(life.MaxCoordinate),
		"the grid, in cells; one number is a square (default: a pattern's own, or 4096 for a soup)")
	defineChoice(command, &f.edges, "edges", []string{torusEdges, deadEdges, infiniteEdges},
		"what lies past the sides (default torus); with infinite, --size is only the soup's")
	f.rule.define(command, "rule RULE", parseRule,
		"such as B36/S23, 345/2/4, WireWorld, FILE.rule or B3/S23:T64,64 (default: the pattern's, or B3/S23)")
	f.folders = defineRuleFolders(command)
	f.density.define(command, "random DENSITY", parseDensity, "start from a soup, such as 0.5 or 50%")
	f.seed.define(command, "seed N", parseSeed, "the soup's seed (default: chosen and shown)")
	f.image.define(command)
}

func (f *startFlags) describesRun() bool {
	return f.size.given || f.edges.given || f.rule.given || f.density.given
}

// givenStart is a start as the command line gave it.
type givenStart struct {
	start.Start
	// arguments would give the same start on another command line.
	arguments []string
}

// resolve opens the pattern. With none, the start is a soup, unless it may be
// empty and no flag asks for one.
func (f *startFlags) resolve(command *cobra.Command, args []string, mayBeEmpty bool) (_ *givenStart, err error) {
	if err := f.image.check(args); err != nil {
		return nil, err
	}
	s := &givenStart{}
	s.Soup = life.Soup{Seed: f.seed.or(start.NewSeed()), Density: f.density.or(defaultDensity)}
	if len(args) > 0 {
		s.File = cluster.SnapshotAt(args[0])
		if len(f.image.arguments()) == 0 { // otherwise the file alone would give other cells
			s.Stamp = start.StampOf(args[0]).With(readingOptions(command))
		}
		if s.Pattern, err = f.image.read(command, args[0]); err != nil {
			return nil, err
		}
		if s.Pattern, err = underRule(command, &f.rule, s.Pattern); err != nil {
			return nil, err
		}
		if err := checkOutputSpares(command, s.Pattern); err != nil {
			return nil, errors.Join(err, s.Close())
		}
		s.Source = args[0]
		s.arguments = append([]string{args[0]}, f.image.arguments()...)
		s.Config.Rule = s.Pattern.Rule
	} else {
		if err := findRule(&f.rule, pattern.RuleSearch{}); err != nil {
			return nil, err
		}
		s.Config.Rule = f.rule.value.rule
	}
	if err := checkOutputHolds(command, s.Config.Rule); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	for _, name := range []string{"size", "edges", "rule"} {
		if flag := command.Flags().Lookup(name); flag.Changed {
			s.arguments = append(s.arguments, "--"+name, flag.Value.String())
		}
	}
	for _, folder := range *f.folders {
		s.arguments = append(s.arguments, "--rules", folder)
	}
	switch {
	case s.Pattern == nil:
		err = f.resolveSoup(s, mayBeEmpty)
	case f.density.given:
		err = f.resolveImageSoup(command, s)
	default:
		err = f.resolvePattern(command, s)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	if err := s.Config.Validate(); err != nil {
		return nil, errors.Join(usageError{err}, s.Close())
	}
	return s, nil
}

func (f *startFlags) resolveSoup(s *givenStart, mayBeEmpty bool) (err error) {
	extent := f.size.or(size{defaultSide, defaultSide})
	if s.Config.Universe, err = f.universe(torusOf(extent)); err != nil {
		return err
	}
	if !mayBeEmpty || f.density.given || f.seed.given {
		s.SoupArea = start.SoupArea(s.Config.Universe, extent.width, extent.height)
		s.arguments = append(s.arguments, soupArguments(s.Soup)...)
	}
	return nil
}

func (f *startFlags) resolveImageSoup(command *cobra.Command, s *givenStart) (err error) {
	width, height := s.Pattern.ImageSize()
	if width == 0 {
		return usagef("start from %q or from --random, not both; only a PNG or JPEG image can shape a soup", s.Source)
	}
	extent := f.size.or(size{width, height})
	if s.Config.Universe, err = f.universe(torusOf(extent)); err != nil {
		return err
	}
	area := start.SoupArea(s.Config.Universe, extent.width, extent.height)
	if err := s.UseImageAsDensity(area); err != nil {
		return err
	}
	const unnoticed = 0.1
	trueHeight := max(1, math.Round(float64(area.Width)*float64(height)/float64(width)))
	if math.Abs(float64(area.Height)/trueHeight-1) > unnoticed {
		warn(command, "warning: the %dx%d image is stretched to %dx%d; --size %[3]dx%.0[5]f would keep its shape",
			width, height, area.Width, area.Height, trueHeight)
	}
	s.arguments = append(s.arguments, soupArguments(s.Soup)...)
	s.Pattern.Info = s.origin()
	return nil
}

func (f *startFlags) resolvePattern(command *cobra.Command, s *givenStart) (err error) {
	if f.seed.given {
		warn(command, "warning: --seed is for a soup, and does not change %s", s.Source)
	}
	if s.Config.Universe, err = f.universe(s.Pattern.Universe); err != nil {
		return err
	}
	s.Pattern = s.Pattern.On(s.Config.Universe)
	showWarnings(command, s.Pattern)
	if f.size.given && !s.Config.Universe.Finite() {
		warn(command, "warning: on an infinite grid --size is for a soup, and does not change %s", s.Source)
	}
	return nil
}

func torusOf(s size) life.Universe {
	return life.Universe{Edges: life.Torus, Width: s.width, Height: s.height}
}

func soupArguments(soup life.Soup) []string {
	density := strconv.FormatFloat(soup.Density, 'g', -1, 64)
	return []string{"--random", density, "--seed", strconv.FormatUint(soup.Seed, 10)}
}

// universe applies the flags to the universe that a start has without them.
func (f *startFlags) universe(own life.Universe) (life.Universe, error) {
	if f.rule.value.suffix != "" {
		return f.suffixUniverse()
	}
	sized := func(s size) (life.Universe, error) {
		edges := map[string]life.Edges{torusEdges: life.Torus, deadEdges: life.Dead}[f.edges.or(torusEdges)]
		return life.Universe{Edges: edges, Width: s.width, Height: s.height}, nil
	}
	switch {
	case f.edges.value == infiniteEdges:
		return life.Universe{}, nil
	case f.size.given:
		return sized(f.size.value)
	case !f.edges.given:
		return own, nil
	case own == life.Universe{}:
		return own, usagef("--edges %s needs a --size, as the pattern has no grid of its own", f.edges.value)
	}
	return sized(size{own.Width, own.Height})
}

// suffixUniverse is the grid in --rule, which the other flags must not contradict.
func (f *startFlags) suffixUniverse() (life.Universe, error) {
	grid, suffix, s := f.rule.value.grid, f.rule.value.suffix, f.size.value
	named := map[life.Edges]string{life.Torus: torusEdges, life.Dead: deadEdges}[grid.Edges]
	if grid == (life.Universe{}) {
		named = infiniteEdges
	}
	if f.edges.or(named) != named {
		return grid, usagef("--edges %s disagrees with the rule's %s; leave one out", f.edges.value, suffix)
	}
	if f.size.given && grid.Finite() && s != (size{grid.Width, grid.Height}) {
		return grid, usagef("--size %dx%d disagrees with the rule's %s; leave one out", s.width, s.height, suffix)
	}
	return grid, nil
}

// info is what a saved result says about where it came from.
func (s *givenStart) info() pattern.Info {
	if s.Pattern != nil {
		return s.Pattern.Info
	}
	return s.origin()
}

func (s *givenStart) origin() pattern.Info {
	return pattern.Info{Comments: []string{"Started with " + shellLine(s.arguments)}}
}
