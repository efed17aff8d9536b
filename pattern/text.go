package pattern

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// decoder holds what the readers of the text formats share.
type decoder struct {
	*Pattern
	in *lines
	// preamble is the comments that came before the format was known.
	preamble     []line
	commentBytes int
	// origin is the top-left corner that a CXRLE line gave.
	origin point
	// risingStates are each higher than 1 and all before them. They are checked once the rule is known.
	risingStates []stateAt
	// ruleLine is where the file names its rule.
	ruleLine line
	// ruleFile is the text of one that the file carries, from the line ruleFileAt.
	ruleFile         []byte
	ruleFileAt       line
	ruleCommentBytes int
	// builtInRule is the name of one that the file was saved under.
	builtInRule string
	// marks are those of a grid that is not plaintext, and markSearch is how
	// much text has been examined for them.
	marks      marks
	markSearch int
	// firstProse is the first line that was skipped as words.
	firstProse line
	proseLines int
	// ending is the first such line after the cells began.
	ending line
	// maybeCells is the last such line that might also have been cells.
	maybeCells line
	// hasRule says that the file gave a rule.
	hasRule bool
	// ruleRemarks are the rules that comments name.
	ruleRemarks []line
	// hasCXRLE says that a program wrote the file.
	hasCXRLE bool
	// ignoredWords says that the warning about words after a rule was given.
	ignoredWords bool
}

func (p *Pattern) readText(input io.Reader) error {
	d := &decoder{Pattern: p, in: newLines(input)}
	cells, err := d.decode()
	if err == nil {
		err = d.settleRule()
		d.noteTextLeft()
	}
	// A failed read cuts the text short, which would look like a syntax error.
	if readErr := d.in.scanner.Err(); readErr != nil {
		return readErr
	}
	if err != nil {
		return err
	}
	if d.proseLines > 0 {
		p.warn("skipped text that is not part of the pattern, first on line %d: %.40q",
			d.firstProse.number, d.firstProse)
		p.leaveUnread(otherText)
	}
	if d.in.lostLetters {
		p.leaveUnread(otherEncoding)
	}
	return p.setCells(cells)
}

const otherText, otherEncoding = "the text around the pattern", "its characters that are not UTF-8"

// noteTextLeft looks for anything after the place where the format ended.
func (d *decoder) noteTextLeft() {
	for d.Unread == "" && d.in.next() {
		if len(d.in.text) > 0 {
			d.leaveUnread(otherText)
		}
	}
}

// decode passes comments and prose until a line shows what the format is.
func (d *decoder) decode() (store, error) {
	// previous is the line before, unless that was plainly a comment. It may be a damaged row of a grid.
	var previous line
	for d.in.next() {
		if scriptLine.Match(d.in.text) {
			return nil, errScript
		}
		d.in.line = d.withoutLeadIn(withoutOpeningMarkup(d.in.line))
		if len(d.in.text) == 0 || isFence(d.in.line) {
			continue
		}
		if found, ok := d.findMarks(); ok {
			if previous.number == d.in.number-1 && found.resemblesRow(previous) {
				return nil, previous.fail(errMaybeRow)
			}
			d.marks = found
			d.in.unread()
			return d.markedGrid()
		}
		l := d.in.line
		if read := d.formatOf(l); read != nil {
			followsMaybeCells := d.maybeCells.text != nil && d.maybeCells.number == l.number-1
			if followsMaybeCells && isBareCells(l) {
				return nil, d.maybeCells.fail(errMaybeCells)
			}
			d.in.unread()
			return read()
		}
		previous = line{}
		if !l.startsWith('!') && !l.hasPrefix("# ") && !l.hasPrefix("#C") {
			previous = l.copied()
		}
		if err := d.passOver(l); err != nil {
			return nil, err
		}
	}
	// A soup's id comes last, as a post may give it above the soup's RLE.
	if text := d.firstProse.String(); d.proseLines == 1 && isSoup(text) {
		d.proseLines = 0
		for _, comment := range d.preamble {
			d.keepComment(comment)
		}
		return d.soup(text)
	}
	return nil, d.nothingFound()
}

