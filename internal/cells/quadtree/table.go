// Package quadtree holds cells as a tree in which equal squares are stored once.
// So a regular pattern takes little memory, however many cells it has.
//
// A leaf is 16x16 cells. A node of level L is a square with a side of 2^L, made
// of four of the level below. Nothing here visits a square once per use, unless
// it must give every cell. A live cell is any that is not empty.
package quadtree

import (
	"sync/atomic"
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
	// facts has, from its lowest bit, a result's tag, a claim, the population if known, and the result.
	facts uint64
}

const (
	// MostTag is the largest tag. Zero says that there is no result.
	MostTag         = 1<<6 - 1
	claimed         = MostTag + 1
	populationShift = 7
	resultShift     = 32
	mostPopulation  = 1<<(resultShift-populationShift) - 1
)

// Result returns what an engine has remembered of the node's future, and a tag that says what that is.
func (n *Node) Result() (result ID, tag uint32) {
	facts := atomic.LoadUint64(&n.facts)
	return ID(facts >> resultShift), uint32(facts & MostTag)
}

// SetResult remembers a result, which lasts until a collection drops it. It reports whether the tag is new.
func (n *Node) SetResult(result ID, tag uint32) bool {
	before := atomic.SwapUint64(&n.facts, withResult(atomic.LoadUint64(&n.facts), result, tag))
	return uint32(before&MostTag) != tag
}

func withResult(facts uint64, result ID, tag uint32) uint64 {
	return uint64(result)<<resultShift | facts&(mostPopulation<<populationShift) | uint64(tag)
}

// Claim is true for only the first caller since a result was last set.
func (n *Node) Claim() bool {
	facts := atomic.LoadUint64(&n.facts)
	return facts&claimed == 0 && atomic.CompareAndSwapUint64(&n.facts, facts, facts|claimed)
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

// Table stores each different square once. One goroutine may use it at a time, but see Share.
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
	// full says that a view has run out of room.
	full bool
	// touched takes what is read only to bring it into the cache.
	touched uint32
	// Two views must not share a line of the cache.
	_ [128]byte
}

// NewTable returns a table that holds only empty space.
func NewTable() *Table {
	return &Table{
		nodes: []*[chunkSize]Node{{}}, leaves: []*[chunkSize]Leaf{{}},
		nodeIndex: newIndex(1, 0), leafIndex: newIndex(1, 0), largePopulations: map[ID]int64{},
		evenCounts: map[ID]int64{}, planes: 1, lowestLevel: LeafLevel,
	}
}

// allocate returns memory for reading at random. The system provides it as it is first written.
func allocate[E uint32 | [chunkSize]Node | [chunkSize]Leaf](count int) []E {
	made := make([]E, count)
	memory.PreferHugePages(unsafe.Pointer(&made[0]), uintptr(count)*unsafe.Sizeof(made[0]))
	return made
}

// withRoom returns chunks for at least so many squares. It adds a few at first, and enough for huge pages later.
func withRoom[Chunk [chunkSize]Node | [chunkSize]Leaf](chunks []*Chunk, squares uint32) []*Chunk {
	for len(chunks)*chunkSize < int(squares) {
		count := len(chunks)
		if count >= 16 {
			count = 256
		}
		more := allocate[Chunk](count)
		for i := range more {
			chunks = append(chunks, &more[i])
		}
	}
	return chunks
}

// Bytes returns about how much memory the table takes.
func (t *Table) Bytes() int64 {
	return int64(t.nodeIndex.used())*nodeBytes + int64(t.leafIndex.used())*leafBytes +
		int64(len(t.evenCounts))*evenCountBytes
}

// Node returns a node, which for empty space has empty quarters.
func (t *Table) Node(id ID) *Node {
	return (*Node)(inChunk(unsafe.Pointer(t.nodes[id>>chunkBits]), id, unsafe.Sizeof(Node{})))
}

// Stored is a quicker Leaf, for one that is known to be stored as bits.
func (t *Table) Stored(id ID) *Leaf {
	return (*Leaf)(inChunk(unsafe.Pointer(t.leaves[(id&^flags)>>chunkBits]), id, unsafe.Sizeof(Leaf{})))
}

