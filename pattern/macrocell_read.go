package pattern

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"gpulife/internal/cells/quadtree"
	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

const (
	// A file's leaves are 8x8 cells.
	leafLevel = 3
	leafSide  = 1 << leafLevel
	// nodeBytes allows for the table, and for the copies that growing the list leaves behind.
	nodeBytes, smallSquareBytes = 4 * 32, 2 * leafSide * leafSide
	// rootLevelLabel ends the first line of our files, before the last node's level.
	rootLevelLabel = " level "
)

// node is one line of a macrocell file: a square with a side of 2^level.
type node struct {
	// cells is a state at level 0, and has one byte per row up to leafLevel.
	cells uint64
	// id is in the table above leafLevel. Up to there it is a place in smallSquares, if a state is above 1.
	id    quadtree.ID
	level uint8
	used  bool
}

type smallSquare [leafSide][leafSide]uint8

// macrocell is a file as it is read.
type macrocell struct {
	table *quadtree.Table
	// nodes starts with the empty node and ends with the root.
	nodes    []node
	timeline timeline
	// smallSquares have their cells at the top left. The first is not used.
	smallSquares []smallSquare
	// namesProgram says that the first line does, as in "[M2] (golly 3.3)".
	namesProgram bool
	// rootLevel is what the first line promises, or 0.
	rootLevel int
	// endsInLeaf and leafClosed, for a final '$', describe the last node.
	endsInLeaf, leafClosed bool
	// highestState is first at highestAt.
	highestState uint8
	highestAt    line
}

// macrocell keeps the cells as a tree, which may be millions of times smaller than they are.
func (d *decoder) macrocell() (store, error) {
	d.in.next()
	d.positioned = true
	m := &macrocell{table: quadtree.NewTable(), nodes: make([]node, 1), smallSquares: make([]smallSquare, 1)}
	m.namesProgram = bytes.Contains(d.in.text, []byte("("))
	if _, level, found := strings.Cut(d.in.String(), "(gpulife)"+rootLevelLabel); found {
		m.rootLevel, _ = strconv.Atoi(level)
	}
	var last line
	err := d.eachLine('#', func(l line) error { return d.macrocellComment(m, l) }, func(l line) error {
		if len(l.text) == 0 {
			return nil
		}
		last = l
		return d.addNode(m, l)
	})
	if err != nil {
		return nil, err
	}
	if err := m.checkWhole(); err != nil {
		return nil, err
	}
	if err := d.noteState(int(m.highestState), m.highestAt); err != nil {
		return nil, err
	}
	if len(m.timeline.nodes) > 0 {
		d.warn("the file's timeline of %d frames is not used", len(m.timeline.nodes))
		d.leaveUnread("its timeline")
	}
	tree := m.tree(m.rootAt(d.Generation))
	if tree.Population() == math.MaxInt64 {
		return nil, last.fail(errors.New("the pattern is too large: it has 2^63 cells or more"))
	}
	if bounds := tree.Bounds(); bounds.Intersect(sparse.Range) != bounds {
		return nil, last.fail(sparse.ErrCoordinate)
	}
	return tree, nil
}

func (m *macrocell) tree(root node) quadtree.Tree {
	if root.level > quadtree.LeafLevel {
		return quadtree.Tree{Table: m.table, Root: root.id, Level: int(root.level)}
	}
	// A tree's root is larger than this one.
	states := m.table.States(root.id)
	if root.level <= leafLevel {
		states = m.joinStates(quadtree.LeafLevel, [4]node{root})
	}
	square := quadtree.RootSquare(int(root.level))
	cells, _ := life.NewBitmap(square) // so few always fit
	for y, row := range states {
		for x, state := range row {
			cells.SetState(square.X+int64(x), square.Y+int64(y), state)
		}
	}
	tree, _ := m.table.Empty().Write(cells, math.MaxInt64)
	return tree
}

func joinLeaves(quarters [4]uint64) *quadtree.Leaf {
	var leaf quadtree.Leaf
	for y := range leaf {
		left, right, shift := quarters[y/leafSide*2], quarters[y/leafSide*2+1], y%leafSide*leafSide
		leaf[y] = uint16(uint8(left>>shift)) | uint16(uint8(right>>shift))<<leafSide
	}
	return &leaf
}

// state returns that of a cell in a node of at most leafLevel.
func (m *macrocell) state(n node, x, y int) uint8 {
	switch {
	case n.level == 0:
		return uint8(n.cells)
	case n.id != 0:
		return m.smallSquares[n.id][y][x]
	}
	return uint8(n.cells >> (y*leafSide + x) & 1)
}

// joinStates puts a square of some level, at most a tree's leaf, at the top left.
func (m *macrocell) joinStates(level uint8, quarters [4]node) (states quadtree.States) {
	half := 1 << (level - 1)
	for i := range quarters {
		for y := range half {
			for x := range half {
				states[i/2*half+y][i%2*half+x] = m.state(quarters[i], x, y)
			}
		}
	}
	return states
}

