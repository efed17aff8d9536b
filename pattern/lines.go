package pattern

import (
	"bufio"
	"bytes"
	"io"
	"iter"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
)

// maxFragment is the most of one line that is held at a time.
const maxFragment = 64 << 10

// decodeText undoes UTF-16, with or without its byte-order mark.
func decodeText(input io.Reader, head []byte) io.Reader {
	order := utf16.LittleEndian
	switch {
	case len(head) < 4:
		return input
	case head[0] == 0xff && head[1] == 0xfe, head[0] != 0 && head[1] == 0 && head[2] != 0 && head[3] == 0:
	case head[0] == 0xfe && head[1] == 0xff, head[0] == 0 && head[1] != 0 && head[2] == 0 && head[3] != 0:
		order = utf16.BigEndian
	default:
		return input
	}
	return utf16.UTF16(order, utf16.UseBOM).NewDecoder().Reader(input)
}

// lines reads text line by line, whatever its line ends and encoding.
type lines struct {
	// line is the current one, valid until the next.
	line
	scanner     *bufio.Scanner
	byteCounter *byteCounter
	nextColumn  int
	// plain says that the scanner's token is printable ASCII.
	plain bool
	// unterminated says that the text has ended with no line end.
	unterminated bool
	// held makes next return the current line again.
	held bool
	// ahead is the lines that upcoming has read and next has not reached.
	ahead []line
}

func newLines(input io.Reader) *lines {
	l := &lines{byteCounter: &byteCounter{source: input}}
	l.scanner = bufio.NewScanner(l.byteCounter)
	l.scanner.Buffer(make([]byte, 4096), 2*maxFragment)
	l.scanner.Split(l.split)
	return l
}

// split ends a line at LF, CR, CRLF, or the CR CR LF of a file converted twice.
func (l *lines) split(data []byte, atEOF bool) (advance int, token []byte, err error) {
	window := data[:min(len(data), maxFragment)]
	plain := true
	for i, c := range window {
		if c-' ' < nonASCII-' ' {
			continue
		}
		if c != '\n' && c != '\r' {
			plain = false
			continue
		}
		l.plain = plain
		l.partial = false
		switch rest := data[i:]; {
		case c == '\n':
		case bytes.HasPrefix(rest, []byte("\r\n")):
			return i + 2, data[:i], nil
		case bytes.HasPrefix(rest, []byte("\r\r\n")):
			return i + 3, data[:i], nil
		case len(rest) < 3 && !atEOF:
			return 0, nil, nil
		}
		return i + 1, data[:i], nil
	}
	if len(data) == 0 || len(data) <= maxFragment && !atEOF {
		return 0, nil, nil
	}
	end := len(window)
	for end < len(data) && end > maxFragment-utf8.UTFMax && !utf8.RuneStart(data[end]) {
		end--
	}
	l.plain = plain
	l.partial = end < len(data)
	l.unterminated = !l.partial
	return end, data[:end], nil
}

func (l *lines) next() bool {
	if l.held {
		l.held = false
		return true
	}
	if len(l.ahead) > 0 {
		l.line = l.ahead[0]
		l.ahead = l.ahead[1:]
		return true
	}
	return l.scan()
}

// upcoming yields some of the lines after the current one, and leaves them unread.
func (l *lines) upcoming() iter.Seq[line] {
	const mostLines, mostBytes = 1000, 4 * maxFragment
	return func(yield func(line) bool) {
		for i, size := 0, 0; i < mostLines && size < mostBytes; i++ {
			if i == len(l.ahead) && !l.scanAhead() || !yield(l.ahead[i]) {
				return
			}
			size += len(l.ahead[i].text)
		}
	}
}

func (l *lines) scanAhead() bool {
	current := l.line
	if len(l.ahead) == 0 {
		current = l.copied()
	} else {
		l.line = l.ahead[len(l.ahead)-1]
	}
	found := l.scan()
	if found {
		l.ahead = append(l.ahead, l.copied())
	}
	l.line = current
	return found
}

func (l *lines) scan() bool {
	l.continued = l.partial
	if !l.scanner.Scan() {
		return false
	}
	if !l.continued {
		l.number++
		l.nextColumn = 1
	}
	l.text = l.scanner.Bytes()
	l.characters = nil
	l.column = l.nextColumn
	if !l.plain {
		l.simplify()
	}
	l.nextColumn += len(l.text)
	// '>' is how mail and Markdown indent a quotation.
	for !l.continued && (l.startsWith(' ') || l.startsWith('>')) {
		l.line = l.from(1)
	}
	for !l.partial && len(l.text) > 0 && l.text[len(l.text)-1] == ' ' {
		l.text = l.text[:len(l.text)-1]
	}
	return true
}

// simplify reads bytes that are not UTF-8 as Windows-1252, which includes Latin-1.
func (l *lines) simplify() {
	raw := l.text
	if l.number == 1 {
		raw = bytes.TrimPrefix(raw, []byte("\ufeff"))
	}
	l.text = make([]byte, 0, len(raw))
	l.characters = make([]rune, 0, len(raw))
	for len(raw) > 0 {
		c, size := utf8.DecodeRune(raw)
		if c == utf8.RuneError && size == 1 {
			c = charmap.Windows1252.DecodeByte(raw[0])
		}
		l.text = append(l.text, simplest(c))
		l.characters = append(l.characters, c)
		raw = raw[size:]
	}
}

func simplest(c rune) byte {
	const dosEndOfFile, zeroWidthSpace, byteOrderMark, minus = '\x1a', '\u200b', '\ufeff', '\u2212'
	switch {
	case unicode.IsSpace(c) || c == dosEndOfFile || c == zeroWidthSpace || c == byteOrderMark:
		return ' '
	case c == minus:
		return '-'
	}
	return byte(min(c, nonASCII))
}

// unread makes next return the current line again.
func (l *lines) unread() { l.held = true }
