package pattern

import (
	"bytes"
	"cmp"
	"errors"
	"regexp"

	"gpulife/internal/cells/sparse"
)

// rows reads cells that are drawn as text, one row per line.
type rows struct {
	cells  *sparse.Blocks
	origin point
	x, y   int64
	count  int64
	widths rowWidths
}

func (d *decoder) newRows() rows { return rows{cells: sparse.NewBlocks(d.in.meter)} }

func (r *rows) moveTo(origin point) { r.origin, r.x, r.y = origin, origin.x, origin.y }

func isRowCell(c byte) bool { return c == '.' || c == 'O' || c == '*' || c == 'o' }

// looksLikeRow accepts a row with a mistake in it, so that the mistake is
// reported and the row is not skipped as prose.
func looksLikeRow(l line) bool {
	cells, digits := 0, 0
	for _, c := range l.text {
		switch {
		case isRowCell(c):
			cells++
		case isDigit(c):
			digits++
		}
	}
	if cells+digits == len(l.text) && bytes.ContainsAny(l.text, "O*") {
		return true
	}
	return 2*cells > len(l.text) && bytes.ContainsAny(l.text, ".O*")
}

func (r *rows) read(l line) error {
	for i := 0; i < len(l.text); i++ {
		c := l.text[i]
		if c == '0' && r.count == 0 {
			return l.from(i).unexpected("the letter O for a live cell, not a zero")
		}
		if isDigit(c) {
			r.count = withDigit(r.count, c)
			if r.count > maxRun {
				return l.from(i).fail(errNumber)
			}
			continue
		}
		if !isRowCell(c) {
			return l.from(i).unexpected("'.' for a dead cell, or 'O' or '*' for a live one")
		}
		length := max(r.count, 1)
		for r.count == 0 && i+1 < len(l.text) && l.text[i+1] == c {
			i, length = i+1, length+1
		}
		if c != '.' {
			if err := r.cells.AddRun(r.x, r.y, length); err != nil {
				return l.from(i).fail(err)
			}
		}
		r.x = advanced(r.x, length)
		r.count = 0
	}
	if l.partial {
		return nil
	}
	if r.count != 0 {
		return l.from(len(l.text)).unexpected("a cell after the count")
	}
	r.widths.add(r.x-r.origin.x, bytes.HasSuffix(l.text, []byte{'.'}))
	r.endRow()
	return nil
}

func (r *rows) endRow() { r.x, r.y = r.origin.x, advanced(r.y, 1) }

// dblifePosition is a line of cursor moves, which Golly takes for a blank row.
var dblifePosition = regexp.MustCompile(`^(-?\d*[hjkl])*@!$`)

// plaintext reads dblife too, which adds repeat counts and a position line.
func (d *decoder) plaintext() (store, error) {
	drawing := d.newRows()
	var indentation indentCheck
	err := d.drawnRows(&drawing, func(l line) error {
		if bytes.HasSuffix(l.text, []byte("@!")) && dblifePosition.Match(l.text) {
			l = l.upTo(0)
		}
		indentation.see(l)
		return drawing.read(l)
	})
	switch {
	case err != nil:
		return nil, err
	case drawing.cells.Empty() && len(d.preamble) == 0:
		return nil, notPattern("it has no live cell")
	}
	if d.in.unterminated {
		return drawing.cells, cmp.Or(indentation.err(), drawing.widths.check())
	}
	return drawing.cells, indentation.err()
}

// drawnRows gives the rows to read, and keeps the '!' comments around them.
func (d *decoder) drawnRows(drawing *rows, read func(line) error) error {
	started := false
	return d.eachLine('!', func(l line) error {
		if !isCXRLE(l) || started {
			d.keepComment(l)
			return nil
		}
		err := d.readCXRLE(l)
		drawing.moveTo(d.origin)
		return err
	}, func(l line) error {
		started = started || len(l.text) > 0
		return read(l)
	})
}

// indentCheck notices a drawing that uses spaces for its dead cells, which
// cannot be told from indentation.
type indentCheck struct {
	column int
	uneven line
	dotted bool
}

func (c *indentCheck) see(l line) {
	c.dotted = c.dotted || bytes.IndexByte(l.text, '.') >= 0
	switch {
	case len(l.text) == 0 || l.continued:
	case c.column == 0:
		c.column = l.column
	case c.column != l.column && c.uneven.number == 0:
		c.uneven = l
	}
}

func (c *indentCheck) err() error {
	if c.dotted || c.uneven.number == 0 {
		return nil
	}
	return c.uneven.fail(errors.New("the rows are indented unevenly; write dead cells as '.', not as spaces"))
}
