package objects

import (
	"encoding/binary"
	"slices"

	"gpulife/life"
)

// cacheBytes is roughly the most that a cache holds before it starts afresh.
const cacheBytes = 24 << 20

// cache finds forms by their cells. What it holds never changes a result.
type cache struct {
	// small has fragments of up to 8x8 cells at the first horizon, by their bitmap.
	small map[uint64]*Form
	forms map[string]*Form
	bytes int
	key   []byte
}

func (c *cache) empty() {
	c.small, c.forms, c.bytes = map[uint64]*Form{}, map[string]*Form{}, 0
}

// fragmentForm takes cells in any order, which it may change, and returns their form and its corner.
func (c *Classifier) fragmentForm(cells []cell) (*Form, cell) {
	bounds := boundsOf(cells)
	corner := at(bounds.X, bounds.Y)
	if bounds.Width > 8 || bounds.Height > 8 {
		return c.formOf(cells, c.firstHorizon(), space{})
	}
	var bitmap uint64
	for _, live := range cells {
		live -= corner
		// This is bit 8y + x, as y starts at bit 32.
		bitmap |= 1 << ((live>>29 | live) & 63)
	}
	found := c.cache.small[bitmap]
	if found == nil {
		found, _ = c.formOf(cells, c.firstHorizon(), space{})
		c.cache.small[bitmap] = found
	}
	return found, corner
}

// formOf takes cells in any order, which it changes, and returns their form and
// its corner. It is their form on the plane unless the edges make a difference.
func (c *Classifier) formOf(cells []cell, horizon int, within space) (*Form, cell) {
	corner := moveToOrigin(cells)
	found := c.lookUp(cells, horizon, space{})
	switch walls := within.moved(-corner.x(), -corner.y()).walls; {
	case !walls.Empty() && walls.Intersect(found.envelope.bounds) != found.envelope.bounds:
		// Walls that are too far to matter would only keep equal clusters apart in the cache.
		reachable := life.Rect{Width: found.Width, Height: found.Height}.Grow(int64(min(horizon, longestSide)) + 1)
		found = c.lookUp(cells, horizon, space{walls: walls.Intersect(reachable)})
	case within.wraps() && within.meetsItself(&found.envelope) && !c.ignoresTorus(found, within):
		within.gather(cells)
		corner += moveToOrigin(cells)
		found = c.lookUp(cells, horizon, space{})
		if within.meetsItself(&found.envelope) && !c.ignoresTorus(found, within) {
			found = c.lookUp(cells, horizon, within)
		}
	}
	return found, corner
}

// moveToOrigin sorts cells, moves their corner to (0, 0), and returns where it was.
func moveToOrigin(cells []cell) (corner cell) {
	slices.Sort(cells)
	bounds := boundsOf(cells)
	corner = at(bounds.X, bounds.Y)
	appendMoved(cells[:0], cells, -corner)
	return corner
}

func (c *Classifier) lookUp(cells []cell, horizon int, within space) *Form {
	key, walls := c.cache.key[:0], within.walls
	for _, number := range [...]int64{
		int64(horizon), walls.X, walls.Y, walls.Width, walls.Height, within.width, within.height,
	} {
		key = binary.AppendVarint(key, number)
	}
	for _, live := range cells {
		key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(live.x())), uint64(live.y()))
	}
	c.cache.key = key
	if found := c.cache.forms[string(key)]; found != nil {
		return found
	}
	// Studying a form looks up its parts, which reuses the key's buffer.
	name := string(key)
	found := c.study(slices.Clone(cells), horizon, within)
	if size := len(name) + found.bytes(); size < cacheBytes/4 {
		if c.cache.bytes+size > cacheBytes {
			c.cache.empty()
		}
		c.cache.forms[name] = found
		c.cache.bytes += size
	}
	return found
}
