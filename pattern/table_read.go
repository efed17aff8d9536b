package pattern

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"gpulife/internal/cells/quota"
)

// spreadsheet describes a table whose dead cells are empty.
type spreadsheet struct {
	separator rune
	// alive is what each of the other cells holds.
	alive string
	// gapped says that an empty field was seen before a live one in its row.
	gapped bool
}

// fieldText spells every number or word for a live cell as 1.
func fieldText(field string) string {
	field = strings.Trim(field, ` "`)
	if alive, ok := parseCell([]byte(field)); ok && alive {
		return "1"
	}
	return field
}

func isLiveField(field string) bool {
	mark, size := utf8.DecodeRuneInString(field)
	return size > 0 && size == len(field) && canBeMark(mark) && !strings.ContainsRune(deadMarks+"23456789", mark)
}

// resemblesRow tells a row with a mistake in it from a title, which has words in its first field.
func (s spreadsheet) resemblesRow(l line) bool {
	fields := strings.Split(l.String(), string(s.separator))
	_, isNumber := parseNumber([]byte(fields[0]))
	startsEmpty := fields[0] == "" || s.separator == '\t' && l.column > 1
	hasLiveCell := slices.ContainsFunc(fields, func(field string) bool { return fieldText(field) == s.alive })
	return len(l.text) > 0 && (isNumber || startsEmpty || hasLiveCell)
}

// add reports whether a line may be a row, and how many fields it has.
func (s *spreadsheet) add(l line) (columns int, ok bool) {
	text := l.String()
	if at := strings.IndexAny(text, ",;\t"); at >= 0 && s.separator == 0 {
		s.separator = rune(text[at])
	}
	fields := strings.Split(text, string(s.separator))
	if l.partial {
		fields = fields[:len(fields)-1]
	}
	afterGap := false
	for _, field := range fields {
		field = fieldText(field)
		if s.alive == "" && isLiveField(field) {
			s.alive = field
		}
		if field != "" && field != s.alive {
			return 0, false
		}
		s.gapped = s.gapped || afterGap && field != ""
		afterGap = field == ""
	}
	return len(fields), true
}

// findSheet reports whether such a spreadsheet starts on the current line.
func (d *decoder) findSheet() (marks, bool) {
	var s spreadsheet
	first := d.in.line
	columns, ok := s.add(first)
	if !ok || d.markSearch > maxMarkSearch {
		return marks{}, false
	}
	rows, indented := 1, false
	for l := range d.in.upcoming() {
		d.markSearch += len(l.text) + quota.CommentOverhead
		if l.continued || len(l.text) == 0 || l.startsWith('!') {
			continue
		}
		width, isRow := s.add(l)
		if !isRow && s.gapped && s.resemblesRow(l) {
			// Reading it will name the field that is wrong.
			return marks{sheet: s}, true
		}
		if !isRow && endsTable(l) {
			break
		}
		if !isRow {
			return marks{}, false
		}
		rows++
		columns = max(columns, width)
		indented = indented || l.column != first.column
	}
	// Tabs that start a row look like indentation, and there may be no others.
	tabbed := s.separator == '\t' || s.separator == 0 && indented && s.alive == "1"
	if tabbed {
		s.separator = '\t'
	}
	// With no mark in sight, only a long run of empty rows is taken for a sheet.
	const manyRows = 50
	isTable := rows > 1 && (tabbed || columns >= fewestSeparatedColumns)
	return marks{sheet: s}, isTable && (s.alive != "" || rows > manyRows)
}

func endsTable(l line) bool {
	isWords := isProse(l) && !isMostlyNumbers(l) && !innerHeader.Match(l.text)
	return isWords || isFence(l)
}

// readSheetRow is read for a [spreadsheet].
func (g *markedRows) readSheetRow(l line) error {
	tabbed := g.sheet.separator == '\t'
	switch {
	case l.continued:
	case len(l.text) == 0 && (!tabbed || l.column == 1):
		g.noteBlank(l)
		return nil
	case g.blank.number != 0 && len(l.text) > 0:
		return g.blank.fail(errDivided)
	case tabbed:
		g.x = advanced(g.x, int64(l.column-1))
	}
	for i := range l.text {
		var err error
		if c := l.character(i); c == g.sheet.separator {
			err = g.endField()
		} else {
			err = g.extendNumber(l.from(i))
		}
		if err != nil {
			return err
		}
	}
	if l.partial {
		return nil
	}
	err := g.endField()
	g.endRow()
	return err
}

func (g *markedRows) endField() error {
	field, x := fieldText(string(g.number)), g.x
	g.number = g.number[:0]
	g.x = advanced(x, 1)
	if g.sheet.alive == "" && isLiveField(field) {
		g.sheet.alive = field
	}
	switch field {
	case "":
		return nil
	case g.sheet.alive:
		return g.cells.AddRun(x, g.y, 1)
	}
	return g.numberStart.fail(fmt.Errorf("%.30q is neither empty nor the mark of the other live cells", field))
}

const listCell = `([01](\.0*)?|true|false)`

// listStart is how Python, NumPy and JSON print an array. A lone [1] is more likely a footnote.
var listStart = regexp.MustCompile(`(?i)^([\w.]+\()?\[ *` +
	`(\[ *` + listCell + `|` + listCell + `[ ,]+` + listCell + `)[ ,\]]`)

// findList reports whether rows in brackets start on the current line.
func (d *decoder) findList() (marks, bool) {
	text := bytes.Clone(d.in.text)
	if string(text) == "[" {
		// JSON may have a line for each bracket and each cell.
		for l := range d.in.upcoming() {
			text = append(text, l.text...)
			if len(text) > maxNumberBytes {
				break
			}
		}
	}
	listMarks := numberMarks
	listMarks.bracketed = true
	return listMarks, listStart.Match(text)
}

// readListLine is read for rows in brackets, which may share a line or take several.
func (g *markedRows) readListLine(l line) error {
	for i, c := range l.text {
		var err error
		at := l.from(i)
		switch {
		case c == '[':
			err = g.openList(at)
		case g.depth == 0 && isDigit(c) && i == 0:
			err = at.unexpected("a row in brackets")
		case g.depth == 0:
			// Such as array( and dtype=uint8).
			g.skippedText = g.skippedText || !isSeparator(c)
		case c == ']':
			err = g.closeList(at)
		case isSeparator(c):
			err = g.endNumber()
		default:
			err = g.extendNumber(at)
		}
		if err != nil {
			return err
		}
	}
	if l.partial {
		return nil
	}
	return g.endNumber()
}

func (g *markedRows) openList(at line) error {
	g.depth++
	if g.depth > 2 || g.listClosed || g.x != g.origin.x {
		return at.fail(errors.New("expected one array of two dimensions"))
	}
	return nil
}

func (g *markedRows) closeList(at line) error {
	g.depth--
	if err := g.endNumber(); err != nil {
		return err
	}
	switch width := g.x - g.origin.x; {
	case width == 0:
		g.listClosed = true
		return nil
	case width < fewestSeparatedColumns:
		return at.fail(errors.New("a row needs three cells or more; give coordinates as Life 1.06"))
	}
	return g.endFullRow(at)
}
