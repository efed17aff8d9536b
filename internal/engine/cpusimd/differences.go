package cpusimd

import (
	"math"

	"gpulife/internal/engine/tiles"
	"gpulife/life"
)

// A count is a weighted sum of cells. It is also a weighted sum of their running
// sums along a direction, and those weights are the first ones' differences along it.
// So after running sums along each of a shape's edges, only its corners have weights.

// directions are those of some running sums.
type directions struct {
	// across is the step along a row, or 0 for none. Each of the others leads to a later row.
	across int32
	others []tiles.Vector
}

var (
	down, downRight, downLeft = tiles.Vector{Y: 1}, tiles.Vector{X: 1, Y: 1}, tiles.Vector{X: -1, Y: 1}

	usefulDirections = []directions{
		{0, nil},
		{0, []tiles.Vector{down}},
		{1, []tiles.Vector{down}},                      // squares and circles
		{2, []tiles.Vector{{Y: 2}}},                    // checkerboards
		{1, []tiles.Vector{down, down}},                // Gaussians
		{1, []tiles.Vector{down, downRight}},           // hexagons
		{0, []tiles.Vector{downRight, downLeft}},       // diamonds
		{1, []tiles.Vector{downRight, downLeft}},       // triangles
		{1, []tiles.Vector{down, downRight, downLeft}}, // stars
	}
)

// differenceReach is more than those move a weight.
const differenceReach = 4

// weights are those of a square around a cell, row by row.
type weights struct {
	reach  int
	values []int32
}

func newWeights(reach int, weight func(dx, dy int) int) weights {
	w := weights{reach: reach + differenceReach}
	w.values = make([]int32, w.side()*w.side())
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			w.values[(dy+w.reach)*w.side()+dx+w.reach] = int32(weight(dx, dy))
		}
	}
	return w
}

func (w weights) side() int { return 2*w.reach + 1 }

// taps returns the weights for running sums whose rows are stride apart.
func (w weights) taps(along directions, stride int) (taps []tap) {
	values := append([]int32(nil), w.values...)
	subtract := func(step int) {
		for i, later := range values[step:] {
			values[i] -= later
		}
	}
	if along.across != 0 {
		subtract(int(along.across))
	}
	for _, step := range along.others {
		subtract(int(step.Y)*w.side() + int(step.X))
	}
	for i, value := range values {
		if value != 0 {
			taps = append(taps, tap{int32((i/w.side()-w.reach)*stride + i%w.side() - w.reach), value})
		}
	}
	return taps
}

// sumPlan is a way to find a rule's counts.
type sumPlan struct {
	across int32
	// earlier gives a running sum from those of earlier rows, before its own row is added.
	earlier []tap
	// counts has the taps for every cell, or for those whose x+y is even and then odd.
	counts [][]tap
	// middle is the weight that they give the cell itself, beyond the rule's.
	middle int
	// largest is the sum of the weights' sizes.
	largest int
}

// newSumPlan picks the directions that take the fewest additions.
func newSumPlan(rule *life.Counting, stride int) (best sumPlan) {
	middle := 0
	if rule.Weight(0, 0, false) == 0 {
		// A hole in the shape would have corners of its own.
		middle = rule.Weight(1, 1, false)
	}
	shapeOf := func(odd bool) weights {
		w := newWeights(rule.Range, func(dx, dy int) int { return rule.Weight(dx, dy, odd) })
		w.values[len(w.values)/2] += int32(middle)
		return w
	}
	shapes := []weights{shapeOf(false)}
	if rule.Triangular() {
		shapes = append(shapes, shapeOf(true))
	}
	lessItself := newWeights(0, func(_, _ int) int { return -1 })
	least, side := math.MaxFloat64, float64(tiles.Size+2*rule.Range)
	for _, along := range usefulDirections {
		earlier := lessItself.taps(directions{others: along.others}, stride)
		plan := sumPlan{across: along.across, earlier: earlier[:len(earlier)-1], middle: middle}
		additions := float64(len(plan.earlier)) * side * side
		for _, shape := range shapes {
			taps := shape.taps(along, stride)
			plan.counts = append(plan.counts, taps)
			additions += float64(len(taps)) * tiles.Size * tiles.Size
		}
		if additions < least {
			best, least = plan, additions
		}
	}
	for _, weight := range shapes[0].values {
		best.largest += int(max(weight, -weight))
	}
	return best
}
