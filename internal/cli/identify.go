package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"gpulife/internal/analysis/identify"
	"gpulife/internal/backends"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/headless/progress"
	"gpulife/internal/headless/run"
	"gpulife/life"
)

type identifyFlags struct {
	start  startFlags
	engine engineFlags
	limit  option[int64]
	json   bool
}

func newIdentifyCommand() *cobra.Command {
	var f identifyFlags
	command := &cobra.Command{
		Use:   "identify [PATTERN]",
		Short: "Say what a pattern is, or what it becomes",
		Long: `Say what a pattern, or else a soup, is or becomes: its kind, period and speed,
when it settles, and the objects that it leaves. Escaping spaceships do not delay
the answer. What cannot be proved within --gens is reported as unknown.
` + patternHelp,
		Example: `  gpulife identify acorn
  gpulife identify gosper-gun
  gpulife identify soup:benchseed:592 --json
  gpulife identify --size 1024 --random 50% --seed 1`,
		RunE: f.run,
	}
	f.limit.define(command, "gens N", parseCount,
		fmt.Sprintf("the most generations to look at (default %s)", humanize.Comma(identify.DefaultLimit)))
	f.start.define(command)
	f.engine.define(command)
	addJSONFlag(command, &f.json)
	return command
}

func (f *identifyFlags) run(command *cobra.Command, args []string) (err error) {
	s, err := f.start.resolve(command, args, false)
	if err != nil {
		return err
	}
	defer closing(&err, s)
	if err := identify.Check(s.Config.Rule, s.Config.Universe); err != nil {
		return usageError{err}
	}
	b, err := f.openBackend(command, s)
	if err != nil {
		return err
	}
	defer closing(&err, b)
	display := f.engine.progressFor(command, &b, s.Config.Rule, f.json)
	engine, err := s.NewEngine(command.Context(), b.NewEngine)
	if err != nil {
		return err
	}
	defer closing(&err, engine)

	began, first := time.Now(), engine.Generation()
	bar := display("gen", progress.UnknownTotal)
	result, stopped := identify.Identify(command.Context(), engine, identify.Options{
		Limit:    f.limit.or(identify.DefaultLimit),
		Progress: func(generation int64) { bar.Set(generation - first) },
	})
	bar.Clear()
	where := "at generation " + humanize.Comma(result.Generation)
	if errors.Is(stopped, context.Canceled) {
		stopped = run.Interruption("interrupted " + where)
	} else if stopped != nil {
		return fmt.Errorf("stopped %s: %w", where, stopped)
	}
	report, used := reportIdentity(result, s.Config), b.Used(engine)
	report.Engine, report.Device, report.Seed = used.Engine, used.DeviceName, s.Seed()
	report.Seconds = time.Since(began).Seconds()
	text := report.describe(result, s.Config, stopped == nil)
	return errors.Join(stopped, printResult(command.OutOrStdout(), f.json, report, text))
}

// openBackend gives auto no GPU for a small start, whose many short steps and reads would only wait on one.
func (f *identifyFlags) openBackend(command *cobra.Command, s *givenStart) (backends.Backend, error) {
	options, err := f.engine.options()
	if err != nil {
		return backends.Backend{}, err
	}
	if options.Engine == backends.Auto && options.Device == "" && s.isSmall(command.Context()) {
		return options.On(nil), nil
	}
	return f.engine.open(command)
}

func (s *givenStart) isSmall(ctx context.Context) bool {
	const mostTiles, longestSide = 128, 1 << 16
	area := s.SoupArea
	if s.Pattern != nil {
		area = s.Pattern.Bounds()
	}
	if max(area.Width, area.Height) > longestSide {
		return false
	}
	if s.Pattern == nil {
		return area.Width*area.Height <= mostTiles*sparse.TileSide*sparse.TileSide
	}
	// An error shows again when the pattern is placed.
	tiles, err := s.Pattern.Occupied(ctx)
	return err == nil && len(tiles) <= mostTiles
}

type identityReport struct {
	Kind         identify.Kind    `json:"kind"`
	Apgcode      *string          `json:"apgcode"`
	Name         *string          `json:"name"`
	Period       *int64           `json:"period"`
	Displacement *[2]int64        `json:"displacement"`
	Lifespan     *int64           `json:"lifespan"`
	Objects      map[string]int64 `json:"objects"`
	Generation   int64            `json:"generation"`
	Population   *int64           `json:"population"`
	Rule         string           `json:"rule"`
	Grid         string           `json:"grid,omitempty"`
	Engine       string           `json:"engine"`
	Device       string           `json:"device"`
	Seed         *uint64          `json:"seed,omitempty"`
	Seconds      float64          `json:"seconds"`
}

func reportIdentity(result identify.Result, config life.Config) identityReport {
	report := identityReport{
		Kind: result.Kind, Apgcode: nilIfZero(result.Apgcode), Name: nilIfZero(result.Name),
		Period: nilIfZero(result.Period), Displacement: result.Displacement, Objects: result.Counts(),
		Generation: result.Generation, Population: &result.Population,
		Rule: config.Rule.String(), Grid: strings.TrimPrefix(config.Universe.Suffix(), ":"),
	}
	if result.HasLifespan() {
		report.Lifespan = &result.Lifespan
	}
	if result.Kind == identify.Unknown {
		// An interruption leaves no count.
		report.Population = nilIfZero(result.Population)
	}
	return report
}

func nilIfZero[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

func (r identityReport) describe(result identify.Result, config life.Config, finished bool) string {
	var text fields
	if r.Kind == identify.Unknown && finished {
		text.add("kind", "unknown; a larger --gens looks further")
	} else {
		text.add("kind", "%s", r.Kind)
	}
	if r.Name != nil {
		text.add("name", "%s", *r.Name)
	}
	if r.Apgcode != nil {
		text.add("apgcode", "%s", *r.Apgcode)
	}
	if r.Period != nil {
		text.add("period", "%s", humanize.Comma(*r.Period))
	}
	if move := r.Displacement; move != nil && *move != [2]int64{} {
		text.add("speed", "%s, by (%d, %d) per period", identify.Speed(*move, *r.Period), move[0], move[1])
	}
	if r.Lifespan == nil {
		text.add("generation", "%s", humanize.Comma(r.Generation))
	} else if r.Period == nil {
		text.add("lifespan", "%s", humanize.Comma(*r.Lifespan))
	}
	if r.Population != nil {
		text.add("population", "%s", humanize.Comma(*r.Population))
	}
	text.add("rule", "%s%s", r.Rule, config.Universe.Suffix())
	if r.Seed != nil {
		text.add("seed", "%d", *r.Seed)
	}
	text.add("engine", "%s, on %s", r.Engine, r.Device)
	text.add("time", "%v", time.Duration(r.Seconds*float64(time.Second)).Round(time.Millisecond))
	if r.Apgcode != nil || len(result.Objects) == 0 {
		return text.String()
	}
	return text.String() + "\n" + tableOfObjects(result.Objects)
}

func tableOfObjects(objects []identify.Object) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	width := max(len("count"), len(humanize.Comma(objects[0].Count)))
	// A strings.Builder takes every write.
	_, _ = fmt.Fprintf(table, "%*s\tobject\tapgcode\n", width, "count")
	for _, object := range objects {
		name := cmp.Or(object.Name, object.Description())
		_, _ = fmt.Fprintf(table, "%*s\t%s\t%s\n", width, humanize.Comma(object.Count), name, object.Apgcode)
	}
	_ = table.Flush()
	return text.String()
}
