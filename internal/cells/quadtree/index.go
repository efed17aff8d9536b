package quadtree

import "math/bits"

// index finds the number of a node or a leaf from its hash, by linear probing.
// An entry has the number in the bits of mask, and more of the hash above them,
// so that a wrong entry seldom costs a visit to what it names.
type index struct {
	entries []uint32
	mask    uint32
	// count is the next number. Number 0 is empty space, and has no entry.
	count uint32
}

func newIndex(count uint32) index {
	size := uint64(1) << max(bits.Len32(count+count/2), 8)
	return index{entries: allocate[uint32](int(size)), mask: uint32(size - 1), count: count}
}

func (x *index) crowded() bool { return x.count > x.mask-x.mask/4 }

// indexOf holds the numbers below count. It reads many places before it fills them,
// so that the processor fetches them from memory side by side.
func indexOf(count uint32, hashOf func(ID) uint64) index {
	const batch = 32
	x := newIndex(count)
	var hashes [batch]uint64
	var taken [batch]uint32
	for first := uint32(1); first < count; first += batch {
		length := min(batch, count-first)
		for i := range length {
			hashes[i] = hashOf(ID(first + i))
		}
		for i := range length {
			taken[i] = x.entries[uint32(hashes[i])&x.mask]
		}
		for i := range length {
			at := (uint32(hashes[i]) + min(taken[i], 1)) & x.mask
			for x.entries[at] != 0 {
				at = (at + 1) & x.mask
			}
			x.entries[at] = uint32(hashes[i]>>32)&^x.mask | (first + i)
		}
	}
	return x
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

// likely returns the first number that may have a hash, given the entry at its place, or zero.
func (x *index) likely(hash uint64, entry uint32) uint32 {
	mark := uint32(hash>>32) &^ x.mask
	for at := uint32(hash) + 1; entry != 0; at++ {
		if entry^mark <= x.mask {
			return entry ^ mark
		}
		entry = x.entries[at&x.mask]
	}
	return 0
}

// indexNodes makes a new index of the first count nodes.
func (t *Table) indexNodes(count uint32) {
	t.nodeIndex = indexOf(count, func(id ID) uint64 { return t.Node(id).hash() })
}

func (t *Table) indexLeaves(count uint32) {
	t.leafIndex = indexOf(count, func(id ID) uint64 { return t.Stored(id).hash() })
}