// inChunk stands for indexing, which would read the chunk's first byte to check for nil. The
// first bytes of all chunks compete for a few places in the cache, so that read nearly always misses.
func inChunk(chunk unsafe.Pointer, id ID, size uintptr) unsafe.Pointer {
	return unsafe.Add(chunk, uintptr(id%chunkSize)*size)
}

// Join returns the node with four quarters, which must be of one level.
func (t *Table) Join(q Quad) ID {
	if q.NW|q.NE|q.SW|q.SE == 0 {
		return 0
	}
	x, hash := &t.nodeIndex, q.hash()
	if x.count == x.end && !t.makeRoom(x) {
		return 0
	}
	mark := x.mark(hash)
	for try := uint32(0); ; try++ {
		entry := x.entry(hash, try)
		if atomic.LoadUint32(entry) == 0 {
			*t.Node(ID(x.count)) = Node{Quad: q}
			if x.add(entry, mark) {
				return ID(x.count - 1)
			}
		}
		if number := atomic.LoadUint32(entry) ^ mark; number <= x.mask && t.Node(ID(number)).Quad == q {
			return ID(number)
		}
	}
}

// JoinAll is Join for many nodes. It reads all their places in the index, and then all
// that those name, so that the processor fetches them from memory side by side.
func (t *Table) JoinAll(quads []Quad, ids []ID) {
	x, ids := &t.nodeIndex, ids[:len(quads)]
	for i := range quads {
		ids[i] = ID(x.first(quads[i].hash()))
	}
	for i := range quads {
		ids[i] = x.likely(quads[i].hash(), uint32(ids[i]))
		t.touched = t.Node(ids[i]).touch()
	}
	for i := range quads {
		if t.Node(ids[i]).Quad != quads[i] {
			ids[i] = t.Join(quads[i])
		}
	}
}

// Touch fetches nodes from memory side by side.
func (t *Table) Touch(ids []ID) {
	for _, id := range ids {
		t.touched = t.Node(id).touch()
	}
}

// touch reads both ends, as a node may lie across two lines of the cache.
func (n *Node) touch() uint32 { return uint32(n.NW) + uint32(atomic.LoadUint64(&n.facts)) }

// TouchLeaves is Touch for leaves that are stored as bits, or for blocks.
func (t *Table) TouchLeaves(ids []ID) {
	var sum uint16
	for _, id := range ids {
		sum += t.Stored(id)[0]
	}
	t.touched = uint32(sum)
}

// AddLeaf returns the leaf with the given cells, stored as bits.
func (t *Table) AddLeaf(cells *Leaf) ID {
	if cells.word(0)|cells.word(1)|cells.word(2)|cells.word(3) == 0 {
		return 0
	}
	x, hash := &t.leafIndex, cells.hash()
	if x.count == x.end && !t.makeRoom(x) {
		return 0
	}
	mark := x.mark(hash)
	for try := uint32(0); ; try++ {
		entry := x.entry(hash, try)
		if atomic.LoadUint32(entry) == 0 {
			*t.Stored(ID(x.count)) = *cells
			if x.add(entry, mark) {
				return ID(x.count-1) | leafFlag
			}
		}
		if number := atomic.LoadUint32(entry) ^ mark; number <= x.mask && t.Stored(ID(number)).equal(cells) {
			return ID(number) | leafFlag
		}
	}
}

// AddLeaves is to AddLeaf as JoinAll is to Join.
func (t *Table) AddLeaves(leaves []Leaf, ids []ID) {
	x, ids := &t.leafIndex, ids[:len(leaves)]
	for i := range leaves {
		ids[i] = ID(x.first(leaves[i].hash()))
	}
	for i := range leaves {
		ids[i] = x.likely(leaves[i].hash(), uint32(ids[i]))
	}
	t.TouchLeaves(ids)
	for i := range leaves {
		ids[i] = t.AddLeaf(&leaves[i])
	}
}

// Middle returns the quarters of the Centre of four nodes.
func (t *Table) Middle(q Quad) Quad {
	return Quad{t.Node(q.NW).SE, t.Node(q.NE).SW, t.Node(q.SW).NE, t.Node(q.SE).NW}
}

// Centre returns the square of half the side in the middle of four quarters of a level.
func (t *Table) Centre(q Quad, level int) ID {
	if level > t.lowestLevel {
		return t.Join(t.Middle(q))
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
