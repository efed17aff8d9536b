// Package objects separates settled cells into objects, as apgsearch does.
//
// Cells that are now near enough to affect each other make a fragment. Each starts as
// a cluster, which is stepped by itself until it recurs. Clusters whose envelopes come
// as near are merged and stepped again. Each is then split into the smallest groups that
// evolve apart just as they do together. All that is known of a cluster is its form,
// which is cached by its cells.
//
// A spaceship is followed for one period only: whether it will ever hit
// something is the caller's question. One that trails a distant spark recurs only
// from the phases in which the two are near.
package objects

import (
	"context"
	"fmt"

	"gpulife/internal/analysis/apgcode"
	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// Object is a form with its top-left corner at (X, Y). On a torus that corner
// is on the grid, and the rest may extend past the right or bottom edge.
type Object struct {
	*Form
	X, Y int64
}

// Bounds returns the smallest rectangle around the object's present cells.
func (o Object) Bounds() life.Rect {
	return life.Rect{X: o.X, Y: o.Y, Width: o.Width, Height: o.Height}
}

// Classifier finds objects under one rule. It is for one goroutine at a time,
// and gets faster as its cache, which is bounded, fills.
type Classifier struct {
	// Gap, if not zero, makes Separate start from clusters of all that is so near. That finds an object
	// whose parts send gliders to each other. It takes time by the square of the number of fragments.
	Gap int64

	rule       life.Rule
	symmetries []apgcode.Symmetry
	table      *ruleTable
	maxPeriod  int
	nearRows   nearRows
	// mostTrials is small only in tests.
	mostTrials int
	// partGivesBirth is indexed by neighbourhood.
	partGivesBirth [len(ruleTable{})]bool

	// allowance is the work that the present call may still spend on clusters that do not recur.
	allowance int64
	// done is closed once the present call should give up.
	done <-chan struct{}

	cache  cache
	layout layout
	rows   paddedRows
	// Buffers that are kept to spare allocations.
	fragment, joined []cell
	met              []cluster
}

// NewClassifier returns a classifier that looks for periods up to maxPeriod. A
// cluster also counts as unsettled if its population times its period is beyond
// about ten million, or if it grows or spreads many times over before it recurs.
func NewClassifier(rule life.Rule, maxPeriod int) (*Classifier, error) {
	table, err := tableOf(rule)
	if err != nil {
		return nil, err
	}
	if maxPeriod < 1 {
		return nil, fmt.Errorf("the longest period to look for must be at least 1, not %d", maxPeriod)
	}
	c := &Classifier{rule: rule, table: table, maxPeriod: maxPeriod, partGivesBirth: table.partsGivingBirth()}
	c.nearRows, c.mostTrials = table.nearRows(), defaultTrials
	c.symmetries = apgcode.Symmetries(rule)
	c.cache.empty()
	return c, nil
}

// AppendRows appends the objects of a small area of the plane, outside which all
// is dead. The area is whole rows of wordsPerRow words, with the leftmost cell in
// bit 0, and its top-left cell is (0, 0). The words are not changed. Settled is
// false if any of the appended objects is a cluster that does not recur.
func (c *Classifier) AppendRows(to []Object, words []uint64, wordsPerRow int) (found []Object, settled bool) {
	c.layout.reset(life.Universe{})
	c.takeRows(words, wordsPerRow)
	c.mergeClusters()
	return c.layout.appendObjects(to)
}

// Separate returns the objects of any cells on the plane, on a torus with no
// shift or within dead edges, in memory proportional to their population.
// Settled is false if any of the objects is a cluster that does not recur.
func (c *Classifier) Separate(
	ctx context.Context, cells life.Reader, universe life.Universe,
) (found []Object, settled bool, err error) {
	if err := CheckUniverse(universe); err != nil {
		return nil, false, err
	}
	c.layout.reset(universe)
	c.done = ctx.Done()
	defer func() { c.done = nil }()
	defer c.dropBuffers()
	squares, err := sparse.ReadSet(ctx, cells)
	if err != nil {
		return nil, false, err
	}
	c.takeSquares(squares)
	if c.Gap > 0 {
		c.joinAcrossGaps()
	}
	c.mergeClusters()
	if err := ctx.Err(); err != nil {
		// Forms may have been cut short.
		c.cache.empty()
		return nil, false, err
	}
	found, settled = c.layout.appendObjects(make([]Object, 0, len(c.layout.clusters)))
	return found, settled, nil
}

// dropBuffers frees what a large universe needed, which is not worth keeping.
func (c *Classifier) dropBuffers() {
	c.layout = layout{}
	c.fragment, c.joined, c.met, c.cache.key = nil, nil, nil, nil
}

func (c *Classifier) interrupted() bool {
	if c.done == nil {
		return false
	}
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}

// CheckUniverse reports why the cells of a universe cannot be separated into objects.
func CheckUniverse(universe life.Universe) error {
	if universe.Edges != life.Dead && universe.Edges != life.Torus || universe.ShiftX != 0 || universe.ShiftY != 0 {
		return fmt.Errorf("the grid %s has twisted or shifted edges: objects are only defined on the plane, "+
			"within dead edges and on a plain torus", universe.Suffix())
	}
	return nil
}
