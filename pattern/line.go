package pattern

import (
	"bytes"
	"fmt"
	"strings"
)

// line is one line of text, or one fragment of a very long one.
type line struct {
	// text has one byte per character: ASCII as it is, any kind of space as
	// ' ', and anything else as nonASCII. Indentation is left out.
	text []byte
	// characters parallels text where that is not plain ASCII.
	characters []rune
	number     int
	// column is that of text[0], from 1.
	column int
	// continued marks a fragment after the first, and partial one before the last.
	continued, partial bool
}

// nonASCII stands in a line's text for any character outside ASCII.
const nonASCII = 0x80

// from returns the line without its first characters.
func (l line) from(index int) line {
	l.text = l.text[index:]
	l.column += index
	if l.characters != nil {
		l.characters = l.characters[index:]
	}
	return l
}

// upTo returns the first characters of the line.
func (l line) upTo(index int) line {
	l.text = l.text[:index]
	return l
}

func (l line) trimmed() line {
	l = l.from(len(l.text) - len(bytes.TrimLeft(l.text, " ")))
	return l.upTo(len(bytes.TrimRight(l.text, " ")))
}

// cutField splits the line after its first word.
func (l line) cutField() (field, rest line) {
	l = l.trimmed()
	end := bytes.IndexByte(l.text, ' ')
	if end < 0 {
		end = len(l.text)
	}
	return l.upTo(end), l.from(end).trimmed()
}

// hasPrefix ignores case.
func (l line) hasPrefix(prefix string) bool {
	return len(l.text) >= len(prefix) && bytes.EqualFold(l.text[:len(prefix)], []byte(prefix))
}

func (l line) startsWith(c byte) bool { return len(l.text) > 0 && l.text[0] == c }

func (l line) startsWithAny(set string) bool {
	return len(l.text) > 0 && strings.IndexByte(set, l.text[0]) >= 0
}

// character returns text[index] as it was written.
func (l line) character(index int) rune {
	if l.characters != nil {
		return l.characters[index]
	}
	return rune(l.text[index])
}

// String returns the characters as they were written.
func (l line) String() string {
	if l.characters != nil {
		return string(l.characters[:len(l.text)])
	}
	return string(l.text)
}

// fail returns an error at the start of the line.
func (l line) fail(err error) error { return &SyntaxError{Line: l.number, Column: l.column, Err: err} }

func (l line) unexpected(expected string) error {
	if len(l.text) == 0 {
		return l.fail(fmt.Errorf("the line ends early; expected %s", expected))
	}
	return l.fail(fmt.Errorf("unexpected %q; expected %s", l.character(0), expected))
}

func (l line) copied() line {
	l.text = bytes.Clone(l.text)
	return l
}
