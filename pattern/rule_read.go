package pattern

import (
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
	l, words := cutRemark(l)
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
	// remarkStart also finds more fields of a header.
	remarkStart = regexp.MustCompile(`(?i)[ ,;]+([(\[{#]|//|--? [^/]{3,}$|(x|y|gen\w*) *=)`)
	gridSuffix  = regexp.MustCompile(`(?i): *[ptkcs] *\d`)
)

// cutRemark splits off a remark such as "(HighLife)". Any other word may be
// meant as part of the rule, and so may a grid after the remark.
func cutRemark(l line) (rule, remark line) {
	at := remarkStart.FindSubmatchIndex(l.text)
	if at == nil || gridSuffix.Match(l.text[at[2]:]) {
		return l, line{}
	}
	return l.upTo(at[0]), l.from(at[2])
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
