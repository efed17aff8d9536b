package pattern

import "bytes"

// isLife105Directive finds Life 1.05 that has lost its first line.
func isLife105Directive(l line) bool {
	tag, _ := tagOf(l)
	return tag == 'P' || tag == 'R' || tag == 'r'
}

// life10x reads Life 1.05, which draws blocks of rows, and 1.06, which lists
// coordinates. Each line shows which it is, as mislabelled files need.
func (d *decoder) life10x() (store, error) {
	file := &life10xFile{decoder: d, drawing: d.newRows()}
	d.positioned = true
	if err := d.eachLine('#', file.readComment, file.readCells); err != nil {
		return nil, err
	}
	if file.emptyBlock && !file.drawing.cells.Empty() {
		return nil, cutShort("no rows follow its last #P line")
	}
	return file.drawing.cells, nil
}

type life10xFile struct {
	*decoder
	drawing rows
	// is106 says that the first line claims that version.
	is106 bool
	// emptyBlock says that no cells have followed the last "#P x y".
	emptyBlock bool
}

func (f *life10xFile) readCells(l line) error {
	if len(l.text) == 0 && !l.continued {
		return nil
	}
	f.emptyBlock = false
	if l.continued || isRowCell(l.text[0]) {
		return f.drawing.read(l)
	}
	cell, err := wholePoint(l)
	if err != nil {
		return err
	}
	if err := f.drawing.cells.AddRun(cell.x, cell.y, 1); err != nil {
		return l.fail(err)
	}
	return nil
}

func (f *life10xFile) readComment(l line) error {
	switch tag, rest := tagOf(l); {
	case l.hasPrefix("#Life") && lifeVersion.Match(l.text):
		f.is106 = bytes.Contains(l.text, []byte("1.06"))
	case tag == 'N' && len(rest.text) == 0:
	case tag == 'P' && len(rest.text) == 0:
		f.refundComment(l)
	case tag == 'P', tag == 'p' && isPoint(rest):
		f.refundComment(l)
		origin, err := wholePoint(rest)
		f.drawing.moveTo(origin)
		f.emptyBlock = true
		return err
	case tag == 'R' || tag == 'r':
		return f.readRule(rest)
	case isCXRLE(l):
		return f.readCXRLE(l)
	case tag == 'C' && f.is106:
		// We save Life with no #R line, whatever the #C comments say.
		remarks := f.ruleRemarks
		f.keepComment(l)
		f.ruleRemarks = remarks
	default:
		f.keepComment(l)
	}
	return nil
}
