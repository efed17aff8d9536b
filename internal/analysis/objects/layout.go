package objects

import (
	"iter"

	"gpulife/life"
)

// cluster is a form at a place. Its form is nil once it has been merged into another.
type cluster struct {
	*form
	x, y int64
}

func (c cluster) area() life.Rect { return c.reach.bounds.Translate(c.x, c.y) }

// mostScanned is the most clusters that are compared with each other, without an index.
const mostScanned = 128

// layout holds the clusters of a universe, and finds those that meet.
type layout struct {
	across, down axis
	// walls is empty unless the universe has dead edges.
	walls    life.Rect
	clusters []cluster

	// Either placed lists the clusters that can be met, or buckets leads to lists of links.
	placed  []placement
	buckets map[position]int32
	links   []link
}

// placement repeats a cluster's area, so that a scan reads little memory.
type placement struct {
	left, top, right, bottom int64
	cluster                  int32
}

// link is a cluster in a bucket. Next counts from 1, and 0 ends the list.
type link struct{ cluster, next int32 }

func (l *layout) reset(universe life.Universe) {
	*l = layout{clusters: l.clusters[:0], placed: l.placed[:0], links: l.links[:0]}
	switch bounds := universe.Bounds(); {
	case universe.Edges == life.Torus:
		l.across, l.down = axis{bounds.X, universe.Width}, axis{bounds.Y, universe.Height}
	case universe.Width != 0 || universe.Height != 0:
		l.walls = bounds
	}
}

// chooseIndex must be called once the pieces are in, and before any is placed.
func (l *layout) chooseIndex() {
	if len(l.clusters) > mostScanned || l.across.size != 0 || l.down.size != 0 {
		l.buckets = map[position]int32{}
	}
}

// place lets other clusters meet one.
func (l *layout) place(index int) {
	c := l.clusters[index]
	if l.buckets == nil {
		area := c.area().Grow(near)
		l.placed = append(l.placed, placement{area.X, area.Y, area.Right(), area.Bottom(), int32(index)})
		return
	}
	l.eachBucket(c, 0, func(bucket position) {
		if head := l.buckets[bucket]; head == 0 || l.links[head-1].cluster != int32(index) {
			l.links = append(l.links, link{int32(index), head})
			l.buckets[bucket] = int32(len(l.links))
		}
	})
}

// eachBucket visits, perhaps more than once, each bucket within a margin of a cluster's envelope.
func (l *layout) eachBucket(c cluster, margin int64, visit func(position)) {
	var last position
	started := false
	cover := func(area life.Rect) {
		for y := area.Y; y < area.Bottom()+bucketSide-1; y += bucketSide {
			for x := area.X; x < area.Right()+bucketSide-1; x += bucketSide {
				bucket := position{l.across.bucket(min(x, area.Right()-1)), l.down.bucket(min(y, area.Bottom()-1))}
				if !started || bucket != last {
					last, started = bucket, true
					visit(bucket)
				}
			}
		}
	}
	if area := c.area(); max(area.Width, area.Height) <= 4*bucketSide {
		cover(area.Grow(margin))
		return
	}
	// The bounds of a long diagonal would cover far more buckets than it has cells.
	for _, live := range c.reach.cells {
		cover(life.Rect{X: c.x + live.x(), Y: c.y + live.y(), Width: 1, Height: 1}.Grow(margin))
	}
}

// takeMet removes the placed clusters that a cluster meets, and appends them, moved
// round a torus to where they meet it.
func (l *layout) takeMet(met []cluster, c cluster) []cluster {
	if l.buckets != nil {
		return l.takeMetInBuckets(met, c)
	}
	area := c.area()
	right, bottom := area.Right(), area.Bottom()
	for i := range l.placed {
		// All four are negative where the areas overlap.
		if p := &l.placed[i]; (p.left-right)&(area.X-p.right)&(p.top-bottom)&(area.Y-p.bottom) < 0 {
			met = l.takeIfMet(met, c, p.cluster)
		}
	}
	return met
}

func (l *layout) takeMetInBuckets(met []cluster, c cluster) []cluster {
	l.eachBucket(c, near, func(bucket position) {
		for next := l.buckets[bucket]; next != 0; next = l.links[next-1].next {
			met = l.takeIfMet(met, c, l.links[next-1].cluster)
		}
	})
	return met
}

func (l *layout) takeIfMet(met []cluster, c cluster, index int32) []cluster {
	other := l.clusters[index]
	if other.form == nil {
		return met
	}
	for moved := range l.meetings(c, other) {
		l.clusters[index].form = nil
		return append(met, moved)
	}
	return met
}

// meetings yields another cluster at each of its places that meets a cluster. Only a torus has more than one.
func (l *layout) meetings(c, other cluster) iter.Seq[cluster] {
	return func(yield func(cluster) bool) {
		a, b := c.area(), other.area()
		firstX, lastX, strideX := l.across.turns(span{a.X, a.Width}, span{b.X, b.Width})
		firstY, lastY, strideY := l.down.turns(span{a.Y, a.Height}, span{b.Y, b.Height})
		for dy := firstY; dy <= lastY; dy += strideY {
			for dx := firstX; dx <= lastX; dx += strideX {
				moved := cluster{other.form, other.x + dx, other.y + dy}
				if c.reach.meets(&other.reach, moved.x-c.x, moved.y-c.y) && !yield(moved) {
					return
				}
			}
		}
	}
}

func (l *layout) appendObjects(to []Object) (found []Object, settled bool) {
	settled = true
	for _, c := range l.clusters {
		if c.form == nil {
			continue
		}
		settled = settled && c.Settled()
		for _, part := range c.parts {
			to = append(to, Object{part.Shape, l.across.wrap(c.x + part.X), l.down.wrap(c.y + part.Y)})
		}
	}
	return to, settled
}
