// Package quadtree holds cells as a tree in which equal squares are stored once.
// So a regular pattern takes little memory, however many cells it has.
//
// A leaf is 16x16 cells. A node of level L is a square with a side of 2^L, made
// of four of the level below. Nothing here visits a square once per use, unless
// it must give every cell. A live cell is any that is not empty.
package quadtree

import (
	"unsafe"

	"gpulife/internal/platform/memory"
)

// ID names a node or a leaf of a Table. Zero is empty space, at any level.
type ID uint32

// leafFlag is set in the ID of a leaf that is stored as bits, which has no state above 1.
const leafFlag ID = 1 << 31

const flags = leafFlag | blockFlag

// The size of a leaf.
const (
	LeafLevel = 4
	LeafSide  = 1 << LeafLevel
)

// Leaf is rows of cells, with the leftmost in bit 0.
type Leaf [LeafSide]uint16

// Quad is the north-west, north-east, south-west and south-east quarters of a node.
type Quad struct{ NW, NE, SW, SE ID }

// Array returns the quarters in that order.
func (q Quad) Array() [4]ID { return [4]ID{q.NW, q.NE, q.SW, q.SE} }

// QuadOf undoes Array.
func QuadOf(a [4]ID) Quad { return Quad{a[0], a[1], a[2], a[3]} }

// Node is a square made of four smaller ones.
type Node struct {
	Quad
	// Result and Tag are for an engine to remember a node's future in.
	Result ID
	// facts has the Tag in its low bits, and the population, if known, above them.
	facts uint32
}

const (
	tagBits = 6
	tagMask = 1<<tagBits - 1
	// MostTag is the largest Tag. Zero says that there is no Result.
	MostTag = tagMask
)

// Tag says what the Result is.
func (n *Node) Tag() uint32 { return n.facts & tagMask }

// SetResult remembers a result, which lasts until a collection drops it.
func (n *Node) SetResult(result ID, tag uint32) {
	n.Result = result
	n.facts = n.facts&^tagMask | tag
}

const (
	// Nodes and leaves are kept in chunks, so that growing copies nothing.
	chunkBits = 12
	chunkSize = 1 << chunkBits
	// The sizes include a share of an index that is three eighths full.
	nodeBytes, leafBytes = 24 + 11, 32 + 11
	evenCountBytes       = 32
	// MostBytes keeps the count of nodes well within an ID.
	MostBytes = nodeBytes << 30
)

// Table stores each different square once. One goroutine may use it at a time.
type Table struct {
	nodes                []*[chunkSize]Node
	leaves               []*[chunkSize]Leaf
	nodeIndex, leafIndex index
	// largePopulations has those that do not fit in a node.
	largePopulations map[ID]int64
	evenCounts       map[ID]int64
	// planes is how many a life.Bitmap may need for the states in the table.
	planes      int
	lowestLevel int
}

// NewTable returns a table that holds only empty space.
func NewTable() *Table {
	return &Table{
		nodes: []*[chunkSize]Node{{}}, leaves: []*[chunkSize]Leaf{{}},
		nodeIndex: newIndex(1), leafIndex: newIndex(1), largePopulations: map[ID]int64{},
		evenCounts: map[ID]int64{}, planes: 1, lowestLevel: LeafLevel,
	}
}

// allocate returns memory for reading at random. The system provides it as it is first written.
func allocate[E uint32 | [chunkSize]Node | [chunkSize]Leaf](count int) []E {
	made := make([]E, count)
	memory.PreferHugePages(unsafe.Pointer(&made[0]), uintptr(count)*unsafe.Sizeof(made[0]))
	return made
}

// withMoreChunks adds a few at first, and enough for huge pages once the table is large.
func withMoreChunks[Chunk [chunkSize]Node | [chunkSize]Leaf](chunks []*Chunk) []*Chunk {
	count := len(chunks)
	if count >= 16 {
		count = 256
	}
	more := allocate[Chunk](count)
	for i := range more {
		chunks = append(chunks, &more[i])
	}
	return chunks
}

