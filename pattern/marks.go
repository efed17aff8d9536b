package pattern

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"gpulife/internal/cells/quota"
)

const (
	// deadMarks are those that people draw dead cells with, the likeliest first.
	deadMarks = ".·_-0□◻⬜░○\ufffd"
	// markupMarks start a comment, a quotation or a fence, so they cannot be cells.
	markupMarks = "!>`~["
	// variationSelector may follow an emoji.
	variationSelector = '\ufe0f'

	// maxMarkSearch bounds the text that is examined for a grid, because any
	// line before the pattern may start one.
	maxMarkSearch = 16 << 20

	// Two columns of numbers are more likely coordinates.
	fewestSeparatedColumns = 3
)

// marks describes a grid that is drawn with two characters of its own choice.
type marks struct {
	dead, alive rune
	// separated says that spaces, commas or semicolons divide the cells.
	separated bool
	// guessed says that the marks do not show which is dead.
	guessed bool
	// numbers says that a cell is a whole field, such as 1.0.
	numbers bool
	// bracketed says that each row is in brackets.
	bracketed bool
	// sheet is set if dead cells are empty.
	sheet spreadsheet
}

func isSeparator(c byte) bool { return c == ' ' || c == ',' || c == ';' }

// isEmptyRow is also true of the commas that a spreadsheet writes for one.
func isEmptyRow(l line) bool { return !l.continued && len(bytes.Trim(l.text, " ,;")) == 0 }

// isMatrix reports whether every row must be complete.
func (m marks) isMatrix() bool { return m.separated || m.dead == '0' }

// resemblesRow reports whether most of a line is the marks, as a row with a mistake in it is.
func (m marks) resemblesRow(l line) bool {
	switch {
	case m.sheet.separator != 0:
		return m.sheet.resemblesRow(l)
	case m.alive == 0:
		return false
	case m.numbers:
		return isMostlyNumbers(l)
	}
	own, others := 0, 0
	afterOther := false
	for i, c := range l.text {
		character := l.character(i)
		isOwn := character == m.dead || character == m.alive
		isOther := !isOwn && (!m.separated || !isSeparator(c))
		switch {
		case isOwn:
			own++
		// Between separators, a word such as NaN stands for one cell.
		case isOther && (!m.separated || !afterOther):
			others++
		}
		afterOther = isOther
	}
	return own > others
}

// markTally is what the rows seen so far are made of.
type markTally struct {
	seen              []rune
	counts            [2]int
	separated, ragged bool
	rows, width       int
}

// with returns the tally with one more row, or false if the line has a third mark or is not a row.
func (t markTally) with(l line) (markTally, bool) {
	next := t
	if t.rows == 0 {
		next.separated = bytes.ContainsAny(l.text, " ,;")
	}
	width := 0
	afterCell := false
	for i, c := range l.text {
		character := l.character(i)
		if character == variationSelector || next.separated && isSeparator(c) {
			afterCell = false
			continue
		}
		if !slices.Contains(next.seen, character) {
			if len(next.seen) == 2 || isSeparator(c) || !canBeMark(character) {
				return t, false
			}
			next.seen = append(next.seen, character)
		}
		if next.separated && afterCell {
			return t, false
		}
		next.counts[slices.Index(next.seen, character)]++
		afterCell = true
		width++
	}
	next.ragged = t.ragged || t.rows > 0 && width != t.width
	next.width = max(t.width, width)
	next.rows++
	return next, true
}

func canBeMark(c rune) bool { return unicode.IsGraphic(c) && !strings.ContainsRune(markupMarks, c) }

// marks returns false for rows that are plaintext, or more likely something else.
func (t markTally) marks() (marks, bool) {
	seen := string(t.seen)
	isPlaintext := !t.separated && strings.Contains(seen, ".") && strings.Trim(seen, ".Oo*") == ""
	switch {
	case t.rows < 2, t.separated && t.width < fewestSeparatedColumns:
		return marks{}, false
	case seen != "" && strings.Trim(seen, "01") == "":
		return marks{dead: '0', alive: '1', separated: t.separated}, true
	case len(t.seen) < 2, isPlaintext:
		return marks{}, false
	}
	m := marks{dead: t.seen[0], alive: t.seen[1], separated: t.separated}
	first, second := strings.IndexRune(deadMarks, m.dead), strings.IndexRune(deadMarks, m.alive)
	m.guessed = (first < 0) == (second < 0)
	unknown := first < 0 && second < 0
	secondLooksDead := second >= 0 && (first < 0 || second < first)
	if secondLooksDead || unknown && t.counts[1] > t.counts[0] {
		m.dead, m.alive = m.alive, m.dead
	}
	// Without a dead mark, only a full rectangle is a grid, and digits are counts.
	isRectangle := !t.ragged && min(t.rows, t.width) >= 3
	return m, !unknown || isRectangle && !strings.ContainsAny(seen, "123456789$")
}

// findMarks reports whether a grid of two marks starts on the current line.
// Only words may follow it, or it would be a border above the real pattern.
func (d *decoder) findMarks() (marks, bool) {
	if list, ok := d.findList(); ok {
		return list, true
	}
	if sheet, ok := d.findSheet(); ok {
		return sheet, true
	}
	isNumbers := isNumberRow(d.in.line)
	tally, isRow := markTally{}.with(d.in.line)
	isMarks := isRow && !isEmptyRow(d.in.line) && d.markSearch <= maxMarkSearch
	if !isNumbers && !isMarks {
		return marks{}, false
	}
	// This looks at every comment so far, so it comes after the quick tests.
	if slices.ContainsFunc(d.preamble, isLife105Directive) {
		return marks{}, false
	}
	if isNumbers {
		return numberMarks, true
	}
	ended := false
	for l := range d.in.upcoming() {
		d.markSearch += len(l.text) + quota.CommentOverhead
		if isFence(l) {
			break
		}
		isBlank := len(l.text) == 0 || tally.separated && isEmptyRow(l)
		if isBlank || l.startsWith('!') {
			continue
		}
		if longer, isRow := tally.with(l); isRow && !ended {
			tally = longer
			continue
		}
		if m, ok := tally.marks(); ok && !ended && m.resemblesRow(l) && !bytes.ContainsAny(l.text, "$!") {
			return m, true
		}
		if !isProse(l) || innerHeader.Match(l.text) || lifeVersion.Match(l.text) {
			return marks{}, false
		}
		ended = true
	}
	return tally.marks()
}
