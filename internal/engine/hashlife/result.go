package hashlife

import (
	"gpulife/internal/cells/quadtree"
	"gpulife/internal/engine/cpusimd"
)

const (
	// pollEvery is how many results are computed between looks at the clock and the memory.
	pollEvery = 256
	// oddTag marks one generation from an odd one, under a rule with two phases.
	// Any other tag is one more than the exponent of its result.
	oddTag = quadtree.MostTag
)

// stepper computes results: the middle half of a node, some generations later.
// Those are 2^exponent, or a quarter of the node's side if that is fewer.
type stepper struct {
	table *quadtree.Table
	// baseLevel is that of four leaves or four blocks, which one of the kernels steps directly.
	baseLevel   int
	kernel      cpusimd.SquareKernel
	blockKernel *blockKernel
	exponent    int
	// tags has the tag of a result at each level.
	tags  [quadtree.MostLevel + 4]uint32
	leaf  quadtree.Leaf
	block quadtree.Block
	grids [2]grid

	// poll returns whether to stop. After that no result is right, and none is remembered.
	poll      func() bool
	untilPoll int
	stopped   bool
}

func (s *stepper) prepare(exponent int, odd bool) {
	s.exponent, s.stopped, s.untilPoll = exponent, false, 0
	s.baseLevel = s.table.LowestLevel() + 1
	for level := range s.tags {
		s.tags[level] = uint32(max(min(exponent, level-2), 0) + 1)
		if odd {
			s.tags[level] = oddTag
		}
	}
}

func (s *stepper) result(id quadtree.ID, level int) quadtree.ID {
	node := s.table.Node(id)
	// Empty space stays empty, and that is what its node holds.
	if id == 0 || node.Tag() == s.tags[level] {
		return node.Result
	}
	return s.compute(node, level)
}

func (s *stepper) compute(node *quadtree.Node, level int) quadtree.ID {
	if s.untilPoll == 0 {
		s.stopped = s.stopped || s.poll()
		s.untilPoll = pollEvery
	}
	if s.stopped {
		return 0
	}
	s.untilPoll--
	var result quadtree.ID
	switch {
	case level == s.baseLevel && s.blockKernel != nil:
		result = s.stepBlocks(node.Quad)
	case level == s.baseLevel:
		result = s.stepLeaves(node.Quad)
	case s.exponent >= level-2:
		result = s.stepTwice(node.Quad, level-1)
	default:
		result = s.stepOnce(node.Quad, level-1)
	}
	if !s.stopped {
		node.SetResult(result, s.tags[level])
	}
	return result
}

func (s *stepper) stepLeaves(q quadtree.Quad) quadtree.ID {
	rows := func(id quadtree.ID) *cpusimd.Quarter { return (*cpusimd.Quarter)(s.table.Stored(id)) }
	generations := 1 << min(s.exponent, quadtree.LeafLevel-1)
	s.kernel((*cpusimd.Quarter)(&s.leaf), rows(q.NW), rows(q.NE), rows(q.SW), rows(q.SE), generations)
	return s.table.AddLeaf(&s.leaf)
}

// overlaps returns the five squares that lie between four quarters: north, west,
// centre, east and south.
func (s *stepper) overlaps(q quadtree.Quad) [5]quadtree.Quad {
	t := s.table
	nw, ne, sw, se := t.Node(q.NW), t.Node(q.NE), t.Node(q.SW), t.Node(q.SE)
	return [5]quadtree.Quad{
		{NW: nw.NE, NE: ne.NW, SW: nw.SE, SE: ne.SW},
		{NW: nw.SW, NE: nw.SE, SW: sw.NW, SE: sw.NE},
		{NW: nw.SE, NE: ne.SW, SW: sw.NE, SE: se.NW},
		{NW: ne.SW, NE: ne.SE, SW: se.NW, SE: se.NE},
		{NW: sw.NE, NE: se.NW, SW: sw.SE, SE: se.SW},
	}
}

// stepTwice takes quarters of a level. Their nine squares each go half the way.
func (s *stepper) stepTwice(q quadtree.Quad, level int) quadtree.ID {
	quads := s.overlaps(q)
	var between [5]quadtree.ID
	s.table.JoinAll(quads[:], between[:])
	nine := [9]quadtree.ID{q.NW, between[0], q.NE, between[1], between[2], between[3], q.SW, between[4], q.SE}
	for i, id := range &nine {
		nine[i] = s.result(id, level)
	}
	return s.finish(&nine, level)
}

// stepOnce is for a node that could go further than is wanted. The nine squares only lose their rims.
func (s *stepper) stepOnce(q quadtree.Quad, level int) quadtree.ID {
	t, between := s.table, s.overlaps(q)
	var nine [9]quadtree.ID
	for i, square := range [9]quadtree.Quad{
		t.Node(q.NW).Quad, between[0], t.Node(q.NE).Quad, between[1], between[2], between[3],
		t.Node(q.SW).Quad, between[4], t.Node(q.SE).Quad,
	} {
		nine[i] = t.Centre(square, level-1)
	}
	return s.finish(&nine, level)
}

// finish steps the four squares of a level that nine smaller ones make, and joins their results.
func (s *stepper) finish(n *[9]quadtree.ID, level int) quadtree.ID {
	quads := [4]quadtree.Quad{
		{NW: n[0], NE: n[1], SW: n[3], SE: n[4]}, {NW: n[1], NE: n[2], SW: n[4], SE: n[5]},
		{NW: n[3], NE: n[4], SW: n[6], SE: n[7]}, {NW: n[4], NE: n[5], SW: n[7], SE: n[8]},
	}
	var four [4]quadtree.ID
	s.table.JoinAll(quads[:], four[:])
	for i, id := range &four {
		four[i] = s.result(id, level)
	}
	return s.table.Join(quadtree.QuadOf(four))
}
