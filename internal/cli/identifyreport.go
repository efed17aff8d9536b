package cli

import (
	"cmp"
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

func (r identityReport) describe(result identify.Result, finished bool) string {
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
	} else if r.Kind == identify.Settles || r.Kind == identify.Dies {
		text.add("lifespan", "%s", humanize.Comma(*r.Lifespan))
	}
	if r.Population != nil {
		text.add("population", "%s", humanize.Comma(*r.Population))
	}
	r.describeJob(&text)
	text.add("time", "%v", time.Duration(r.Seconds*float64(time.Second)).Round(time.Millisecond))
	if r.Apgcode != nil || len(result.Objects) == 0 {
		return text.String()
	}
	rows := []tableRow{{"count", "object\tapgcode"}}
	for _, object := range result.Objects {
		name := cmp.Or(object.Name, object.Description())
		rows = append(rows, tableRow{humanize.Comma(object.Count), name + "\t" + object.Apgcode})
	}
	return text.String() + "\n" + table("", rows)
}
