package pattern

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"gpulife/life"
)

// The states of a History or Super rule. Odd ones are alive.
const (
	boundaryState    = 6
	lastHistoryState = 6
	lastSuperState   = 25
)

func (d *decoder) readRule(l line) (err error) {
	l, words := cutWordsAfterRule(l)
	if d.Rule, d.Universe, err = life.ParseRule(l.String()); err != nil {
		if fault, ok := errors.AsType[*life.RuleError](err); ok && fault.Column > 0 {
			l = l.from(fault.Column - 1)
		}
		return l.fail(err)
	}
	if len(words.text) > 0 && !d.ignoredWords {
		d.ignoredWords = true
		d.warn("ignored %.40q after the rule %.40q", words, l)
	}
	d.hasRule = true
	name, _, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(string(l.text), " ", "")), ":")
	switch {
	case strings.HasSuffix(name, "history"):
		d.lastState = lastHistoryState
	case strings.HasSuffix(name, "super"):
		d.lastState = lastSuperState
	default:
		d.lastState = 1
	}
	return nil
}

var (
	remarkStart = regexp.MustCompile(`^([(\[{#]|//|--? )`)
	ruleSuffix  = regexp.MustCompile(`(?i)^(history|super|[hv]) *(:|$)`)
)

// cutWordsAfterRule splits off what Golly ignores. Spaces may also be inside a
// rule, and a word after a name may make it another rule's name.
func cutWordsAfterRule(l line) (rule, words line) {
	const mostSpaces, longestRule = 16, 1024
	spaces := 0
	for i := 1; i < min(len(l.text), longestRule) && spaces < mostSpaces; i++ {
		if l.text[i] != ' ' {
			continue
		}
		spaces++
		rule = l.upTo(len(bytes.TrimRight(l.text[:i], " ,;")))
		words = l.from(i).trimmed()
		if isRule(rule) && (remarkStart.Match(words.text) || endsSpelling(rule.text, words.text)) {
			return rule, words
		}
	}
	return l, line{}
}

// endsSpelling reports whether the words cannot be meant as more of a rule like B3/S23.
func endsSpelling(rule, words []byte) bool {
	if !bytes.Contains(rule, []byte("/")) || len(words) == 0 || ruleSuffix.Match(words) {
		return false
	}
	last := rule[len(rule)-1]
	if isDigit(words[0]) {
		return isDigit(last) && !bytes.Contains(rule, []byte(":"))
	}
	lower := words[0] | 0x20
	return last != '/' && last != ':' && lower >= 'a' && lower <= 'z'
}

func isRule(l line) bool {
	_, _, err := life.ParseRule(l.String())
	return err == nil
}

// aliveIn reads a state of a multi-state file.
func (d *decoder) aliveIn(state int64) (bool, error) {
	switch {
	case state > max(d.lastState, 1):
		return false, fmt.Errorf("state %d does not exist in the rule; "+
			"multi-state patterns are not supported, and two-state cells are a small b and o", state)
	case state == boundaryState:
		return false, errors.New("LifeHistory state 6 (F) kills its neighbours, which is not Life and is not supported")
	case state > 1:
		d.leaveUnread("its history and marked cells")
	}
	return state%2 == 1, nil
}

// ruleRemark is a comment that gives a rule where no format has one.
var ruleRemark = regexp.MustCompile(`(?i)^ *(?:(rule *[=:]) *|rule +|r +)(\S*/\S*|[a-z][^ ]*)( +\(.*)?$|^r(\S*/\S*)$`)

// warnOfUnusedRule warns when a file names its rule only in a comment.
func (d *decoder) warnOfUnusedRule() {
	if d.hasRule {
		return
	}
	for _, comment := range d.Comments {
		remark := ruleRemark.FindStringSubmatch(comment)
		if remark == nil {
			continue
		}
		const format = "only a comment names the rule %.120s, so the file's rule is %v, as it is in Golly"
		labelled := remark[1] != ""
		text := remark[2] + remark[4]
		switch rule, _, err := life.ParseRule(text); {
		case err == nil && rule != d.Rule:
			d.warn(format, rule, d.Rule)
			return
		case err != nil && labelled:
			d.warn(format, cleanLine(text), d.Rule)
			return
		}
	}
}
