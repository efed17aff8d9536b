package quadtree

import (
	"math/bits"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// index finds the number of a node or a leaf from its hash, by probing the entries around one place.
// An entry has the number in the bits of mask, and more of the hash above them,
// so that a wrong entry seldom costs a visit to what it names.
type index struct {
	entries []uint32
	mask    uint32
	// count is the next number. Number 0 is empty space, and has no entry.
	count uint32
	// end is the first number that there may be no room for.
	end uint32
	// pool has the numbers for all views of a shared table.
	pool *pool
}

// newIndex has no entries yet for the numbers below count, and has room for so many more.
func newIndex(count, room uint32) index {
	size := uint64(1) << max(bits.Len32((count+room)/2*3), 8)
	return index{entries: allocate[uint32](int(size)), mask: uint32(size - 1), count: count, end: count}
}

func (x *index) capacity() uint32 { return x.mask - x.mask/4 }

// add gives an empty entry the next number, unless another view has just filled it.
func (x *index) add(entry *uint32, mark uint32) bool {
	if !atomic.CompareAndSwapUint32(entry, 0, mark|x.count) {
		return false
	}
	x.count++
	return true
}

// rebuild makes entries for the numbers below count, but for those with no hash.
func (x *index) rebuild(count, room uint32, hashOf func(ID) (uint64, bool)) {
	const leastPerCore, leastFreed = 1 << 15, 1 << 20
	if len(x.entries) >= leastFreed {
		// Go would keep all the old entries, which take as much memory as the new.
		x.entries = nil
		debug.FreeOSMemory()
	}
	*x = newIndex(count, room)
	share := max(count/uint32(runtime.GOMAXPROCS(0))+1, leastPerCore)
	var others sync.WaitGroup
	for first := share; first < count; first += share {
		others.Go(func() { x.fill(first, min(first+share, count), hashOf) })
	}
	x.fill(1, min(share, count), hashOf)
	others.Wait()
}

// fill reads many places before it fills them, so that the processor fetches them from memory side by side.
func (x *index) fill(first, end uint32, hashOf func(ID) (uint64, bool)) {
	const batch, perPage = 64, 1024
	// A new page that is read before it is written is mapped twice, and the second time stops every core.
	share := func(number uint32) uint64 { return uint64(number) * uint64(len(x.entries)) / uint64(x.count) }
	for at := share(first - 1); at < share(end); at += perPage {
		atomic.CompareAndSwapUint32(&x.entries[at], 0, 0)
	}
	var hashes [batch]uint64
	var numbers, taken [batch]uint32
	for number := first; number < end; {
		length := 0
		for ; length < batch && number < end; number++ {
			if hash, exists := hashOf(ID(number)); exists {
				hashes[length], numbers[length] = hash, number
				length++
			}
		}
		for i := range length {
			taken[i] = x.first(hashes[i])
		}
		for i := range length {
			for try := min(taken[i], 1); ; try++ {
				entry, value := x.entry(hashes[i], try), x.mark(hashes[i])|numbers[i]
				if atomic.LoadUint32(entry) == 0 && atomic.CompareAndSwapUint32(entry, 0, value) {
					break
				}
			}
		}
	}
}

// mix folds a 128-bit product, as wyhash does.
func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0xa0761d6478bd642f, b^0xe7037ed1a0b428db)
	return high ^ low
}

func (q Quad) hash() uint64 {
	return mix(uint64(q.NW)|uint64(q.NE)<<32, uint64(q.SW)|uint64(q.SE)<<32)
}

// word returns four rows, which the compiler reads in one load.
func (l *Leaf) word(i int) uint64 {
	return uint64(l[4*i]) | uint64(l[4*i+1])<<16 | uint64(l[4*i+2])<<32 | uint64(l[4*i+3])<<48
}

func (l *Leaf) hash() uint64 {
	return mix(mix(l.word(0), l.word(1)), mix(l.word(2), l.word(3)))
}

func (l *Leaf) equal(other *Leaf) bool {
	return (l.word(0)^other.word(0))|(l.word(1)^other.word(1))|(l.word(2)^other.word(2))|(l.word(3)^other.word(3)) == 0
}

// entry returns one of the places for a hash. The first 16 tries stay within one line of the cache.
func (x *index) entry(hash uint64, try uint32) *uint32 { return &x.entries[(uint32(hash)^try)&x.mask] }

func (x *index) first(hash uint64) uint32 { return atomic.LoadUint32(x.entry(hash, 0)) }

func (x *index) mark(hash uint64) uint32 { return uint32(hash>>32) &^ x.mask }

// likely returns the first number that may have a hash, given its first entry, or zero.
func (x *index) likely(hash uint64, entry uint32) ID {
	mark := x.mark(hash)
	for try := uint32(1); entry != 0; try++ {
		if entry^mark <= x.mask {
			return ID(entry ^ mark)
		}
		entry = atomic.LoadUint32(x.entry(hash, try))
	}
	return 0
}

// indexNodes makes a new index of the first count nodes. The empty ones are numbers that a view did not use.
func (t *Table) indexNodes(count, room uint32) {
	t.nodeIndex.rebuild(count, room, func(id ID) (uint64, bool) {
		q := t.Node(id).Quad
		return q.hash(), q != Quad{}
	})
}

func (t *Table) indexLeaves(count, room uint32) {
	t.leafIndex.rebuild(count, room, func(id ID) (uint64, bool) {
		leaf := t.Stored(id)
		return leaf.hash(), !leaf.equal(&Leaf{})
	})
}

// reserve makes room for so many more nodes, and as many leaves.
func (t *Table) reserve(room uint32) {
	nodes, leaves := &t.nodeIndex, &t.leafIndex
	if nodes.count+room > nodes.capacity() {
		t.indexNodes(nodes.count, room)
	}
	if leaves.count+room > leaves.capacity() {
		t.indexLeaves(leaves.count, room)
	}
	t.nodes, t.leaves = withRoom(t.nodes, nodes.count+room), withRoom(t.leaves, leaves.count+room)
	nodes.end = min(nodes.capacity(), uint32(len(t.nodes)*chunkSize))
	leaves.end = min(leaves.capacity(), uint32(len(t.leaves)*chunkSize))
}