// passOver takes a line that comes before the cells: a comment, or prose.
func (d *decoder) passOver(l line) error {
	switch {
	case l.hasPrefix("@VERSION") || l.hasPrefix("@MD5") || l.hasPrefix("@ROOT"):
		return errHaul
	case l.hasPrefix("@RULE"):
		return l.fail(errors.New("this is a rule file; give it as the rule, or put it after an RLE pattern"))
	case l.startsWithAny("#!"):
		comment, err := d.takeComment()
		d.preamble = append(d.preamble, comment)
		return err
	case bytes.IndexByte(l.text, 0) >= 0:
		return notPattern("it is binary data, or UTF-16 with no byte-order mark")
	case damagedHeader.Match(l.text):
		return l.unexpected(wantedHeader)
	}
	givesUp := d.hasTooMuchProse()
	d.countProse(l)
	if givesUp {
		return d.nothingFound()
	}
	if len(bytes.Trim(l.text, "0123456789bo$.*OX")) == 0 {
		d.maybeCells = l.copied()
	}
	return nil
}

func (d *decoder) nothingFound() error {
	switch {
	case d.scriptFollows():
		return errScript
	case isSoup(d.firstProse.String()):
		return d.firstProse.fail(errors.New("more text follows the soup's id; give one line"))
	case d.proseLines > 0:
		return notPattern(fmt.Sprintf("line %d reads %.40q", d.firstProse.number, d.firstProse))
	case len(d.preamble) > 0:
		return notPattern("it has only comments")
	}
	return notPattern("it is empty")
}

var (
	rleHeaderStart = regexp.MustCompile(`(?i)^(x|y|rule) *=`)
	// rleBodyStart needs enough text to tell cells from a word.
	rleBodyStart = regexp.MustCompile(
		`^[\dbo.$A-E]*([oA][\dbo.A-E]*[$!]|\$\d*[boA.])` +
			`|^[\dbo]{8,}$|^(\d*[bo])*\d+[bo][\dbo]*$` +
			`|^(\d*[.A])*\d*A(\d*[.A])+\d*$`)
	lifeVersion = regexp.MustCompile(`(?i)^#Life +1\.0[56]`)
)

// formatOf returns the reader of the format that starts with this line, or nil.
func (d *decoder) formatOf(l line) func() (store, error) {
	switch {
	case l.hasPrefix("[M2]"):
		return d.macrocell
	case l.hasPrefix("#MCell"):
		return d.mcell
	case l.hasPrefix("#Life") && lifeVersion.Match(l.text):
		return d.life10x
	case l.startsWithAny("#!") || exclamation.Match(l.text):
		return nil
	case rleHeaderStart.Match(l.text) || rleBodyStart.Match(l.text):
		return d.rle
	case apgcodeStart.Match(l.text) && !bytes.ContainsAny(l.text, " ."):
		return d.apgcode
	case !dblifePosition.Match(l.text) && !looksLikeRow(l):
		return nil
	case slices.ContainsFunc(d.preamble, isLife105Directive):
		return d.life10x
	}
	return d.plaintext
}

// hasTooMuchProse ends the search for a pattern among words.
func (d *decoder) hasTooMuchProse() bool { return d.proseLines >= maxProseLines || d.in.partial }

func (d *decoder) countProse(l line) {
	d.proseLines++
	if d.proseLines == 1 {
		d.firstProse = l.copied()
	}
}

// eachLine gives comments to one function and everything else to the other,
// up to a closing fence. Words may follow the cells but not interrupt them.
func (d *decoder) eachLine(commentMark byte, comment, data func(line) error) error {
	if err := d.replayPreamble(comment); err != nil {
		return err
	}
	for d.in.next() && !isFence(d.in.line) {
		var err error
		switch l := d.in.line; {
		case l.startsWith(commentMark) && !l.continued:
			if l, err = d.takeComment(); err == nil {
				err = comment(l)
			}
		case isProse(l) && !d.marks.resemblesRow(l) && !d.hasTooMuchProse():
			d.countProse(l)
			if d.ending.number == 0 {
				d.ending = l.copied()
			}
		case d.ending.number != 0 && len(l.text) > 0:
			err = d.ending.unexpected("more of the pattern")
		default:
			err = data(l)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) replayPreamble(comment func(line) error) error {
	for _, l := range d.preamble {
		if err := comment(l); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) warnOnce(message string) {
	for _, warning := range d.Warnings {
		if strings.HasSuffix(warning, message) {
			return
		}
	}
	d.warn("%s", message)
}
