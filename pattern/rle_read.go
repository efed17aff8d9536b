package pattern

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

func (d *decoder) rle() (store, error) {
	if err := d.replayPreamble(d.rleComment); err != nil {
		return nil, err
	}
	size, err := d.rleHeader()
	if err != nil {
		return nil, err
	}
	if err := d.useRuleRemarks(); err != nil {
		return nil, err
	}
	d.useCornerTag()
	if !d.positioned && bounded(d.Universe) {
		d.origin = gollyOrigin(size, d.Universe)
	}
	body := &rleBody{decoder: d, cells: sparse.NewBlocks(d.in.meter), x: d.origin.x, y: d.origin.y}
	for !body.finished && d.in.next() && !isFence(d.in.line) {
		switch l := d.in.line; {
		case l.startsWith('#') && !l.continued:
			err = d.rleLateComment()
		case startsRuleFile(l):
			// It shows where the cells end, as a '!' would.
			body.finished = true
			d.in.unread()
		default:
			err = body.read(l)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := body.flush(); err != nil {
		return nil, d.in.fail(err)
	}
	if !body.finished && body.lineCount > 1 && !body.hasRuns {
		return nil, notPattern("its rows are neither RLE nor a grid of two marks")
	}
	if !body.finished {
		if err := body.checkUnclosed(size); err != nil {
			return nil, err
		}
		d.warn("the RLE has no closing '!'")
		return body.cells, nil
	}
	return body.cells, d.rleEpilogue()
}

const (
	wantedHeader = "a header like x = 3, y = 3, rule = B3/S23"
	lateCXRLE    = "a #CXRLE line was ignored, because cells come before it; put it first to use it"
	unusedCorner = "a #P or #R position was ignored, as it is in Golly"
)

// useCornerTag puts the cells where "#R x y" or "#P x y" says, unless something
// that Golly reads has placed them.
func (d *decoder) useCornerTag() {
	for _, l := range d.preamble {
		switch corner, ok := cornerOf(l); {
		case !ok, d.positioned && corner == d.origin:
		case d.positioned || bounded(d.Universe):
			d.warnOnce(unusedCorner)
		default:
			d.origin = corner
			d.positioned = true
		}
	}
}

func (d *decoder) rleLateComment() error {
	l, err := d.takeComment()
	switch _, isCorner := cornerOf(l); {
	case isCXRLE(l):
		d.warnOnce(lateCXRLE)
		d.leaveUnread("its #CXRLE line")
	case isCorner:
		d.warnOnce(unusedCorner)
	default:
		d.keepComment(l)
	}
	return err
}

// rleEpilogue keeps the comments straight after the '!', and looks a little
// further for a second pattern. If there is one, the comments were its own.
func (d *decoder) rleEpilogue() error {
	info := d.Info
	warnings, remarks := d.Warnings, d.ruleRemarks
	adjoining := true
	for others := 0; others < maxProseLines && d.in.next(); {
		switch l := d.in.line; {
		case adjoining && l.startsWith('#') && !l.continued:
			if err := d.rleLateComment(); err != nil {
				return err
			}
		case startsRuleFile(l):
			return d.readRuleFile()
		case secondHeader.Match(l.text):
			d.Info, d.Warnings, d.ruleRemarks = info, warnings, remarks
			d.warn("only the first pattern was read; another starts on line %d", l.number)
			d.Unread = "its second pattern"
			return nil
		default:
			others++
			if len(l.text) > 0 {
				adjoining = false
				d.leaveUnread(otherText)
			}
		}
	}
	return nil
}

// rleComment takes a comment that comes before the cells.
func (d *decoder) rleComment(l line) error {
	_, isCorner := cornerOf(l)
	switch tag, rest := tagOf(l); {
	case isCorner:
	case isCXRLE(l):
		return d.readCXRLE(l)
	case tag == 'r' && !d.hasRule:
		return d.readRule(rest)
	default:
		d.keepComment(l)
	}
	return nil
}

// gollyOrigin is where Golly puts an RLE without a position on a bounded grid.
func gollyOrigin(size point, universe life.Universe) point {
	grid := universe.Bounds()
	if size.x > 0 && size.y > 0 && size.x <= grid.Width && size.y <= grid.Height {
		return point{-(size.x / 2), -(size.y / 2)}
	}
	return point{-(universe.Width / 2), -(universe.Height / 2)}
}

var (
	headerNumber = regexp.MustCompile(`^([a-zA-Z]+) *= *([-+]?\d+)[ ,;]*`)
	headerRule   = regexp.MustCompile(`^(?i:rule) *= *`)
	secondHeader = regexp.MustCompile(`(?i)^x *= *\d+[ ,;]*y *=`)
	// bodyWord finds the cells where a chat has joined them to the header.
	bodyWord = regexp.MustCompile(` [^ ]*[$!]`)
)

// rleHeader returns the size that the header claims, which only places the body.
func (d *decoder) rleHeader() (size point, err error) {
	for d.in.next() {
		l := d.in.line
		if l.startsWith('#') {
			if l, err = d.takeComment(); err != nil {
				return size, err
			}
			d.preamble = append(d.preamble, l)
			if err := d.rleComment(l); err != nil {
				return size, err
			}
			continue
		}
		if len(l.text) > 0 && !rleHeaderStart.Match(l.text) {
			d.in.unread()
			break
		}
		for !l.hasPrefix("rule") && headerNumber.Match(l.text) {
			field := headerNumber.FindSubmatch(l.text)
			// A size that overflows comes back as the largest one, which does not fit either.
			value, _ := strconv.ParseInt(string(field[2]), 10, 64)
			switch strings.ToLower(string(field[1])) {
			case "x":
				size.x = value
			case "y":
				size.y = value
			}
			l = l.from(len(field[0]))
		}
		if l, err = d.headerRule(l); err != nil {
			return size, err
		}
		if len(l.text) > 0 {
			if !bytes.ContainsAny(l.text, "$!") {
				return size, l.unexpected(wantedHeader)
			}
			d.in.line = l
			d.in.unread()
			break
		}
	}
	return size, nil
}

// headerRule reads the rule, if the line starts with one, and returns the rest.
func (d *decoder) headerRule(l line) (line, error) {
	key := headerRule.Find(l.text)
	if key == nil {
		return l, nil
	}
	l = l.from(len(key))
	end := len(l.text)
	if body := bodyWord.FindIndex(l.text); body != nil {
		end = body[0]
	}
	if rule := l.upTo(len(bytes.TrimRight(l.text[:end], " ,;"))); len(rule.text) > 0 {
		return l.from(end), d.readRule(rule)
	}
	return l.from(end), nil
}
