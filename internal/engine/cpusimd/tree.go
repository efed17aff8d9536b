package cpusimd

import (
	"encoding/binary"
	"math/bits"

	"gpulife/internal/engine/tiles"
	"gpulife/life"
)

const (
	// stateRowBytes is the width of a sheet, with its halo on each side of the tile.
	stateRowBytes = 64 * sheetColumns
	// walkedTogether cells go down the tree side by side, so that no look-up waits for the one before.
	walkedTogether = 256
)

// stateSheets hold a sheet's cells with a byte for each, row by row.
type stateSheets struct {
	now [columnRows * stateRowBytes]uint8
	// changes waits until a whole generation is decided. Each is a place times 256, plus its new state.
	changes []uint32
	// places are some cells to decide, and nodes where each has got to in the tree.
	places, nodes [walkedTogether + 64]uint32
}

// stateAt returns the place in stateSheets of a bit of a sheet.
func stateAt(column, row, bit int) int {
	// The last half of the halo's column is west of the tile.
	x := uint(64*column + bit + halo)
	return row*stateRowBytes + int(min(x, x-stateRowBytes))
}

// treeStepper walks a life.Tree. After the first generation of a pass it does so
// only beside cells that changed, which in most such rules are few.
type treeStepper struct {
	tree *life.Tree
	// offsets lead from a cell to those of the tree's Order.
	offsets []int
	// spread marks each cell that has a marked one among its nine.
	spread sweepKernel
	planes int
	states *stateSheets
}

func newTreeStepper(tree *life.Tree, planes int, set instructionSet) *treeStepper {
	beside := life.NewRule(func(n life.Neighbourhood) bool { return n != 0 })
	s := &treeStepper{tree: tree, planes: planes, spread: set.kernelFor(beside)}
	if set.weaver != nil {
		s.spread = set.anyRuleKernel(beside)
	}
	for _, place := range tree.Order {
		s.offsets = append(s.offsets, (place/3-1)*stateRowBytes+place%3-1)
	}
	return s
}

func (s *treeStepper) forThread() (stepper, int) {
	own := *s
	own.states = new(stateSheets)
	return &own, s.planes + 2
}

func (s *treeStepper) evolve(w *worker, t *task) {
	planes, changed, awake := w.sheets[:s.planes], w.sheets[s.planes], w.sheets[s.planes+1]
	t.load(planes)
	s.states.unpack(planes, firstRow-t.Generations, firstRow+tiles.Size+t.Generations)
	*changed = *planes[0]
	for generation := range t.Generations {
		var rows sweep
		rows.setRows(t.Generations - 1 - generation)
		rows.source, rows.target, rows.prefetch = changed, awake, &blank[0][0]
		s.spread(w, rows)
		if t.store.deadEdges {
			awake.killPastEdges(t.Grid, locate)
		}
		s.findChanges(awake, t.Generations-1-generation)
		s.states.makeChanges(changed, planes[0])
		if t.populations != nil {
			w.own.fit(t.Grid, locate)
			t.populations[generation] = w.own.population(planes[0], t.store.count)
		}
	}
	s.states.pack(planes)
}

// findChanges decides the awake cells that are within some depth of the tile.
func (s *treeStepper) findChanges(awake *sheet, depth int) {
	states := s.states
	states.changes = states.changes[:0]
	beyond, count := [sheetColumns]uint64{haloColumn: ^bits.RotateLeft64(1<<(2*depth)-1, -depth)}, 0
	for row := firstRow - depth; row < firstRow+tiles.Size+depth; row++ {
		for column := range sheetColumns {
			for rest := awake[column][row] &^ beyond[column]; rest != 0; rest &= rest - 1 {
				states.places[count] = uint32(stateAt(column, row, bits.TrailingZeros64(rest)))
				count++
			}
			if count >= walkedTogether {
				s.walk(count)
				count = 0
			}
		}
	}
	s.walk(count)
}

// walk decides the first places, and lists those that change.
func (s *treeStepper) walk(count int) {
	states := s.states
	places, nodes, entries := states.places[:count], states.nodes[:count], s.tree.Entries
	for i := range nodes {
		nodes[i] = s.tree.Root
	}
	for _, offset := range s.offsets {
		descend(nodes, places, entries, &states.now, offset)
	}
	// A branch here would often be mispredicted.
	changed := 0
	for i, place := range places {
		state := nodes[i]
		nodes[changed] = place<<8 | state
		changed += int((state ^ uint32(states.now[place]) + 255) >> 8)
	}
	states.changes = append(states.changes, nodes[:changed]...)
}

// descend takes each node one level down. On its own, its loop fits the registers.
//
//go:noinline
func descend(nodes, places, entries []uint32, cells *[columnRows * stateRowBytes]uint8, offset int) {
	nodes = nodes[:len(places)]
	for i, place := range places {
		nodes[i] = entries[nodes[i]+uint32(cells[int(place)+offset])]
	}
}

// makeChanges also marks them, and keeps up the plane of cells that are not empty.
func (s *stateSheets) makeChanges(changed, occupied *sheet) {
	*changed = sheet{}
	for _, change := range s.changes {
		place, state := change>>8, uint8(change)
		s.now[place] = state
		row, x := place/stateRowBytes, (place+stateRowBytes-halo)%stateRowBytes
		column, bit := x/64, x&63
		changed[column][row] |= 1 << bit
		occupied[column][row] = occupied[column][row]&^(1<<bit) | (uint64(state)+255)>>8<<bit
	}
}

// lowBits has the lowest bit of each byte.
const lowBits = 0x0101010101010101

// bitsToBytes gives each of a word's lowest eight bits a byte.
func bitsToBytes(word uint64) uint64 {
	return (word&0xff*lowBits&0x8040201008040201 + 0x7f*lowBits) >> 7 & lowBits
}

// bytesToBits gathers the lowest bit of each byte.
func bytesToBits(word uint64) uint64 { return word & lowBits * 0x0102040810204080 >> 56 }

func (s *stateSheets) unpack(planes []*sheet, top, bottom int) {
	clear(s.now[top*stateRowBytes : bottom*stateRowBytes])
	for column := range sheetColumns {
		for row := top; row < bottom; row++ {
			for bit, rest := 0, planes[0][column][row]; rest != 0; bit, rest = bit+8, rest>>8 {
				states := bitsToBytes(rest)
				for i, plane := range planes[1:] {
					states += bitsToBytes(plane[column][row]>>bit) << i
				}
				binary.LittleEndian.PutUint64(s.now[stateAt(column, row, bit):], states)
			}
		}
	}
}

// pack writes the tile's upper planes.
func (s *stateSheets) pack(planes []*sheet) {
	for column := range tiles.RowWords {
		for _, plane := range planes[1:] {
			clear(plane[column][:])
		}
		for row := firstRow; row < firstRow+tiles.Size; row++ {
			for bit, rest := 0, planes[0][column][row]; rest != 0; bit, rest = bit+8, rest>>8 {
				lessOne := binary.LittleEndian.Uint64(s.now[stateAt(column, row, bit):]) - bitsToBytes(rest)
				for i, plane := range planes[1:] {
					plane[column][row] |= bytesToBits(lessOne>>i) << bit
				}
			}
		}
	}
}
