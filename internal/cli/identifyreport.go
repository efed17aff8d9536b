package cli

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"

	"gpulife/internal/analysis/identify"
	"gpulife/life"
)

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
	jobFields
}

func reportIdentity(result identify.Result, config life.Config) identityReport {
	report := identityReport{
		Kind: result.Kind, Apgcode: nilIfZero(result.Apgcode), Name: nilIfZero(result.Name),
		Period: nilIfZero(result.Period), Displacement: result.Displacement, Objects: result.Counts(),
		Generation: result.Generation, Population: &result.Population,
		jobFields: newJobFields(config.Rule, config.Universe),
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
