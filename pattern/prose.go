package pattern

import (
	"bytes"
	"errors"
	"regexp"
	"unicode"
)

var (
	// innerHeader is an RLE header that other text may precede.
	innerHeader = regexp.MustCompile(`(?i)\bx *= *\d+[ ,;]*y *= *\d+[ ,;]*rule *=`)
	// damagedHeader must not be skipped as prose, which would lose the rule.
	damagedHeader = regexp.MustCompile(`(?i)\by *[=:]? *\d+[ ,;]*rule\b`)
	// exclamation is a word that happens to be spelt with RLE's letters.
	exclamation = regexp.MustCompile(`^[B-E][bo]+!|^b[bo]+! +[a-zA-Z]{2}`)

	errMaybeRow   = errors.New("this may be words or the grid's first row; delete the line, or use only two marks")
	errMaybeCells = errors.New("this may be words or the pattern's first cells; delete the line, " +
		"or start RLE with a header like x = 0, y = 0, or draw the row with '.' and 'O'")
)

// withoutLeadIn skips words that share a line with an RLE header.
func (d *decoder) withoutLeadIn(l line) line {
	if l.startsWithAny("#!") {
		return l
	}
	header := innerHeader.FindIndex(l.text)
	if header == nil || header[0] == 0 {
		return l
	}
	d.countProse(l.upTo(header[0]).trimmed())
	return l.from(header[0])
}

// isBareCells reports whether a pattern's first line is cells, not a heading.
func isBareCells(l line) bool {
	return !l.startsWithAny("#[") && !rleHeaderStart.Match(l.text) && !apgcodeStart.Match(l.text)
}

// withoutOpeningMarkup drops what a forum or a chat puts before a pattern on
// the same line.
func withoutOpeningMarkup(l line) line {
	if l.hasPrefix("[code]") {
		return l.from(len("[code]")).trimmed()
	}
	if l.startsWith('`') && bytes.ContainsAny(l.text, "!=#") {
		return l.from(len(l.text) - len(bytes.TrimLeft(l.text, "`"))).trimmed()
	}
	return l
}

func isFence(l line) bool {
	// Every line is asked, so most are turned away by their first character.
	if l.continued || !l.startsWithAny("`~[") {
		return false
	}
	return l.hasPrefix("```") || l.hasPrefix("~~~") || l.hasPrefix("[/code]")
}

// isProse reports whether most of a line is letters that no format uses.
func isProse(l line) bool {
	if l.continued || len(l.text) == 0 || l.startsWithAny(".*") {
		return false
	}
	letters := 0
	for _, c := range l.text {
		isLetter := c == nonASCII || unicode.IsLetter(rune(c))
		if isLetter && !isRowCell(c) {
			letters++
		}
	}
	return letters >= 2 && 2*letters >= len(l.text)-bytes.Count(l.text, []byte{' '})
}
