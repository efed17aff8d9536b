package objects

// A fragment of a larger object goes wrong when it is stepped alone. The horizon
// starts short, so that it finds the rest before it wanders among other objects.
const (
	shortestHorizon = 4
	horizonGrowth   = 4
)

// The work of one call on clusters that fail to recur is bounded, in cells
// stepped. Otherwise all of an unsettled field would be stepped to the longest period.
const (
	leastAllowance   = 1 << 25
	allowancePerCell = 128
)

func (c *Classifier) affords(cells, horizon int) bool {
	return int64(horizon) <= c.allowance/int64(cells)
}

func (c *Classifier) firstHorizon() int { return min(shortestHorizon, c.maxPeriod) }

// joinAcrossGaps makes one cluster of any fragments that are within the gap of each other.
func (c *Classifier) joinAcrossGaps() {
	fragments := c.layout.clusters
	linked := sets{}.grown(len(fragments))
	for i, fragment := range fragments {
		area := fragment.area().Grow(c.Gap)
		for j, other := range fragments[:i] {
			if !area.Intersect(other.area()).Empty() {
				linked.join(i, j)
			}
		}
	}
	labels, count := linked.labels()
	groups := make([][]cluster, count)
	for i, label := range labels {
		groups[label] = append(groups[label], fragments[i])
	}
	c.layout.clusters = fragments[:0]
	for _, group := range groups {
		c.layout.clusters = append(c.layout.clusters, c.join(group, c.firstHorizon()))
	}
}

// mergeClusters merges the layout's fragments until no two clusters meet, and each
// either recurs or has been followed as far as is allowed.
func (c *Classifier) mergeClusters() {
	l := &c.layout
	horizon := c.firstHorizon()
	c.allowance = leastAllowance
	for i, fragment := range l.clusters {
		c.allowance += allowancePerCell * int64(fragment.Population)
		// Fragments were looked up as if on the plane.
		if !l.whole.isPlane() && !l.isFarFromEdges(fragment) && !c.interrupted() {
			l.clusters[i] = c.join([]cluster{fragment}, horizon)
		}
	}
	l.placeAll()
	for first := 0; first < len(l.clusters) && !c.interrupted(); {
		for i := first; i < len(l.clusters) && !c.interrupted(); i++ {
			c.absorb(i, horizon)
		}
		if horizon == c.maxPeriod {
			return
		}
		horizon += min(horizon*(horizonGrowth-1), c.maxPeriod-horizon)
		first = len(l.clusters)
		for i := range first {
			if open := l.clusters[i]; c.isWorthFollowing(open, horizon) {
				l.clusters[i].Form = nil
				l.add(c.join([]cluster{open}, horizon))
			}
		}
	}
}

func (c *Classifier) isWorthFollowing(open cluster, horizon int) bool {
	return open.Form != nil && !open.final && c.affords(open.Population, horizon) && !c.interrupted()
}

// absorb replaces a cluster, and all that are linked to it by meetings, with a new one at the
// layout's end. Taking them all at once keeps a vast cluster from being stepped once per fragment.
func (c *Classifier) absorb(index, horizon int) {
	l := &c.layout
	first := l.clusters[index]
	if first.Form == nil {
		return
	}
	l.clusters[index].Form = nil
	c.met = append(c.met[:0], first)
	for i := 0; i < len(c.met) && !c.interrupted(); i++ {
		c.met = l.takeMet(c.met, c.met[i], index)
	}
	if len(c.met) == 1 {
		l.clusters[index] = first
		return
	}
	l.add(c.join(c.met, horizon))
}

// join returns the one cluster of several.
func (c *Classifier) join(clusters []cluster, horizon int) cluster {
	x, y := clusters[0].x, clusters[0].y
	c.joined = c.joined[:0]
	for _, part := range clusters {
		c.joined = appendMoved(c.joined, part.cells, at(part.x-x, part.y-y))
	}
	if !c.affords(len(c.joined), horizon) {
		horizon = c.firstHorizon()
	}
	found, corner := c.formOf(c.joined, horizon, c.layout.whole.moved(-x, -y))
	if !found.Settled() {
		c.allowance -= found.work
	}
	return cluster{found, x + corner.x(), y + corner.y()}
}
