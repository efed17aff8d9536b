package density

import (
	"context"
	"math/bits"

	"gpulife/internal/cells/quadtree"
	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

const (
	// mostReadTiles are read cell by cell, which gives exactly the other engines' picture.
	mostReadTiles = 256
	// leastNodeLevel is that of the smallest samples that are taken from nodes: a quarter of a leaf.
	leastNodeLevel = quadtree.LeafLevel - 1
)

// addTree takes a tree, and the same two generations later. Far out it takes the
// nodes' populations. Those lie one row lower than the samples, which is at most an
// eighth of a pixel.
func (s *reduction) addTree(ctx context.Context, now, later quadtree.Tree) error {
	var occupied []life.Rect
	far := s.layout.Level >= leastNodeLevel
	now.Walk(s.layout.Area, func(_ quadtree.ID, square life.Rect) bool {
		if square.Width <= sparse.TileSide {
			occupied = append(occupied, square)
		}
		return square.Width > sparse.TileSide && (!far || len(occupied) <= mostReadTiles)
	})
	if !far || len(occupied) <= mostReadTiles {
		return s.addSquares(ctx, now, later, occupied)
	}
	for now.Level < max(later.Level, s.layout.Level+1) {
		now = now.Grown()
	}
	for later.Level < now.Level {
		later = later.Grown()
	}
	s.addNode(now.Table, now.Root, later.Root, quadtree.RootSquare(now.Level).Translate(0, -1))
	return ctx.Err()
}

func (s *reduction) addNode(table *quadtree.Table, now, later quadtree.ID, square life.Rect) {
	switch {
	case now == 0 || square.Intersect(s.layout.Area).Empty():
	case square.Width == 1<<s.layout.Level && s.layout.Inks != nil:
		s.blendOfNode(table, now, square.Width).encode(s.cellsPerSample(), s.sampleOf(square))
	case square.Width == 1<<s.layout.Level:
		sum := count{live: float64(table.Population(now))}
		if square.Width >= sparse.TileSide {
			sum.changing = s.inChangingTiles(table, now, later, square.Width) / 2
		} else {
			sum.changing = float64(dying(table, now, later, square.Width))
		}
		sum.encode(s.cellsPerSample(), s.sampleOf(square))
	case square.Width == quadtree.LeafSide && s.layout.Inks != nil:
		for i, blend := range s.blendsOfLeaf(table, now) {
			blend.wide().encode(s.cellsPerSample(), s.sampleOf(quadtree.Quarter(square, i)))
		}
	case square.Width == quadtree.LeafSide:
		s.addLeaf(table.Leaf(now), changingIn(table, now, later), square)
	default:
		quarters, laterQuarters := table.Node(now).Array(), table.Node(later).Array()
		for i := range quarters {
			s.addNode(table, quarters[i], laterQuarters[i], quadtree.Quarter(square, i))
		}
	}
}

func (s *reduction) addLeaf(now *quadtree.Leaf, changed quadtree.Leaf, square life.Rect) {
	const half = quadtree.LeafSide / 2
	for i := range 4 {
		var live, changing int
		for y := i / 2 * half; y < (i/2+1)*half; y++ {
			live += bits.OnesCount8(uint8(now[y] >> (i % 2 * half)))
			changing += bits.OnesCount8(uint8(changed[y] >> (i % 2 * half)))
		}
		count{float64(live), float64(changing)}.encode(s.cellsPerSample(), s.sampleOf(quadtree.Quarter(square, i)))
	}
}

func (s *reduction) sampleOf(square life.Rect) []byte {
	column, row := s.layout.Locate(square.X, square.Y)
	return s.samples[(row*s.width+column)*SampleBytes:]
}

// changingIn returns the cells of a leaf that are not empty, and are in another state in a later one.
func changingIn(table *quadtree.Table, now, later quadtree.ID) (changed quadtree.Leaf) {
	switch {
	case now == later:
	case table.LowestLevel() == quadtree.LeafLevel:
		staying := table.Leaf(later)
		for y, row := range table.Leaf(now) {
			changed[y] = row &^ staying[y]
		}
	default:
		laterStates := table.States(later)
		for y, row := range table.States(now) {
			for x, state := range row {
				if state != 0 && state != laterStates[y][x] {
					changed[y] |= 1 << x
				}
			}
		}
	}
	return changed
}

// inChangingTiles counts the live cells of the tiles that differ between two squares.
func (s *reduction) inChangingTiles(table *quadtree.Table, now, later quadtree.ID, side int64) float64 {
	switch {
	case now == later || now == 0:
		return 0
	case side == sparse.TileSide:
		return float64(table.Population(now))
	}
	pair := [2]quadtree.ID{now, later}
	total, known := s.compared[pair]
	if !known {
		for i, quarter := range table.Node(now).Array() {
			total += s.inChangingTiles(table, quarter, table.Node(later).Array()[i], side/2)
		}
		s.compared[pair] = total
	}
	return total
}

// dying counts the cells that are changing between one square and another.
func dying(table *quadtree.Table, now, later quadtree.ID, side int64) (total int) {
	switch {
	case now == later || now == 0:
	case side == quadtree.LeafSide:
		for _, row := range changingIn(table, now, later) {
			total += bits.OnesCount16(row)
		}
	default:
		for i, quarter := range table.Node(now).Array() {
			total += dying(table, quarter, table.Node(later).Array()[i], side/2)
		}
	}
	return total
}
