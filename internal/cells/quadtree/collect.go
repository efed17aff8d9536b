package quadtree

import "math/bits"

// survivors marks the nodes or the leaves that a collection keeps.
type survivors struct {
	marks []uint64
	// before counts the marks in the words before each.
	before []uint32
}

func newSurvivors(count uint32) *survivors {
	s := &survivors{marks: make([]uint64, count/64+1)}
	s.add(0)
	return s
}

func (s *survivors) has(number ID) bool { return s.marks[number/64]>>(number%64)&1 != 0 }

func (s *survivors) add(number ID) { s.marks[number/64] |= 1 << (number % 64) }

// count returns how many there are, and prepares for renumber.
func (s *survivors) count() (total uint32) {
	s.before = s.before[:0]
	for _, word := range s.marks {
		s.before = append(s.before, total)
		total += uint32(bits.OnesCount64(word))
	}
	return total
}

func (s *survivors) renumber(number ID) ID {
	return ID(s.before[number/64]) + ID(bits.OnesCount64(s.marks[number/64]&(1<<(number%64)-1)))
}

type collection struct {
	table         *Table
	nodes, leaves *survivors
}

func (c *collection) mark(id ID, withResults bool) {
	if id&leafFlag != 0 {
		c.leaves.add(id &^ flags)
		return
	}
	if c.nodes.has(id) {
		return
	}
	c.nodes.add(id)
	node := c.table.Node(id)
	for _, quarter := range node.Array() {
		c.mark(quarter, withResults)
	}
	if withResults {
		result, _ := node.Result()
		c.mark(result, true)
	}
}

func (c *collection) keeps(id ID) bool {
	if id&leafFlag != 0 {
		return c.leaves.has(id &^ flags)
	}
	return c.nodes.has(id)
}

func (c *collection) renumber(id ID) ID {
	if id&leafFlag != 0 {
		return c.leaves.renumber(id&^flags) | id&flags
	}
	return c.nodes.renumber(id)
}

// Collect drops all that a root does not need, and returns the root's new ID. No
// other ID is valid afterwards. With withResults, it also keeps the results of
// what it keeps.
func (t *Table) Collect(root ID, withResults bool) ID {
	c := collection{t, newSurvivors(t.nodeIndex.count), newSurvivors(t.leafIndex.count)}
	c.mark(root, withResults)
	nodeCount, leafCount := c.nodes.count(), c.leaves.count()
	for id := ID(1); uint32(id) < t.nodeIndex.count; id++ {
		if !c.nodes.has(id) {
			continue
		}
		node := *t.Node(id)
		node.Quad = Quad{c.renumber(node.NW), c.renumber(node.NE), c.renumber(node.SW), c.renumber(node.SE)}
		if result, tag := t.Node(id).Result(); c.keeps(result) {
			node.facts = withResult(node.facts, c.renumber(result), tag)
		} else {
			node.facts = withResult(node.facts, 0, 0)
		}
		*t.Node(c.nodes.renumber(id)) = node
	}
	for id := ID(1); uint32(id) < t.leafIndex.count; id++ {
		if c.leaves.has(id) {
			*t.Stored(c.leaves.renumber(id)) = *t.Stored(id)
		}
	}
	// The emptied chunks stay for reuse. They share allocations with those in use, so dropping them frees nothing.
	clear(t.largePopulations)
	clear(t.evenCounts)
	t.indexNodes(nodeCount, 0)
	t.indexLeaves(leafCount, 0)
	return c.renumber(root)
}

// CopyTo returns the same tree in another table.
func (tree Tree) CopyTo(to *Table) Tree {
	from := tree.Table
	// Only nodes are remembered, as a leaf is as quick to add again.
	copies := make([]ID, from.nodeIndex.count)
	var copyOf func(id ID, level int) ID
	copyOf = func(id ID, level int) ID {
		switch {
		case id&leafFlag != 0 && to.lowestLevel == LeafLevel:
			return to.AddLeaf(from.Stored(id))
		case id&leafFlag != 0:
			return to.addPlanes([]Leaf{*from.Stored(id)})
		case id == 0 || copies[id] != 0:
		case level == LeafLevel:
			// The other table may store it in the other way.
			states := from.States(id)
			copies[id] = to.AddStates(&states)
		default:
			q := from.Node(id).Quad
			level--
			q = Quad{copyOf(q.NW, level), copyOf(q.NE, level), copyOf(q.SW, level), copyOf(q.SE, level)}
			copies[id] = to.Join(q)
		}
		return copies[id]
	}
	return Tree{to, copyOf(tree.Root, tree.Level), tree.Level}
}
