package hashlife

import (
	"gpulife/internal/cells/quadtree"
	"gpulife/life"
)

// gridSide is that of four blocks.
const gridSide = 2 * quadtree.BlockSide

// grid is the states of four blocks, row by row. It is longer than they need, so that a byte indexes it unchecked.
type grid [256]uint16

// blockKernel steps four blocks by a rule's decision tree.
type blockKernel struct {
	entries []uint32
	root    uint32
	// offsets has the tree's order, as distances in a grid from a cell's north-west neighbour.
	offsets []uint8
}

func newBlockKernel(tree *life.Tree) *blockKernel {
	k := &blockKernel{entries: tree.Entries, root: tree.Root}
	for _, place := range tree.Order {
		k.offsets = append(k.offsets, uint8(place/3*gridSide+place%3))
	}
	return k
}

// step takes the cells in the first grid 1 or 2 generations on, and gives those in their middle.
func (k *blockKernel) step(centre *quadtree.Block, grids *[2]grid, generations int) {
	cells := &grids[0]
	if generations == 2 {
		for y := uint8(1); y < gridSide-1; y += 2 {
			for x := uint8(1); x < gridSide-1; x += 2 {
				at, next := y*gridSide+x, &grids[1]
				next[at], next[at+1], next[at+gridSide], next[at+gridSide+1] = k.four(cells, at)
			}
		}
		cells = &grids[1]
	}
	const first = 2*gridSide + 2
	centre[0], centre[1], centre[4], centre[5] = k.four(cells, first)
	centre[2], centre[3], centre[6], centre[7] = k.four(cells, first+2)
	centre[8], centre[9], centre[12], centre[13] = k.four(cells, first+2*gridSide)
	centre[10], centre[11], centre[14], centre[15] = k.four(cells, first+2*gridSide+2)
}

// four steps 2x2 cells side by side, so that their look-ups overlap.
func (k *blockKernel) four(cells *grid, first uint8) (nw, ne, sw, se uint16) {
	entries := k.entries
	a, b, c, d := k.root, k.root, k.root, k.root
	for _, offset := range k.offsets {
		at := first - gridSide - 1 + offset
		a = entries[a+uint32(cells[at])]
		b = entries[b+uint32(cells[at+1])]
		c = entries[c+uint32(cells[at+gridSide])]
		d = entries[d+uint32(cells[at+gridSide+1])]
	}
	return uint16(a), uint16(b), uint16(c), uint16(d)
}

func (s *stepper) stepBlocks(q quadtree.Quad) quadtree.ID {
	const side = quadtree.BlockSide
	for i, id := range q.Array() {
		block, corner := s.table.Block(id), s.grids[0][i/2*side*gridSide+i%2*side:]
		for y := range side {
			*(*[side]uint16)(corner[y*gridSide:]) = [side]uint16(block[y*side:])
		}
	}
	s.blockKernel.step(&s.block, &s.grids, 1<<min(s.exponent, 1))
	return s.table.AddBlock(&s.block)
}
