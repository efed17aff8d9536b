package pattern

import (
	"cmp"
	"strconv"

	"gpulife/life"
)

const (
	// readSide is the side of the squares that are read whole.
	readSide = 512
	// maxRemembered bounds memory. Forgetting a node only repeats it in the file.
	maxRemembered = 1 << 20
)

// treeWriter writes each node after its children, and equal nodes once.
type treeWriter struct {
	*encoder
	written  int64
	leaves   map[uint64]int64
	branches map[[4]int64]int64
	text     []byte
}

func (e *encoder) macrocell() error {
	e.printf("[M2] (gpulife)\n#R %s\n", e.header.ruleText())
	if e.header.Generation != 0 {
		e.printf("#G %d\n", e.header.Generation)
	}
	e.info("#N", "#O", "#C")
	level := leafLevel + 1
	for e.bounds.Intersect(rootSquare(level)) != e.bounds {
		level++
	}
	w := &treeWriter{encoder: e, leaves: map[uint64]int64{}, branches: map[[4]int64]int64{}}
	_, err := w.region(level, rootSquare(level), e.pieces)
	return err
}

// region writes a square that at most the given pieces touch, and returns its
// number.
func (w *treeWriter) region(level int, square life.Rect, near []life.Rect) (int64, error) {
	var touching []life.Rect
	for _, piece := range near {
		if !piece.Intersect(square).Empty() {
			touching = append(touching, piece)
		}
	}
	if len(touching) == 0 {
		return 0, nil
	}
	if square.Width <= readSide {
		cells, err := w.cells.Read(w.ctx, square)
		if err = cmp.Or(err, w.err()); err != nil {
			return 0, err
		}
		return w.bitmap(level, square, cells), nil
	}
	var children [4]int64
	for quadrant := range children {
		var err error
		if children[quadrant], err = w.region(level-1, quadrantOf(square, quadrant), touching); err != nil {
			return 0, err
		}
	}
	return w.branch(level, children), nil
}

func (w *treeWriter) bitmap(level int, square life.Rect, cells *life.Bitmap) int64 {
	if level == leafLevel {
		var leaf uint64
		for row := range int64(leafSide) {
			leaf |= cells.Word(square.X, square.Y+row) & (1<<leafSide - 1) << (row * leafSide)
		}
		return w.leaf(leaf)
	}
	var children [4]int64
	for quadrant := range children {
		children[quadrant] = w.bitmap(level-1, quadrantOf(square, quadrant), cells)
	}
	return w.branch(level, children)
}

func (w *treeWriter) leaf(cells uint64) int64 {
	if number := w.leaves[cells]; number != 0 || cells == 0 {
		return number
	}
	for rest := cells; rest != 0; rest >>= leafSide {
		for row := uint8(rest); row != 0; row >>= 1 {
			w.text = append(w.text, ".*"[row&1])
		}
		w.text = append(w.text, '$')
	}
	w.leaves[cells] = w.endNode()
	return w.written
}

func (w *treeWriter) branch(level int, children [4]int64) int64 {
	if number := w.branches[children]; number != 0 || children == [4]int64{} {
		return number
	}
	w.text = strconv.AppendInt(w.text, int64(level), 10)
	for _, child := range children {
		w.text = strconv.AppendInt(append(w.text, ' '), child, 10)
	}
	w.branches[children] = w.endNode()
	return w.written
}

func (w *treeWriter) endNode() int64 {
	w.text = append(w.text, '\n')
	w.put(w.text)
	w.text = w.text[:0]
	if len(w.leaves)+len(w.branches) >= maxRemembered {
		clear(w.leaves)
		clear(w.branches)
	}
	w.written++
	return w.written
}