// Bytes returns about how much memory the table takes.
func (t *Table) Bytes() int64 {
	return int64(t.nodeIndex.count)*nodeBytes + int64(t.leafIndex.count)*leafBytes +
		int64(len(t.evenCounts))*evenCountBytes
}

// Node returns a node, which for empty space has empty quarters.
func (t *Table) Node(id ID) *Node { return &t.nodes[id>>chunkBits][id&(chunkSize-1)] }

// Stored is a quicker Leaf, for one that is known to be stored as bits.
func (t *Table) Stored(id ID) *Leaf { return &t.leaves[(id&^flags)>>chunkBits][id&(chunkSize-1)] }

// Join returns the node with four quarters, which must be of one level.
func (t *Table) Join(q Quad) ID {
	if q.NW|q.NE|q.SW|q.SE == 0 {
		return 0
	}
	x, hash := &t.nodeIndex, q.hash()
	mark := uint32(hash>>32) &^ x.mask
	at := uint32(hash) & x.mask
	for ; x.entries[at] != 0; at = (at + 1) & x.mask {
		if number := x.entries[at] ^ mark; number <= x.mask && t.Node(ID(number)).Quad == q {
			return ID(number)
		}
	}
	id := ID(x.count)
	x.entries[at] = mark | x.count
	x.count++
	if int(id>>chunkBits) == len(t.nodes) {
		t.nodes = withMoreChunks(t.nodes)
	}
	*t.Node(id) = Node{Quad: q}
	if x.crowded() {
		t.indexNodes(x.count)
	}
	return id
}

// JoinAll is Join for up to five nodes. It first reads their places in the index,
// so that the processor fetches them from memory side by side.
func (t *Table) JoinAll(quads []Quad, ids []ID) {
	x := &t.nodeIndex
	var hashes [5]uint64
	var entries [5]uint32
	for i := range quads {
		hashes[i] = quads[i].hash()
		entries[i] = x.entries[uint32(hashes[i])&x.mask]
	}
	var firstQuarters [5]ID
	for i := range quads {
		ids[i] = ID(x.likely(hashes[i], entries[i]))
		firstQuarters[i] = t.Node(ids[i]).NW
	}
	for i, q := range quads {
		if firstQuarters[i] != q.NW || t.Node(ids[i]).Quad != q {
			ids[i] = t.Join(q)
		}
	}
}

// AddLeaf returns the leaf with the given cells, stored as bits.
func (t *Table) AddLeaf(cells *Leaf) ID {
	if cells.word(0)|cells.word(1)|cells.word(2)|cells.word(3) == 0 {
		return 0
	}
	x, hash := &t.leafIndex, cells.hash()
	mark := uint32(hash>>32) &^ x.mask
	at := uint32(hash) & x.mask
	for ; x.entries[at] != 0; at = (at + 1) & x.mask {
		if number := x.entries[at] ^ mark; number <= x.mask && t.Stored(ID(number)).equal(cells) {
			return ID(number) | leafFlag
		}
	}
	id := ID(x.count)
	x.entries[at] = mark | x.count
	x.count++
	if int(id>>chunkBits) == len(t.leaves) {
		t.leaves = withMoreChunks(t.leaves)
	}
	*t.Stored(id) = *cells
	if x.crowded() {
		t.indexLeaves(x.count)
	}
	return id | leafFlag
}

// Centre returns the square of half the side in the middle of four quarters of a level.
func (t *Table) Centre(q Quad, level int) ID {
	if level > t.lowestLevel {
		return t.Join(Quad{t.Node(q.NW).SE, t.Node(q.NE).SW, t.Node(q.SW).NE, t.Node(q.SE).NW})
	}
	if level == BlockLevel {
		return t.centreOfBlocks(q)
	}
	const half = LeafSide / 2
	var centre Leaf
	nw, ne, sw, se := t.Stored(q.NW), t.Stored(q.NE), t.Stored(q.SW), t.Stored(q.SE)
	for y := range half {
		centre[y] = nw[y+half]>>half | ne[y+half]<<half
		centre[y+half] = sw[y]>>half | se[y]<<half
	}
	return t.AddLeaf(&centre)
}
