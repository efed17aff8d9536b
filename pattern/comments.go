package pattern

import (
	"bytes"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"gpulife/internal/cells/quota"
)

// takeComment returns the whole of the current line, however long.
func (d *decoder) takeComment() (line, error) {
	comment := d.in.copied()
	if isRuleComment(comment) && !comment.partial {
		return comment, d.chargeRuleComment(comment)
	}
	for d.commentBytes+commentCost(comment) <= quota.MaxCommentBytes {
		if !d.in.partial || !d.in.next() {
			d.commentBytes += commentCost(comment)
			return comment, nil
		}
		if comment.characters == nil {
			comment.characters = []rune(comment.String())
		}
		comment.text = append(comment.text, d.in.text...)
		comment.characters = append(comment.characters, []rune(d.in.String())...)
	}
	return comment, comment.fail(quota.ErrComments)
}

func commentCost(l line) int { return len(l.text) + quota.CommentOverhead }

// refundComment is for a line that starts like a comment and is part of the cells.
func (d *decoder) refundComment(l line) { d.commentBytes -= commentCost(l) }

// tightTag is a tag with no space before a value that cannot be a word.
var tightTag = regexp.MustCompile(`^#[PGRr][-+]?\d|^#[Rr](/|[BbSs][\d/]|MAP)`)

// tagOf splits a line such as "#N Glider" or "#P-8 3". The tag is 0 where a
// word follows the mark directly.
func tagOf(l line) (tag byte, rest line) {
	if len(l.text) < 2 || l.text[0] != '#' {
		return 0, l.from(1)
	}
	tag, rest = l.text[1], l.from(2).trimmed()
	// Two letters, as in "#Rs", would pass for a rule.
	namesRule := (tag == 'R' || tag == 'r') && len(rest.text) > 2 && isRule(rest)
	if len(l.text) > 2 && l.text[2] != ' ' && !tightTag.Match(l.text) && !namesRule {
		return 0, l.from(1)
	}
	return tag, rest
}

// cornerOf reads XLife's "#R x y" or "#P x y".
func cornerOf(l line) (point, bool) {
	tag, rest := tagOf(l)
	if tag != 'R' && tag != 'P' {
		return point{}, false
	}
	corner, err := wholePoint(rest)
	return corner, err == nil
}

// keepComment keeps a comment as the name, the author or a remark.
func (d *decoder) keepComment(l line) {
	tag, rest := tagOf(l)
	mayBeLabelled := tag == 'D' || l.startsWith('!')
	switch {
	case isRuleComment(l):
		d.keepRuleComment(l)
	case l.from(1).hasPrefix(builtInLabel):
		d.builtInRule = l.from(1 + len(builtInLabel)).String()
	case tag == 'N' && d.Name == "":
		d.Name = rest.String()
	case tag == 'O' && d.Author == "":
		d.Author = rest.String()
	case mayBeLabelled && rest.hasPrefix("Name:") && d.Name == "":
		d.Name = rest.from(len("Name:")).String()
	case mayBeLabelled && rest.hasPrefix("Author:") && d.Author == "":
		d.Author = rest.from(len("Author:")).String()
	case strings.IndexByte("CcDNO", tag) >= 0, tag == 0 && l.startsWith('#') && rest.startsWith('C'):
		d.remark(l.from(2))
	default:
		d.remark(l.from(1))
	}
}

func (d *decoder) remark(text line) {
	if text.startsWith(' ') {
		text = text.from(1)
	}
	d.noteRuleRemark(text)
	d.Comments = append(d.Comments, text.String())
}

func isCXRLE(l line) bool { return bytes.HasPrefix(l.text[1:], []byte("CXRLE")) }

// readCXRLE reads Golly's "CXRLE Pos=x,y Gen=n", and the Rule that we add to it
// in plaintext, which has no other place for one.
func (d *decoder) readCXRLE(l line) error {
	d.hasCXRLE = true
	for _, rest := l.cutField(); len(rest.text) > 0; {
		key, value, found := bytes.Cut(rest.text, []byte{'='})
		if !found {
			return nil
		}
		var field line
		var err error
		rest = rest.from(len(rest.text) - len(value))
		lastWord := key[bytes.LastIndexByte(bytes.TrimRight(key, " "), ' ')+1:]
		switch key := string(bytes.ToLower(lastWord)); strings.TrimSpace(key) {
		case "pos":
			d.origin, rest, err = cutPoint(rest)
			d.positioned = true
		case "gen":
			field, rest = rest.cutField()
			err = d.readGeneration(field)
		case "rule":
			field, rest = rest.cutField()
			err = d.readRule(field)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) readGeneration(l line) error {
	digits := strings.ReplaceAll(string(l.text), ",", "")
	generation, err := strconv.ParseUint(digits, 10, 63)
	switch {
	case err == nil:
		d.Generation = int64(generation)
	case errors.Is(err, strconv.ErrRange) && strings.Trim(digits, "0123456789") == "":
		// B0 rules depend on whether the generation is odd.
		d.Generation = int64(digits[len(digits)-1] % 2)
		d.warnOnce("the generation is too large to count on from, so counting starts again")
		d.leaveUnread("its generation")
	default:
		return l.from(len(l.text) - len(bytes.TrimLeft(l.text, "0123456789"))).unexpected("a generation, from 0 up")
	}
	return nil
}
