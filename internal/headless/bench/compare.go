package bench

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"gpulife/life"
)

const (
	largestReportBytes = 16 << 20
	// No machine gives a rate outside these, and a chart could not show one.
	lowestRate, highestRate = 1e-6, 1e24
)

// Load reads the JSON of a benchmark, of this version or an older one.
func Load(path string) (_ *Report, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	text, err := io.ReadAll(io.LimitReader(file, largestReportBytes+1))
	if err != nil {
		return nil, err
	}
	report, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s is not the JSON of gpulife bench: %w", path, err)
	}
	return report, nil
}

func parse(text []byte) (*Report, error) {
	if len(text) > largestReportBytes {
		return nil, errors.New("it is far too large")
	}
	var report Report
	err := json.Unmarshal(text, &report)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mistyped.Field == "" {
			return nil, errors.New("it is not an object")
		}
		return nil, fmt.Errorf("%s cannot be the JSON %s", mistyped.Field, mistyped.Value)
	}
	switch {
	case err != nil:
		return nil, err
	case len(report.Rows) == 0:
		return nil, errors.New("it has no rows")
	case report.Processor == "" || report.Rule == "":
		return nil, errors.New("it lacks its processor or rule")
	}
	for i, row := range report.Rows {
		if err := row.validate(); err != nil {
			return nil, fmt.Errorf("row %d %w", i+1, err)
		}
	}
	report.Compared = nil
	return &report, nil
}

func (r Row) validate() error {
	switch {
	case r.Engine == "":
		return errors.New("has no engine")
	case r.isSoup() && (r.Size < 1 || r.Size > life.MaxCoordinate):
		return errors.New("has no size or pattern")
	case r.isSoup() && r.Edges != Torus && r.Edges != Infinite:
		return fmt.Errorf("has the edges %q", r.Edges)
	case r.Generations < 1:
		return errors.New("has no generations")
	case !r.failed() && (r.rate() < lowestRate || r.rate() > highestRate):
		return errors.New("has neither a possible rate nor an error")
	}
	return nil
}

// pair is one line of a table. Either row may be missing.
type pair struct{ ours, theirs *Row }

// pairs puts each row beside the compared report's row for the same work, and
// ends with the rows that only that report has.
func (r Report) pairs() (pairs []pair) {
	var unmatched []Row
	if r.Compared != nil {
		unmatched = slices.Clone(r.Compared.Rows)
	}
	for _, row := range r.Rows {
		p := pair{ours: &row}
		if i := slices.IndexFunc(unmatched, func(other Row) bool { return r.sameWork(row, other) }); i >= 0 {
			p.theirs = new(unmatched[i])
			unmatched = slices.Delete(unmatched, i, i+1)
		}
		pairs = append(pairs, p)
	}
	for _, row := range unmatched {
		pairs = append(pairs, pair{theirs: &row})
	}
	return pairs
}

// sameWork lets soups differ in length, since every generation costs the same.
// A pattern's do not, and only its result shows that two files were the same.
func (r Report) sameWork(ours, theirs Row) bool {
	switch {
	case ours.Engine != theirs.Engine || ours.Edges != theirs.Edges || ours.isSoup() != theirs.isSoup():
		return false
	case ours.isSoup():
		return ours.Size == theirs.Size && r.Rule == r.Compared.Rule
	}
	samePopulation := ours.Population != nil && theirs.Population != nil && *ours.Population == *theirs.Population
	sameResult := ours.Checksum == theirs.Checksum && (ours.Checksum != "" || samePopulation)
	sameStart := ours.Pattern == theirs.Pattern && ours.Rule == theirs.Rule
	return sameStart && sameResult && ours.Generations == theirs.Generations
}
