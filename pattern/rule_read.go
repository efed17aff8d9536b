package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gpulife/life"
)

// readRule leaves a rule that may be a file's to settleRule, as its text may come after the cells.
func (d *decoder) readRule(l line) (err error) {
	l, words := cutRemark(l)
	if d.Rule, d.Universe, err = life.ParseRule(l.String()); err != nil {
		anyFile := func(string) (life.Rule, bool, error) { return life.Rule{}, true, nil }
		if _, d.Universe, err = life.ParseRuleWith(l.String(), anyFile); err != nil {
			return ruleFault(l, err)
		}
	}
	if len(words.text) > 0 && !d.ignoredWords {
		d.ignoredWords = true
		d.warn("ignored %.40q after the rule %.40q", words, l)
	}
	d.hasRule = true
	d.ruleLine = l.copied()
	return nil
}

func ruleFault(l line, err error) error {
	if fault, ok := errors.AsType[*life.RuleError](err); ok && fault.Column > 0 {
		l = l.from(fault.Column - 1)
	}
	return l.fail(err)
}

// settleRule finds the rule once the whole text has been read, and checks the cells' states against it.
func (d *decoder) settleRule() error {
	if err := d.useRuleRemarks(); err != nil {
		return err
	}
	if err := d.findRule(); err != nil {
		return err
	}
	lacking := slices.IndexFunc(d.risingStates, func(s stateAt) bool { return s.state >= d.Rule.States() })
	if lacking < 0 {
		return nil
	}
	first := d.risingStates[lacking]
	remedy := ""
	if d.Rule.States() == 2 {
		remedy = "; name the pattern's rule, or write two-state cells as a small b and o"
	}
	return first.at.fail(fmt.Errorf("state %d does not exist in the rule %s%s", first.state, d.Rule, remedy))
}

func (d *decoder) findRule() (err error) {
	name, _, _ := strings.Cut(d.ruleLine.String(), ":")
	name = strings.TrimSpace(name)
	if used, err := d.useOwnRuleFile(name); used || err != nil {
		return err
	}
	if name == d.builtInRule && isRule(d.ruleLine) {
		return nil
	}
	if d.ruleLine.text != nil {
		d.Rule, _, err = d.rules.parseName(d.ruleLine.String())
	}
	// Two-state cells that name no rule are Life, whatever they are then run under.
	_, isMissing := errors.AsType[missingRule](err)
	if d.options.Rule != "" && (isMissing || !d.hasRule && len(d.risingStates) > 0) {
		d.Rule, _, err = d.rules.Parse(d.options.Rule)
		return err
	}
	if err != nil {
		return ruleFault(d.ruleLine, err)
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

type stateAt struct {
	state int
	at    line
}

// noteState takes the state of a cell, and the place where it is written.
func (d *decoder) noteState(state int, at line) error {
	if state >= life.MaxStates {
		return fmt.Errorf("a state is from 0 to %d, not %d", life.MaxStates-1, state)
	}
	if count := len(d.risingStates); state > 1 && (count == 0 || state > d.risingStates[count-1].state) {
		d.risingStates = append(d.risingStates, stateAt{state, at.upTo(0)})
	}
	return nil
}
