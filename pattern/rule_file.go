package pattern

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"gpulife/life"
)

// A pattern carries its rule file. An RLE has the text after its '!', where Golly
// reads it. The other text formats have it in quoted parts, in comments that start with '@'.

// ruleCommentBytes of text fit in maxLineBytes, however they are quoted.
const ruleCommentBytes = 1000

var errRuleFileSize = fmt.Errorf("a rule file has at most %d MiB", life.MaxRuleFile>>20)

// cleanRuleFile makes the text safe for a terminal and a clipboard.
func cleanRuleFile(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) && !strings.ContainsRune("\t\r\n", c) || unicode.Is(unicode.Bidi_Control, c) {
			return ' '
		}
		return c
	}, text)
}

// readRuleText stops a little past the limit, which parseRuleFile then reports.
func readRuleText(input io.Reader) (string, error) {
	decoded := transform.NewReader(input, encodings.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, life.MaxRuleFile+1))
	return string(text), err
}

func parseRuleFile(text string) (life.Rule, error) { return life.ParseRuleFile(cleanRuleFile(text)) }

// builtInLabel and a rule's name make a comment that keeps any rule file of that name from taking its place.
const builtInLabel = "@ built-in rule "

func (e *encoder) markBuiltIn(mark byte) {
	if rule := e.header.Rule; rule.Family() == life.Table && rule.Definition() == "" {
		e.printf("%c%s%s\n", mark, builtInLabel, rule)
	}
}

func (e *encoder) ruleComments(mark byte) {
	e.markBuiltIn(mark)
	for part := range slices.Chunk([]byte(e.header.Rule.Definition()), ruleCommentBytes) {
		e.printf("%c@ %+q\n", mark, part)
	}
}

func isRuleComment(l line) bool { return bytes.HasPrefix(l.text[1:], []byte(`@ "`)) }

// chargeRuleComment keeps the rule's text out of the limit on comments.
func (d *decoder) chargeRuleComment(l line) error {
	const mostBytesQuoted = 5
	d.ruleCommentBytes += commentCost(l)
	if d.ruleCommentBytes > mostBytesQuoted*life.MaxRuleFile {
		return l.fail(errRuleFileSize)
	}
	return nil
}

func (d *decoder) keepRuleComment(l line) {
	part, err := strconv.Unquote(l.from(len("#@ ")).String())
	if err != nil || d.ruleFile == nil && !strings.HasPrefix(part, "@RULE") {
		d.remark(l.from(1))
		return
	}
	if d.ruleFile == nil {
		d.ruleFileAt = l.upTo(0)
	}
	d.ruleFile = append(d.ruleFile, part...)
}

func startsRuleFile(l line) bool { return !l.continued && bytes.HasPrefix(l.text, []byte("@RULE ")) }

// verbatim keeps a rule file's own spaces, and drops any indentation that all of it has.
type verbatim struct {
	text, indentation []byte
}

func (v *verbatim) add(l line, written []byte) {
	if v.text == nil && startsRuleFile(l) {
		indentation, _, _ := bytes.Cut(written, []byte("@"))
		v.text, v.indentation = []byte{}, bytes.Clone(indentation)
	}
	if v.text == nil || len(v.text) > life.MaxRuleFile {
		return
	}
	// An empty line of a quotation may lack the last space.
	if !l.continued && bytes.HasPrefix(v.indentation, written) {
		written = nil
	} else if !l.continued {
		written = bytes.TrimPrefix(written, v.indentation)
	}
	v.text = append(v.text, written...)
	if !l.partial {
		v.text = append(v.text, '\n')
	}
}

// readRuleFile takes the rest of the text, or what comes before the closing fence of a post.
func (d *decoder) readRuleFile() error {
	d.ruleFileAt = d.in.upTo(0)
	// Before the transitions, what looks like a fence is part of the description.
	var hasTransitions, fenced bool
	for !fenced && d.in.next() {
		hasTransitions = hasTransitions || d.in.hasPrefix("@TABLE") || d.in.hasPrefix("@TREE")
		fenced = hasTransitions && !d.hasCXRLE && isFence(d.in.line)
		if len(d.in.verbatim.text) > life.MaxRuleFile {
			return d.ruleFileAt.fail(errRuleFileSize)
		}
	}
	// The lines after a fence may have been looked at already.
	d.ruleFile = nil
	left := d.in.number - d.ruleFileAt.number + 1
	if fenced {
		left--
	}
	for text := range bytes.Lines(d.in.verbatim.text) {
		if left > 0 {
			d.ruleFile = append(d.ruleFile, text...)
			left--
		}
	}
	return nil
}

// useOwnRuleFile takes the one that the pattern carries, unless the pattern names another rule.
func (d *decoder) useOwnRuleFile(name string) (used bool, err error) {
	if d.ruleFile == nil {
		return false, nil
	}
	title, _, _ := bytes.Cut(d.ruleFile, []byte("\n"))
	if words := strings.Fields(string(title)); name != "" && (len(words) < 2 || !sameRuleName(words[1], name)) {
		d.warnOnce("the @RULE text was not used, because the pattern names another rule")
		d.leaveUnread("its @RULE text")
		return false, nil
	}
	d.Rule, err = parseRuleFile(string(d.ruleFile))
	fault, failed := errors.AsType[*life.RuleFileError](err)
	switch {
	case !failed:
		return true, err
	case d.in.verbatim.text == nil:
		return true, d.ruleFileAt.fail(fmt.Errorf("the rule file in these comments: %w", err))
	}
	return true, line{number: d.ruleFileAt.number + fault.Line - 1, column: 1}.fail(errors.New(fault.Reason))
}
