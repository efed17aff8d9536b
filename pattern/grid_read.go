package pattern

import (
	"cmp"
	"errors"
	"fmt"
)

// markedRows reads rows that are drawn with [marks].
type markedRows struct {
	rows
	marks
	// afterCell says that no separator has followed the last cell, and
	// afterComma that no cell has followed the last comma.
	afterCell, afterComma bool
	// width is that of a matrix's first row, and blank the first empty line after it.
	width int64
	blank line
	// separator is what divides the first two cells, and lastSeparator what follows the last one.
	separator, lastSeparator byte
	// number is the part that has been read of a cell such as 1.0.
	number      []byte
	numberStart line
	// depth counts the open brackets, and listClosed says that the one around the rows has closed.
	depth      int
	listClosed bool
	// skippedText says that there was some outside the brackets.
	skippedText bool
}

var errDivided = errors.New("an empty line divides the matrix; delete it, or fill the row with dead cells")

var errMixedSeparators = errors.New("the cells are divided in two ways; " +
	"use one separator, and write 0 and 1 with no decimal comma")

// markedGrid reads a grid of any two marks, such as a matrix of 0 and 1.
func (d *decoder) markedGrid() (store, error) {
	g := &markedRows{rows: d.newRows(), marks: d.marks}
	read := g.read
	switch {
	case g.bracketed:
		read = g.readListLine
	case g.sheet.separator != 0:
		read = g.readSheetRow
	}
	if err := d.drawnRows(&g.rows, read); err != nil {
		return nil, err
	}
	if g.depth > 0 {
		return nil, errors.New("the array is cut short: a bracket is not closed")
	}
	if g.cells.Empty() {
		return nil, notPattern("it has no live cell")
	}
	if g.skippedText {
		d.leaveUnread(otherText)
	}
	if g.guessed {
		d.warn("%q was taken for a dead cell and %q for a live one", g.dead, g.alive)
	}
	return g.cells, nil
}

func (g *markedRows) read(l line) error {
	if !l.continued {
		g.afterCell = false
		g.afterComma = true
	}
	if g.isMatrix() && isEmptyRow(l) {
		g.noteBlank(l)
		return nil
	}
	if g.blank.number != 0 {
		return g.blank.fail(errDivided)
	}
	readCharacter := g.readCharacter
	if g.numbers {
		readCharacter = g.readNumberCharacter
	}
	for i := range l.text {
		if err := readCharacter(l.from(i)); err != nil {
			return err
		}
	}
	if l.partial {
		return nil
	}
	if err := g.endNumber(); err != nil {
		return err
	}
	return g.endFullRow(l)
}

func (g *markedRows) noteBlank(l line) {
	if g.blank.number == 0 {
		g.blank = l
	}
}

func (g *markedRows) endFullRow(l line) error {
	width := g.x - g.origin.x
	if g.isMatrix() && g.width != 0 && width != g.width {
		return l.fail(fmt.Errorf("the row has %d cells, and the first has %d", width, g.width))
	}
	g.width = width
	g.endRow()
	return nil
}

// readCharacter takes the first character of the line.
func (g *markedRows) readCharacter(l line) error {
	switch c := l.character(0); {
	case c == variationSelector:
	case g.separated && l.startsWith(' '):
		g.afterCell = false
	case g.separated && isSeparator(l.text[0]) && !g.afterComma:
		g.afterCell = false
		g.afterComma = true
		g.lastSeparator = l.text[0]
	case g.separated && g.afterCell:
		return l.unexpected("a space or a comma between cells")
	case c == g.dead || c == g.alive:
		return g.addCell(l, c == g.alive)
	default:
		return l.unexpected(fmt.Sprintf("%q for a dead cell or %q for a live one", g.dead, g.alive))
	}
	return nil
}

func (g *markedRows) addCell(l line, alive bool) error {
	if g.x != g.origin.x {
		g.separator = cmp.Or(g.separator, g.lastSeparator)
		if g.lastSeparator != g.separator {
			return l.fail(errMixedSeparators)
		}
	}
	if alive {
		if err := g.cells.AddRun(g.x, g.y, 1); err != nil {
			return l.fail(err)
		}
	}
	g.x = advanced(g.x, 1)
	g.afterCell = true
	g.afterComma = false
	g.lastSeparator = ' '
	return nil
}
