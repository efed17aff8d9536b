package bench

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"gpulife/internal/engine/hashlife"
	"gpulife/internal/headless/progress"
	"gpulife/internal/machine"
	"gpulife/life"
)

// The engines that the reports treat apart. Rows are compared with Plain, Golly and GollyHash.
const (
	GPU       = machine.GPU
	CPU       = machine.CPU
	Plain     = "plain"
	Golly     = "golly"
	Hash      = machine.Hash
	GollyHash = "golly-hash"
)

// Candidate is an engine to measure.
type Candidate struct {
	// Kernel is shown unless the engine names its own. It is empty if the engine chooses.
	Engine, Kernel string
	// New is nil for Golly, Hash and GollyHash.
	New Constructor
	// Slow cuts each task to the generations that the engine makes in a moment.
	Slow bool
	// Optional is for a Golly that was not asked for. It leaves out the rows that would be
	// unfair: on a grid that it is not made for, runs too short to time, and rules that it lacks.
	Optional bool
	// LargestSide, unless zero, leaves out larger soups.
	LargestSide int64
}

// Trial is a row that is still to be measured.
type Trial struct {
	Candidate
	Task Task
	// Lengthen lets a fast engine run more generations than the task has.
	Lengthen bool
}

// Plan is every candidate on every soup and pattern.
type Plan struct {
	Candidates []Candidate
	Sides      []int64
	Edges      []string
	// LargestPlaneSide, unless zero, leaves out larger soups on the plane.
	LargestPlaneSide int64
	Patterns         []*Pattern
	// Rule is nil for Life on the soups, and each pattern's own rule.
	Rule *life.Rule
	// Generations, if zero, is the default, or more where an engine is fast.
	Generations int64
}

// Trials lists the rows that can run.
func (p Plan) Trials() (trials []Trial) {
	for _, task := range p.tasks() {
		lengthen := p.Generations == 0 && task.Pattern == nil && !p.hasRivalOn(task)
		for _, candidate := range p.Candidates {
			if candidate.Engine == Golly || candidate.Engine == GollyHash {
				candidate.Kernel = algorithmFor(task.Rule, candidate.Engine == GollyHash)
			}
			if candidate.takes(task) {
				trials = append(trials, Trial{candidate, task, lengthen})
			}
		}
	}
	return trials
}

// hasRivalOn reports whether rows will be compared with an engine that speeds up as a soup
// settles. They must then all have the same generations.
func (p Plan) hasRivalOn(task Task) bool {
	return task.onPlane() && slices.ContainsFunc(p.Candidates, func(c Candidate) bool {
		return c.New == nil && c.takes(task)
	})
}

func (p Plan) tasks() (tasks []Task) {
	for _, side := range p.Sides {
		for _, edges := range p.Edges {
			if edges == Torus || within(side, p.LargestPlaneSide) {
				tasks = append(tasks, Task{Side: side, Unbounded: edges == Infinite})
			}
		}
	}
	for _, pattern := range p.Patterns {
		tasks = append(tasks, Task{Pattern: pattern, Rule: pattern.Cells.Rule})
	}
	for i := range tasks {
		tasks[i].Generations = cmp.Or(p.Generations, defaultGenerations)
		if p.Rule != nil {
			tasks[i].Rule = *p.Rule
		}
		if tasks[i].Pattern == nil && tasks[i].Rule.Family() != life.TwoState {
			tasks[i].Generations = cmp.Or(p.Generations, familyGenerations)
		}
	}
	return tasks
}

func within(side, limit int64) bool { return limit == 0 || side <= limit }

func (c Candidate) takes(task Task) bool {
	if c.Engine == Plain && (task.Pattern != nil || task.Unbounded || task.Rule != life.Rule{}) {
		return false
	}
	if (c.Engine == Hash || c.Engine == GollyHash) && (!task.onPlane() || !hashlife.Runs(task.Rule)) {
		return false
	}
	// Golly's Larger than Life is made for grids with edges.
	if c.Optional && task.Rule.Family() != life.LargerThanLife {
		isSlow := task.Rule.States() > 2 && task.Side > largestStatesSide
		return task.onPlane() && !isSlow && within(task.Side, c.LargestSide)
	}
	return within(task.Side, c.LargestSide)
}

// Measure gives a row for each trial. A trial that fails gets a row with no
// figure, so the only error is the context's.
func (b *Bench) Measure(ctx context.Context, trials []Trial) ([]Row, error) {
	bar := progress.Hidden("", 0)
	if b.Progress != nil {
		bar = b.Progress("row", int64(len(trials)))
	}
	defer bar.Clear()
	rows := make([]Row, 0, len(trials))
	var fair []bool
	for i, trial := range trials {
		bar.Set(int64(i))
		timing, err := b.time(ctx, trial)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if trial.Optional && (errors.Is(err, errTooShort) || errors.Is(err, errGollyRefuses)) {
			continue
		}
		rows = append(rows, newRow(trial, timing, err))
		// QuickLife is made for the plane, and is many times slower on a grid with edges.
		fair = append(fair, trial.Task.onPlane() || trial.Task.Rule.Family() != life.TwoState)
	}
	for i, row := range rows {
		rows[i].VersusPlain = row.versus(rows, Plain)
		if fair[i] {
			rows[i].VersusGolly = row.versus(rows, Golly)
		}
		rows[i].VersusGollyHash = row.versus(rows, GollyHash)
	}
	return rows, nil
}

func (b *Bench) time(ctx context.Context, trial Trial) (Timing, error) {
	switch trial.Engine {
	case Golly:
		return b.Golly(ctx, trial.Task)
	case Hash:
		return b.Hash(ctx, trial.Task)
	case GollyHash:
		return b.GollyHash(ctx, trial.Task)
	}
	task := trial.Task
	var err error
	if trial.Slow {
		task, err = b.shorten(ctx, trial)
	} else if trial.Lengthen {
		task, err = b.lengthenOnce(ctx, trial)
	}
	if err != nil {
		return Timing{}, err
	}
	return b.Engine(ctx, trial.New, task)
}
