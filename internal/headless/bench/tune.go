package bench

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gpulife/shaders"
)

const (
	// automatic is the kernel of an engine that chooses its own shapes.
	automatic = ""
	// finalists are timed again with every repeat, as one run each is noisy.
	finalists = 4
	// leastGain keeps noise from choosing a shape that the automatic choice uses anyway,
	// and which would then be used at the sizes where it is slower.
	leastGain = 0.03
	// mostSoftwareLanes is the widest work group that suits a software driver.
	mostSoftwareLanes = 8
)

// SuitableShapes lists the shapes that are worth trying on a kind of device.
func SuitableShapes(software bool) []shaders.Shape {
	return slices.DeleteFunc(shaders.Shapes(), func(shape shaders.Shape) bool {
		return software != (shape.Layout == shaders.Strips && shape.Lanes <= mostSoftwareLanes)
	})
}

// Tuning is a search for the fastest kernel.
type Tuning struct {
	// Candidates differ in their kernels. The first is the one to beat, which is always
	// timed again, so that one slow run cannot rule it out.
	Candidates []Candidate
	// Generations may be zero, as in a Plan.
	Side, Generations int64
}

// candidateRows has two rows: on a torus, which runs the plain variant of
// its kernel, and on the plane, which runs the variant that watches for change.
type candidateRows struct {
	candidate Candidate
	rows      []Row
	toBeat    bool
}

// Tune returns the rows of every candidate, the best first, and the best one. There is
// none if every candidate failed. If the device is lost, only the row that met that is returned.
func (b *Bench) Tune(ctx context.Context, tuning Tuning) (rows []Row, winner *Candidate, err error) {
	repeats := b.Repeats
	b.Repeats = 1
	all, err := b.measureCandidates(ctx, tuning)
	b.Repeats = repeats
	if lost := firstLost(all); err != nil || lost != nil {
		return lost, nil, err
	}
	sortFastestFirst(all[1:])
	last := min(finalists, len(all))
	for last > 1 && all[last-1].failed() {
		last--
	}
	tuning.Candidates = nil
	for _, s := range all[:last] {
		tuning.Candidates = append(tuning.Candidates, s.candidate)
	}
	final, err := b.measureCandidates(ctx, tuning)
	if lost := firstLost(final); err != nil || lost != nil {
		return lost, nil, err
	}
	// A second try does not undo a wrong result.
	if all[0].failed() {
		final[0] = all[0]
	}
	sortFastestFirst(final)
	if !final[0].failed() {
		winner = &final[0].candidate
	}
	for _, s := range append(final, all[last:]...) {
		rows = append(rows, s.rows...)
	}
	return rows, winner, nil
}

func (b *Bench) measureCandidates(ctx context.Context, tuning Tuning) ([]candidateRows, error) {
	plan := Plan{Sides: []int64{tuning.Side}, Edges: []string{Torus, Infinite}, Generations: tuning.Generations}
	var trials []Trial
	for _, candidate := range tuning.Candidates {
		plan.Candidates = []Candidate{candidate}
		trials = append(trials, plan.Trials()...)
	}
	rows, err := b.Measure(ctx, trials)
	if err != nil {
		return nil, err
	}
	var all []candidateRows
	for pair := range slices.Chunk(rows, 2) {
		all = append(all, candidateRows{tuning.Candidates[len(all)], pair, len(all) == 0})
	}
	return all, nil
}

// firstLost names the kernel at fault. The rows after it fail only because the device has stopped.
func firstLost(all []candidateRows) []Row {
	for _, s := range all {
		for _, row := range s.rows {
			if row.lostDevice {
				return []Row{row}
			}
		}
	}
	return nil
}

func (s candidateRows) failed() bool { return slices.ContainsFunc(s.rows, Row.failed) }

// sortFastestFirst goes by the device's timer, which leaves out the host, if every row has it.
func sortFastestFirst(all []candidateRows) {
	byDevice := !slices.ContainsFunc(all, func(s candidateRows) bool {
		return !s.failed() && slices.ContainsFunc(s.rows, func(row Row) bool { return row.BusySeconds == 0 })
	})
	slices.SortStableFunc(all, func(a, b candidateRows) int {
		return cmp.Compare(a.rankedSeconds(byDevice), b.rankedSeconds(byDevice))
	})
}

// rankedSeconds adds up a generation of each row. The candidate to beat is taken to be
// faster by leastGain, or by its spread if that is more.
func (s candidateRows) rankedSeconds(byDevice bool) (total float64) {
	if s.failed() {
		return math.Inf(1)
	}
	for _, row := range s.rows {
		seconds := median(row.Seconds)
		if byDevice {
			seconds = row.BusySeconds
		}
		if s.toBeat {
			seconds /= 1 + max(leastGain, *row.Spread)
		}
		total += seconds / float64(row.Generations)
	}
	return total
}
