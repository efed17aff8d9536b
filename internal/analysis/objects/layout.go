package objects

import (
	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// cluster is a form at a place. Its form is nil once it has been merged into another.
type cluster struct {
	*Form
	x, y int64
}

func (c cluster) area() life.Rect { return c.envelope.bounds.Translate(c.x, c.y) }

// mostScanned is the most clusters that are compared with each other, without an index.
const mostScanned = 512

// layout holds the clusters of a universe, and finds those that meet.
type layout struct {
	across, down axis
	// whole is the universe as a space, in its own coordinates.
	whole    space
	clusters []cluster
	// fragments is how many clusters there were before any merged.
	fragments int

	// Either placed has an entry for each cluster, or buckets leads to lists of links.
	placed  []placement
	buckets map[sparse.Point]int32
	links   []link
	// Two clusters may share many buckets. lastSearch has, for each, the last of the searches to try it.
	lastSearch []int
	searches   int
}

// placement repeats a cluster's area, so that a scan reads little memory.
type placement struct{ left, top, right, bottom int64 }

// link is a cluster in a bucket. Next counts from 1, and 0 ends the list.
type link struct{ cluster, next int32 }

func (l *layout) reset(universe life.Universe) {
	*l = layout{clusters: l.clusters[:0], placed: l.placed[:0], links: l.links[:0], lastSearch: l.lastSearch[:0]}
	bounds := universe.Bounds()
	switch {
	case universe.Edges == life.Torus:
		l.across, l.down = axis{bounds.X, universe.Width}, axis{bounds.Y, universe.Height}
		l.whole = torusSpace(universe.Width, universe.Height)
	case universe.Width != 0 || universe.Height != 0:
		l.whole.walls = bounds
	}
}

// isFarFromEdges reports whether a cluster is sure to do as it would on the plane.
func (l *layout) isFarFromEdges(c cluster) bool {
	area := c.area()
	if l.whole.wraps() {
		return !l.whole.meetsItself(&c.envelope)
	}
	return l.whole.walls.Intersect(area) == area
}

// placeAll lets the first clusters meet each other.
func (l *layout) placeAll() {
	if len(l.clusters) > mostScanned || l.across.size != 0 || l.down.size != 0 {
		l.buckets = map[sparse.Point]int32{}
	}
	l.fragments = len(l.clusters)
	for i := range l.clusters {
		l.place(i)
	}
}

// add appends a cluster that others can meet.
func (l *layout) add(c cluster) {
	l.clusters = append(l.clusters, c)
	l.place(len(l.clusters) - 1)
}

func (l *layout) place(index int) {
	c := l.clusters[index]
	if l.buckets == nil {
		area := c.area().Grow(near)
		l.placed = append(l.placed, placement{area.X, area.Y, area.Right(), area.Bottom()})
		return
	}
	l.lastSearch = append(l.lastSearch, 0)
	l.eachBucket(c, 0, func(bucket sparse.Point) {
		if head := l.buckets[bucket]; head == 0 || l.links[head-1].cluster != int32(index) {
			l.links = append(l.links, link{int32(index), head})
			l.buckets[bucket] = int32(len(l.links))
		}
	})
}

// eachBucket visits, perhaps more than once, each bucket within a margin of a cluster's envelope.
func (l *layout) eachBucket(c cluster, margin int64, visit func(sparse.Point)) {
	var last sparse.Point
	started := false
	cover := func(area life.Rect) {
		for y := area.Y; y < area.Bottom()+bucketSide-1; y += bucketSide {
			for x := area.X; x < area.Right()+bucketSide-1; x += bucketSide {
				bucket := sparse.Pt(l.across.bucket(min(x, area.Right()-1)), l.down.bucket(min(y, area.Bottom()-1)))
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
	for _, live := range c.envelope.cells {
		cover(life.Rect{X: c.x + live.x(), Y: c.y + live.y(), Width: 1, Height: 1}.Grow(margin))
	}
}

// takeMet removes the placed clusters that a cluster meets, and appends them, moved
// round a torus to where they meet it. The cluster is the one at the index, or one that it has met.
// The indices must come in order.
func (l *layout) takeMet(met []cluster, c cluster, index int) []cluster {
	if l.buckets != nil {
		return l.takeMetInBuckets(met, c)
	}
	// Each fragment has been compared with all later fragments.
	from := 0
	if index < l.fragments {
		from = index + 1
	}
	area := c.area()
	right, bottom := area.Right(), area.Bottom()
	for i, p := range l.placed[from:] {
		// All four are negative where the areas overlap.
		if (p.left-right)&(area.X-p.right)&(p.top-bottom)&(area.Y-p.bottom) < 0 {
			met = l.takeIfMet(met, c, int32(from+i))
		}
	}
	return met
}

func (l *layout) takeMetInBuckets(met []cluster, c cluster) []cluster {
	l.searches++
	l.eachBucket(c, near, func(bucket sparse.Point) {
		for next := l.buckets[bucket]; next != 0; next = l.links[next-1].next {
			if other := l.links[next-1].cluster; l.lastSearch[other] != l.searches {
				l.lastSearch[other] = l.searches
				met = l.takeIfMet(met, c, other)
			}
		}
	})
	return met
}

func (l *layout) takeIfMet(met []cluster, c cluster, index int32) []cluster {
	other := l.clusters[index]
	if other.Form == nil {
		return met
	}
	for dx, dy := range meetings(l.across, l.down, &c.envelope, &other.envelope, other.x-c.x, other.y-c.y) {
		l.clusters[index].Form = nil
		return append(met, cluster{other.Form, c.x + dx, c.y + dy})
	}
	return met
}

func (l *layout) appendObjects(to []Object) (found []Object, settled bool) {
	settled = true
	for _, c := range l.clusters {
		if c.Form == nil {
			continue
		}
		settled = settled && c.Settled()
		for _, part := range c.parts {
			to = append(to, Object{part.Form, l.across.wrap(c.x + part.X), l.down.wrap(c.y + part.Y)})
		}
	}
	return to, settled
}
