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
	// small has pieces of up to 8x8 cells at the first horizon, by their bitmap.
	small map[uint64]*form
	forms map[string]*form
	bytes int
	key   []byte
}

func (c *cache) empty() {
	c.small, c.forms, c.bytes = map[uint64]*form{}, map[string]*form{}, 0
}

// pieceForm takes cells in any order, which it may change, and returns their form and its corner.
func (c *Classifier) pieceForm(cells []cell) (*form, cell) {
	bounds := boundsOf(cells)
	corner := at(bounds.X, bounds.Y)
	if bounds.Width > 8 || bounds.Height > 8 {
		return c.formOf(cells, c.firstHorizon(), life.Rect{})
	}
	var bitmap uint64
	for _, live := range cells {
		live -= corner
		bitmap |= 1 << ((live>>29 | live) & 63)
	}
	found := c.cache.small[bitmap]
	if found == nil {
		found, _ = c.formOf(cells, c.firstHorizon(), life.Rect{})
		c.cache.small[bitmap] = found
	}
	return found, corner
}

// formOf takes cells in any order, which it changes, and returns their form and
// its corner. The walls are where the cells are, or empty.
func (c *Classifier) formOf(cells []cell, horizon int, walls life.Rect) (*form, cell) {
	slices.Sort(cells)
	bounds := boundsOf(cells)
	corner := at(bounds.X, bounds.Y)
	appendMoved(cells[:0], cells, -corner)
	found := c.lookUp(cells, horizon, life.Rect{})
	walls = walls.Translate(-bounds.X, -bounds.Y)
	if !walls.Empty() && walls.Intersect(found.reach.bounds) != found.reach.bounds {
		// Walls that are out of reach would only keep equal clusters apart in the cache.
		found = c.lookUp(cells, horizon, walls.Intersect(found.Bounds().Grow(int64(horizon)+1)))
	}
	return found, corner
}

func (c *Classifier) lookUp(cells []cell, horizon int, walls life.Rect) *form {
	key := c.cache.key[:0]
	for _, number := range [...]int64{int64(horizon), walls.X, walls.Y, walls.Width, walls.Height} {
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
	found := c.study(slices.Clone(cells), horizon, walls)
	if size := len(name) + found.bytes(); size < cacheBytes/4 {
		if c.cache.bytes+size > cacheBytes {
			c.cache.empty()
		}
		c.cache.forms[name] = found
		c.cache.bytes += size
	}
	return found
}
