package hashlife

import (
	"slices"

	"gpulife/internal/cells/quadtree"
	"gpulife/internal/engine/cpusimd"
)

const (
	// batchSize is how many results are computed side by side, so that their cache misses overlap.
	batchSize = 16
	// helpedBatchSize is for claimed nodes, whose look-ups are being made twice.
	helpedBatchSize = 4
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
	// kernels has one for each phase of a rule with two states. Any other rule has a blockKernel.
	kernels     []cpusimd.SquareKernel
	blockKernel *blockKernel
	exponent    int
	odd         bool

	// poll returns whether to stop. After that no result is right, and none is remembered.
	poll    func() bool
	stopped bool
	// computed counts results, and repeated those that were claimed before.
	computed, repeated int
	// sincePoll counts results too, and fresh those that no other stepper finished first.
	sincePoll, fresh int
	work             *work
	// start is how far along a list of squares this stepper begins, in 256ths.
	start int

	// These hold nothing across a call of results.
	quads  [9 * batchSize]quadtree.Quad
	ids    [5 * batchSize]quadtree.ID
	leaves [batchSize]quadtree.Leaf
	block  quadtree.Block
	grids  [2]grid
}

func (s *stepper) tag(level int) uint32 {
	if s.odd {
		return oddTag
	}
	return uint32(max(min(s.exponent, level-2), 0) + 1)
}

func (s *stepper) hasStopped() bool { return s.stopped || s.table.Full() }

// results replaces nodes of a level by their results, and returns false if it was stopped.
func (s *stepper) results(ids []quadtree.ID, level int) bool {
	t, tag := s.table, s.tag(level)
	var places [9 * batchSize]uint16
	missing := 0
	for i, id := range ids {
		result, has := t.Node(id).Result()
		// Empty space stays empty, and that is what its node holds.
		if uint64(has^tag)*uint64(id) == 0 {
			ids[i] = result
		} else {
			places[missing] = uint16(i)
			missing++
		}
	}
	// A claim only says that a node is better left until last. Nobody waits: whoever needs
	// the result goes in too, and so finds the smaller squares that are not claimed yet.
	for pass := 0; missing > 0 && !s.hasStopped(); pass++ {
		s.computeAll(ids, places[:missing], level, pass > 0)
		left := places[:0]
		for _, place := range places[:missing] {
			if result, has := t.Node(ids[place]).Result(); has == tag {
				ids[place] = result
			} else {
				left = append(left, place)
			}
		}
		missing = len(left)
	}
	return !s.hasStopped()
}

// computeAll gives results to the nodes at some places in a list.
func (s *stepper) computeAll(ids []quadtree.ID, places []uint16, level int, evenClaimed bool) {
	tag := s.tag(level)
	batch := make([]*quadtree.Node, 0, batchSize)
	most := batchSize
	if evenClaimed {
		most = helpedBatchSize
	}
	first := len(places) * s.start >> 8
	for i := 0; i < len(places) && !s.hasStopped(); i++ {
		at := first + i
		if at >= len(places) {
			at -= len(places)
		}
		node := s.table.Node(ids[places[at]])
		if _, has := node.Result(); has != tag && (node.Claim() || evenClaimed && !slices.Contains(batch, node)) {
			batch = append(batch, node)
		}
		if len(batch) == most || i == len(places)-1 && len(batch) > 0 {
			s.compute(batch, level)
			if evenClaimed {
				s.repeated += len(batch)
			}
			batch = batch[:0]
		}
	}
}

func (s *stepper) compute(batch []*quadtree.Node, level int) {
	quarters := s.ids[:4*len(batch)]
	for i, node := range batch {
		*(*[4]quadtree.ID)(quarters[4*i:]) = node.Array()
	}
	if level == s.table.LowestLevel()+1 {
		s.table.TouchLeaves(quarters)
		s.stepLeaves(batch)
	} else {
		s.table.Touch(quarters)
		s.stepNodes(batch, level-1)
	}
	if s.hasStopped() {
		return
	}
	tag := s.tag(level)
	for i, node := range batch {
		if node.SetResult(s.ids[i], tag) {
			s.fresh++
		}
	}
	s.computed += len(batch)
	s.sincePoll += len(batch)
	if s.sincePoll >= pollEvery {
		s.countWork()
		s.stopped = s.poll()
	}
}

func (s *stepper) countWork() {
	s.work.results.Add(int64(s.fresh))
	s.sincePoll, s.fresh = 0, 0
}

