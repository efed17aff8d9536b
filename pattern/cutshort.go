package pattern

import (
	"errors"
	"fmt"
)

// cutShort is the error for text that shows that its end is missing.
func cutShort(format string, values ...any) error {
	return errors.New("the pattern is cut short: " + fmt.Sprintf(format, values...))
}

// checkUnclosed passes an RLE that lacks only its '!'. The size is its header's.
func (b *rleBody) checkUnclosed(size point) error {
	const remedy = "; if nothing is missing, end it with '!'"
	width := max(b.widest, b.x-b.origin.x)
	height := b.y - b.origin.y
	if b.x != b.origin.x {
		height++
	}
	switch {
	case b.count != 0:
		return cutShort("it ends in a count")
	case b.hasCXRLE:
		return cutShort("a program wrote it, and it has no closing '!'" + remedy)
	case b.lineCount == 0 && !b.hasRule && size.y > 0:
		// Collections have a bare size as a placeholder.
		return nil
	case b.lineCount == 0:
		return cutShort("no cells follow the header" + remedy)
	case height < size.y || width < size.x:
		const format = "it has no closing '!', and fills %dx%d of the header's %dx%d" + remedy
		return cutShort(format, width, height, size.x, size.y)
	}
	return nil
}

// rowWidths notices a drawing of full rows that stops inside the last one.
type rowWidths struct {
	first, last int64
	// full counts the rows as wide as the first, and others the rest.
	full, others int
	// padded says that a full row ends in a dead cell, so none was trimmed.
	padded bool
}

func (w *rowWidths) add(width int64, endsDead bool) {
	if w.full == 0 {
		w.first = width
	}
	w.last = width
	if width != w.first {
		w.others++
		return
	}
	w.full++
	w.padded = w.padded || endsDead
}

// check is for text that ends with no line end.
func (w *rowWidths) check() error {
	// Fewer rows may be equal by chance.
	const fewestRows = 4
	onlyLastIsShort := w.others == 1 && w.last > 0 && w.last < w.first
	if !w.padded || w.full < fewestRows || !onlyLastIsShort {
		return nil
	}
	const format = "its last row has %d cells and every other has %d; if nothing is missing, fill the row"
	return cutShort(format, w.last, w.first)
}

// checkWhole looks for what a macrocell file lacks if it ends early.
func (m *macrocell) checkWhole() error {
	if frames := int64(len(m.timeline.nodes)); frames < m.timeline.count {
		return cutShort("its timeline has %d of %d frames", frames, m.timeline.count)
	}
	for i := 1; i < len(m.nodes)-1; i++ {
		if !m.nodes[i].used {
			return cutShort("its last node does not use node %d", i)
		}
	}
	if level := int(m.nodes[len(m.nodes)-1].level); level < m.rootLevel {
		return cutShort("its last node has level %d, and its first line promises %d", level, m.rootLevel)
	}
	// Programs end a leaf with '$', and a file with a larger node.
	if m.endsInLeaf && (m.namesProgram || !m.leafClosed) {
		return cutShort("it ends in a leaf")
	}
	return nil
}
