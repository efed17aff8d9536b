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
	nodeBytes = 4 * 32
	// rootLevelLabel ends the first line of our files, before the last node's level.
	rootLevelLabel = " level "
)

// node is one line of a macrocell file: a square with a side of 2^level.
type node struct {
	// cells has one byte per row, up to leafLevel. Above that there is an id.
	cells uint64
	id    quadtree.ID
	level uint8
	used  bool
}

// macrocell is a file as it is read.
type macrocell struct {
	table *quadtree.Table
	// nodes starts with the empty node and ends with the root.
	nodes    []node
	timeline timeline
	// namesProgram says that the first line does, as in "[M2] (golly 3.3)".
	namesProgram bool
	// rootLevel is what the first line promises, or 0.
	rootLevel int
	// endsInLeaf and leafClosed, for a final '$', describe the last node.
	endsInLeaf, leafClosed bool
}

// macrocell keeps the cells as a tree, which may be millions of times smaller than they are.
func (d *decoder) macrocell() (store, error) {
	d.in.next()
	d.positioned = true
	m := &macrocell{table: quadtree.NewTable(), nodes: make([]node, 1)}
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
	rows := m.table.Leaf(root.id)
	if root.level <= leafLevel {
		rows = joinLeaves([4]uint64{root.cells})
	}
	square := quadtree.RootSquare(int(root.level))
	cells, _ := life.NewBitmap(square) // so few always fit
	for y, row := range rows {
		cells.SetWord(square.X, square.Y+int64(y), uint64(row), uint64(row))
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

// join makes a node of four of the level below.
func (m *macrocell) join(level uint8, quarters [4]node) node {
	joined := node{level: level}
	nw, ne, sw, se := quarters[0], quarters[1], quarters[2], quarters[3]
	switch {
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
	err := d.in.meter.CheckMemory(int64(len(m.nodes)) * nodeBytes)
	switch {
	case l.partial:
		return l.fail(errors.New("the line is too long for a node"))
	case err != nil:
		return l.fail(err)
	case isDigit(l.text[0]):
		next, err = d.readBranch(m, l)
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
func (d *decoder) readBranch(m *macrocell, l line) (node, error) {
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
		if quarters[i], err = d.quarter(m, uint8(level-1), number); err != nil {
			return node{}, at.fail(err)
		}
	}
	rest = rest.trimmed()
	if len(rest.text) > 0 {
		return node{}, rest.unexpected("nothing after the four children")
	}
	return m.join(uint8(level), quarters), nil
}

// quarter returns the node of a level that a number stands for.
func (d *decoder) quarter(m *macrocell, level uint8, number int64) (node, error) {
	switch {
	case number == 0:
		return node{}, nil
	case number > 0 && level == 0:
		alive, err := d.aliveIn(number)
		if alive {
			return node{cells: 1}, err
		}
		return node{}, err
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