// stepLeaves takes nodes of four leaves or four blocks, and puts their results in ids.
func (s *stepper) stepLeaves(batch []*quadtree.Node) {
	if s.blockKernel != nil {
		for i, node := range batch {
			s.ids[i] = s.stepBlocks(node.Quad)
		}
		return
	}
	kernel := s.kernels[0]
	if s.odd {
		kernel = s.kernels[1]
	}
	rows := func(id quadtree.ID) *cpusimd.Quarter { return (*cpusimd.Quarter)(s.table.Stored(id)) }
	generations := 1 << min(s.exponent, quadtree.LeafLevel-1)
	for i, q := range batch {
		kernel((*cpusimd.Quarter)(&s.leaves[i]), rows(q.NW), rows(q.NE), rows(q.SW), rows(q.SE), generations)
	}
	s.table.AddLeaves(s.leaves[:len(batch)], s.ids[:])
}

// stepNodes takes nodes whose quarters are of a level, and puts their results in ids.
func (s *stepper) stepNodes(batch []*quadtree.Node, level int) {
	var squares [9 * batchSize]quadtree.ID
	nines, fours := squares[:9*len(batch)], squares[:4*len(batch)]
	if s.exponent < level-1 {
		s.trimNines(batch, nines, level)
	} else if !s.stepNines(batch, nines, level) {
		return
	}
	for i := range batch {
		n, quads := (*[9]quadtree.ID)(nines[9*i:]), (*[4]quadtree.Quad)(s.quads[4*i:])
		quads[0] = quadtree.Quad{NW: n[0], NE: n[1], SW: n[3], SE: n[4]}
		quads[1] = quadtree.Quad{NW: n[1], NE: n[2], SW: n[4], SE: n[5]}
		quads[2] = quadtree.Quad{NW: n[3], NE: n[4], SW: n[6], SE: n[7]}
		quads[3] = quadtree.Quad{NW: n[4], NE: n[5], SW: n[7], SE: n[8]}
	}
	s.table.JoinAll(s.quads[:len(fours)], fours)
	if !s.results(fours, level) {
		return
	}
	for i := range batch {
		s.quads[i] = quadtree.QuadOf([4]quadtree.ID(fours[4*i:]))
	}
	s.table.JoinAll(s.quads[:len(batch)], s.ids[:])
}

// overlaps gives the five squares that lie between four quarters: north, west, centre, east and south.
func (s *stepper) overlaps(between *[5]quadtree.Quad, q *quadtree.Quad) {
	t := s.table
	nw, ne, sw, se := t.Node(q.NW), t.Node(q.NE), t.Node(q.SW), t.Node(q.SE)
	between[0] = quadtree.Quad{NW: nw.NE, NE: ne.NW, SW: nw.SE, SE: ne.SW}
	between[1] = quadtree.Quad{NW: nw.SW, NE: nw.SE, SW: sw.NW, SE: sw.NE}
	between[2] = quadtree.Quad{NW: nw.SE, NE: ne.SW, SW: sw.NE, SE: se.NW}
	between[3] = quadtree.Quad{NW: ne.SW, NE: ne.SE, SW: se.NW, SE: se.NE}
	between[4] = quadtree.Quad{NW: sw.NE, NE: se.NW, SW: sw.SE, SE: se.SW}
}

// stepNines takes the nine squares of each node half the way, and returns false if it was stopped.
func (s *stepper) stepNines(batch []*quadtree.Node, nines []quadtree.ID, level int) bool {
	for i, node := range batch {
		s.overlaps((*[5]quadtree.Quad)(s.quads[5*i:]), &node.Quad)
	}
	s.table.JoinAll(s.quads[:5*len(batch)], s.ids[:])
	for i, q := range batch {
		b := (*[5]quadtree.ID)(s.ids[5*i:])
		*(*[9]quadtree.ID)(nines[9*i:]) = [9]quadtree.ID{q.NW, b[0], q.NE, b[1], b[2], b[3], q.SW, b[4], q.SE}
	}
	return s.results(nines, level)
}

// trimNines is for nodes that could go further than is wanted. The nine squares only lose their rims.
func (s *stepper) trimNines(batch []*quadtree.Node, nines []quadtree.ID, level int) {
	t, quads := s.table, s.quads[:len(nines)]
	for i, q := range batch {
		var b [5]quadtree.Quad
		s.overlaps(&b, &q.Quad)
		*(*[9]quadtree.Quad)(quads[9*i:]) = [9]quadtree.Quad{
			t.Node(q.NW).Quad, b[0], t.Node(q.NE).Quad, b[1], b[2], b[3], t.Node(q.SW).Quad, b[4], t.Node(q.SE).Quad,
		}
	}
	if level-1 == t.LowestLevel() {
		for i, square := range quads {
			nines[i] = t.Centre(square, level-1)
		}
		return
	}
	for i, square := range quads {
		quads[i] = t.Middle(square)
	}
	t.JoinAll(quads, nines)
}
