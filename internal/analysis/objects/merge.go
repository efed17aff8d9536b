package objects

// A piece of a larger object goes wrong when it is stepped alone. The horizon
// starts short, so that it finds the rest before it wanders among other objects.
const (
	shortestHorizon = 4
	horizonGrowth   = 4
)

func (c *Classifier) firstHorizon() int { return min(shortestHorizon, c.maxPeriod) }

// mergeClusters merges the layout's pieces until no two clusters meet, and each
// either recurs or has been followed as far as is allowed.
func (c *Classifier) mergeClusters() {
	l := &c.layout
	horizon := c.firstHorizon()
	if !l.whole.isPlane() {
		// Pieces were looked up as if on the plane.
		for i, piece := range l.clusters {
			if !l.isFarFromEdges(piece) {
				l.clusters[i] = c.join([]cluster{piece}, horizon)
			}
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
			if open := l.clusters[i]; open.form != nil && !open.final {
				l.clusters[i].form = nil
				l.add(c.join([]cluster{open}, horizon))
			}
		}
	}
}

// absorb replaces a cluster, and all that are linked to it by meetings, with a new one at the
// layout's end. Taking them all at once keeps a vast cluster from being stepped once per piece.
func (c *Classifier) absorb(index, horizon int) {
	l := &c.layout
	first := l.clusters[index]
	if first.form == nil {
		return
	}
	l.clusters[index].form = nil
	c.met = append(c.met[:0], first)
	for i := 0; i < len(c.met); i++ {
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
	found, corner := c.formOf(c.joined, horizon, c.layout.whole.moved(-x, -y))
	return cluster{found, x + corner.x(), y + corner.y()}
}
