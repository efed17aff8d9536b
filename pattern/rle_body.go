package pattern

import (
	"bytes"
	"cmp"

	"gpulife/internal/cells/sparse"
)

// rleBody turns runs into cells.
type rleBody struct {
	*decoder
	cells *sparse.Blocks
	x, y  int64
	// widest is the length of the longest row that has ended.
	widest int64
	// word holds the cells not yet stored, from the multiple of 64 before x.
	word     uint64
	count    int64
	finished bool
	// lineCount and hasRuns, for a count or a '$', tell RLE from a drawing.
	lineCount int
	hasRuns   bool
}

// strayZero returns the index of a zero that was typed for an o, or -1.
func (b *rleBody) strayZero(text []byte) int {
	text, _, _ = bytes.Cut(text, []byte{'!'})
	for start := 0; ; {
		next := bytes.IndexByte(text[start:], '0')
		if next < 0 {
			return -1
		}
		zero := start + next
		if zero == 0 && b.count == 0 || zero > 0 && !isDigit(text[zero-1]) {
			return zero
		}
		start = zero + 1
	}
}

func (b *rleBody) read(l line) error {
	if len(l.text) > 0 && !l.continued {
		b.lineCount++
	}
	b.hasRuns = b.hasRuns || bytes.ContainsAny(l.text, "$123456789")
	if zero := b.strayZero(l.text); zero >= 0 {
		return l.from(zero).unexpected("the letter o for a live cell, not a zero")
	}
	for i := 0; !b.finished; i++ {
		i += b.readWithinWord(l.text[i:])
		if i == len(l.text) {
			break
		}
		if err := b.readCharacter(l.from(i)); err != nil {
			return err
		}
		if startsHighState(l.text[i:]) {
			i++
		}
	}
	return nil
}

// startsHighState finds a state above 24, which takes two letters.
func startsHighState(text []byte) bool {
	return text[0] >= 'p' && text[0] <= 'y' && len(text) > 1 && isStateLetter(text[1])
}

// rleSymbol describes a character by masks, because branching on the runs of a
// soup is mispredicted every other time.
type rleSymbol struct {
	digit, ifDigit, ifAlive int8
	simple                  bool
}

var rleSymbols = func() (symbols [256]rleSymbol) {
	for digit := range int8(10) {
		symbols['0'+digit] = rleSymbol{digit: digit, ifDigit: -1, simple: true}
	}
	symbols['b'], symbols['o'] = rleSymbol{simple: true}, rleSymbol{ifAlive: -1, simple: true}
	symbols['.'], symbols['A'] = symbols['b'], symbols['o']
	return symbols
}()

// readWithinWord is a shortcut for readCharacter. It takes the digits and the states 0 and 1
// that stay inside the current word, and returns how many there were.
func (b *rleBody) readWithinWord(text []byte) int {
	wordEnd := b.x | (sparse.BlockWidth - 1)
	if b.count >= sparse.BlockWidth || !sparse.InRange(b.y) || !sparse.InRange(b.x) || !sparse.InRange(wordEnd) {
		return 0
	}
	offset, word, count := b.x&(sparse.BlockWidth-1), b.word, b.count
	taken := 0
	for ; taken < len(text); taken++ {
		symbol := rleSymbols[text[taken]]
		ifDigit := int64(symbol.ifDigit)
		end := offset + max(count, 1)&^ifDigit
		if !symbol.simple || end|count >= sparse.BlockWidth {
			break
		}
		word |= (1<<(end&63) - 1<<(offset&63)) & uint64(symbol.ifAlive)
		offset = end
		count = (count*10 + int64(symbol.digit)) & ifDigit
	}
	b.x = b.x&^(sparse.BlockWidth-1) + offset
	b.word = word
	b.count = count
	return taken
}

// readCharacter takes the first character of the line.
func (b *rleBody) readCharacter(l line) error {
	var err error
	switch c := l.text[0]; {
	case c == ' ':
	case isDigit(c):
		b.count = withDigit(b.count, c)
		if b.count > maxRun {
			err = errNumber
		}
	case c == '!':
		b.finished = true
		if len(l.text) > 1 {
			b.leaveUnread(otherText)
		}
	case c == '$':
		err = b.flush()
		b.widest = max(b.widest, b.x-b.origin.x)
		b.x, b.y = b.origin.x, advanced(b.y, b.takeCount())
	case c == 'b' || c == '.':
		err = b.run(0, l)
	case startsHighState(l.text):
		err = b.run(stateLetters*int(c-'o')+stateOf(l.text[1]), l)
	case l.startsWithAny("oxyz"):
		err = b.run(1, l)
	case isStateLetter(c):
		err = b.run(stateOf(c), l)
	default:
		return l.unexpected("a count, b, o, $ or !")
	}
	if err != nil {
		return l.fail(err)
	}
	return nil
}

func (b *rleBody) takeCount() int64 {
	count := max(b.count, 1)
	b.count = 0
	return count
}

func (b *rleBody) run(state int, at line) error {
	length := b.takeCount()
	err := cmp.Or(b.noteState(state, at), b.flush())
	if err == nil {
		err = b.cells.AddStates(b.x, b.y, length, uint8(state))
	}
	b.x = advanced(b.x, length)
	return err
}

func (b *rleBody) flush() error {
	word := b.word
	b.word = 0
	return b.cells.AddWord(b.x&^(sparse.BlockWidth-1), b.y, word)
}

// stateLetters run from A to X. A small letter before one adds a multiple of this.
const stateLetters = 24

func isStateLetter(c byte) bool { return c >= 'A' && c < 'A'+stateLetters }

func stateOf(letter byte) int { return int(letter-'A') + 1 }
