package objects

import (
	"context"
	"slices"

	"gpulife/life"
)

// A piece of a larger object goes wrong when it is stepped alone. The horizon
// starts short, so that it finds the rest before it wanders among other objects.
const (
	shortestHorizon = 4
	horizonGrowth   = 4
)

func (c *Classifier) firstHorizon() int { return min(shortestHorizon, c.maxPeriod) }

// mergeClusters merges the layout's pieces until no two clusters meet, and each
// either recurs or has been followed as far as is allowed.
func (c *Classifier) mergeClusters(ctx context.Context) error {
	l := &c.layout
	l.chooseIndex()
	for horizon, first := c.firstHorizon(), true; ; first = false {
		for i := range len(l.clusters) {
			next := l.clusters[i]
			if next.form == nil || !first && next.final {
				continue
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			index := i
			if !first {
				// The index still has its shorter envelope, so it takes a new place.
				l.clusters[i].form = nil
				index, l.clusters = len(l.clusters), append(l.clusters, cluster{})
			}
			if !first || !l.walls.Empty() {
				next = c.join(next, nil, horizon)
			}
			l.clusters[index] = c.absorb(next, horizon)
			l.place(index)
		}
		open := slices.ContainsFunc(l.clusters, func(c cluster) bool { return c.form != nil && !c.final })
		if !open || horizon == c.maxPeriod {
			break
		}
		horizon = min(horizon, c.maxPeriod/horizonGrowth+1) * horizonGrowth
		horizon = min(horizon, c.maxPeriod)
	}
	c.checkRings()
	return nil
}

// absorb merges into a cluster every placed one that it meets, or comes to meet.
func (c *Classifier) absorb(growing cluster, horizon int) cluster {
	for {
		c.met = c.layout.takeMet(c.met[:0], growing)
		if len(c.met) == 0 {
			return growing
		}
		growing = c.join(growing, c.met, horizon)
	}
}

// join returns the one cluster of several.
func (c *Classifier) join(first cluster, others []cluster, horizon int) cluster {
	c.joined = append(c.joined[:0], first.cells...)
	for _, other := range others {
		c.joined = appendMoved(c.joined, other.cells, at(other.x-first.x, other.y-first.y))
	}
	found, corner := c.formOf(c.joined, horizon, c.layout.walls.Translate(-first.x, -first.y))
	return cluster{found, first.x + corner.x(), first.y + corner.y()}
}

// checkRings marks as unsettled each cluster that meets itself round a torus.
func (c *Classifier) checkRings() {
	l := &c.layout
	if l.across.size == 0 && l.down.size == 0 {
		return
	}
	for i, ring := range l.clusters {
		if ring.form == nil {
			continue
		}
		for moved := range l.meetings(ring, ring) {
			if moved != ring {
				f := &form{Shape: Shape{Width: ring.Width, Height: ring.Height, Population: ring.Population, cells: ring.cells}}
				f.Envelope, f.parts = life.Rect(ring.Envelope), []Object{{Shape: &f.Shape}}
				l.clusters[i].form = f
				break
			}
		}
	}
}