// join makes a node of four of the level below.
func (m *macrocell) join(level uint8, quarters [4]node) node {
	joined := node{level: level}
	nw, ne, sw, se := quarters[0], quarters[1], quarters[2], quarters[3]
	hasStates := nw.id|ne.id|sw.id|se.id != 0 || level == 1 && nw.cells|ne.cells|sw.cells|se.cells > 1
	switch {
	case hasStates && level <= leafLevel:
		states := m.joinStates(level, quarters)
		var square smallSquare
		for y := range square {
			copy(square[y][:], states[y][:])
		}
		joined.id = quadtree.ID(len(m.smallSquares))
		m.smallSquares = append(m.smallSquares, square)
	case hasStates && level == quadtree.LeafLevel:
		states := m.joinStates(level, quarters)
		joined.id = m.table.AddStates(&states)
	case level <= leafLevel:
		half := 1 << (level - 1)
		joined.cells = nw.cells | ne.cells<<half | sw.cells<<(half*leafSide) | se.cells<<(half*leafSide+half)
	case level == quadtree.LeafLevel:
		joined.id = m.table.AddLeaf(joinLeaves([4]uint64{nw.cells, ne.cells, sw.cells, se.cells}))
	default:
		joined.id = m.table.Join(quadtree.Quad{NW: nw.id, NE: ne.id, SW: sw.id, SE: se.id})
	}
	return joined
}

func (d *decoder) macrocellComment(m *macrocell, l line) error {
	if bytes.HasPrefix(l.text, []byte("#FRAME")) {
		return m.readTimeline(l)
	}
	switch tag, rest := tagOf(l); tag {
	case 'R':
		return d.readRule(rest)
	case 'G':
		return d.readGeneration(rest)
	}
	d.keepComment(l)
	return nil
}

func (d *decoder) addNode(m *macrocell, l line) error {
	var next node
	err := d.in.meter.CheckMemory(int64(len(m.nodes))*nodeBytes + int64(len(m.smallSquares))*smallSquareBytes)
	switch {
	case l.partial:
		return l.fail(errors.New("the line is too long for a node"))
	case err != nil:
		return l.fail(err)
	case isDigit(l.text[0]):
		next, err = m.readBranch(l)
	default:
		next, err = readLeaf(l)
	}
	m.nodes = append(m.nodes, next)
	m.endsInLeaf, m.leafClosed = !isDigit(l.text[0]), l.text[len(l.text)-1] == '$'
	return err
}

func readLeaf(l line) (node, error) {
	leaf := node{level: leafLevel}
	x, y := 0, 0
	for i, c := range l.text {
		switch {
		case c == '$':
			x, y = 0, y+1
		case c != '.' && c != '*':
			return leaf, l.from(i).unexpected("'.', '*' or '$'")
		case x >= leafSide || y >= leafSide:
			return leaf, l.from(i).fail(errors.New("a leaf is at most 8x8 cells"))
		default:
			if c == '*' {
				leaf.cells |= 1 << (y*leafSide + x)
			}
			x++
		}
	}
	return leaf, nil
}

// readBranch reads "level nw ne sw se". At level 1, which multi-state files
// have in place of leaves, the four are states.
func (m *macrocell) readBranch(l line) (node, error) {
	level, rest, err := cutInteger(l)
	if err != nil {
		return node{}, err
	}
	if level < 1 || level > quadtree.MostLevel {
		return node{}, l.fail(fmt.Errorf("a node's level is from 1 to %d, not %d", quadtree.MostLevel, level))
	}
	var quarters [4]node
	for i := range quarters {
		at := rest.trimmed()
		var number int64
		if number, rest, err = cutInteger(at); err != nil {
			return node{}, err
		}
		if quarters[i], err = m.quarter(uint8(level-1), number); err != nil {
			return node{}, at.fail(err)
		}
		if level == 1 && number > int64(m.highestState) {
			m.highestState, m.highestAt = uint8(number), at.copied()
		}
	}
	rest = rest.trimmed()
	if len(rest.text) > 0 {
		return node{}, rest.unexpected("nothing after the four children")
	}
	return m.join(uint8(level), quarters), nil
}

// quarter returns the node of a level that a number stands for.
func (m *macrocell) quarter(level uint8, number int64) (node, error) {
	switch {
	case number == 0:
		return node{}, nil
	case level == 0 && (number < 0 || number >= life.MaxStates):
		return node{}, fmt.Errorf("a state is from 0 to %d, not %d", life.MaxStates-1, number)
	case level == 0:
		return node{cells: uint64(number)}, nil
	case number < 0 || number >= int64(len(m.nodes)):
		return node{}, fmt.Errorf("node %d is not among the %d before this line", number, len(m.nodes)-1)
	}
	found := &m.nodes[number]
	if found.level != level {
		return node{}, fmt.Errorf("node %d has level %d where level %d is needed", number, found.level, level)
	}
	found.used = true
	return *found, nil
}
