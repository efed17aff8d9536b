package quadtree

import "sync/atomic"

// lot is how many numbers a view takes at a time. Views then seldom write to the same line of the cache.
const lot = 64

// pool is the numbers that views may take.
type pool struct {
	next atomic.Uint32
	end  uint32
}

// Share returns views of the table, for one goroutine each. They can add and read squares, and use results,
// side by side. Nothing else may use the table until Gather.
func (t *Table) Share(count int) []*Table {
	t.reserve(uint32(count) * 16 * lot)
	view := *t
	for _, x := range []*index{&view.nodeIndex, &view.leafIndex} {
		x.pool = &pool{end: x.end}
		x.pool.next.Store(x.count)
		x.end = x.count
	}
	views := make([]*Table, count)
	for i := range views {
		views[i] = new(view)
	}
	return views
}

// Full reports that a view, which cannot grow, has given empty space in place of a square.
// Sharing the table again makes more room.
func (t *Table) Full() bool { return t.full }

// Gather ends the use of the views, and keeps what they have added.
func (t *Table) Gather(views []*Table) {
	for _, view := range views {
		for id := view.nodeIndex.count; id < view.nodeIndex.end; id++ {
			*t.Node(ID(id)) = Node{}
		}
		for id := view.leafIndex.count; id < view.leafIndex.end; id++ {
			*t.Stored(ID(id)) = Leaf{}
		}
	}
	t.nodeIndex.count, t.leafIndex.count = views[0].nodeIndex.used(), views[0].leafIndex.used()
}

// used returns how many numbers are taken, by all views.
func (x *index) used() uint32 {
	if x.pool == nil {
		return x.count
	}
	return min(x.pool.next.Load(), x.pool.end)
}

// makeRoom is for an index whose numbers have run out. It fails only in a view.
func (t *Table) makeRoom(x *index) bool {
	if x.pool == nil {
		t.reserve(1)
		return true
	}
	if !t.full {
		x.count = min(x.pool.next.Add(lot)-lot, x.pool.end)
		x.end = min(x.count+lot, x.pool.end)
		t.full = x.count == x.end
	}
	return !t.full
}
