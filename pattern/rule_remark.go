package pattern

import (
	"errors"
	"regexp"
)

var (
	// ruleLabel starts a comment that may give the rule, where the file has no other place for it.
	ruleLabel = regexp.MustCompile(`(?i)^ *(?:(rule(?:string)? *[=:]) *|rule +|r +|(r)\S*/)`)
	// meantAsRule tells a rule that we cannot read from a sentence.
	meantAsRule = regexp.MustCompile(`^\S+( +\S+){0,2}( +\(.*)?$|^\S*/|(?i)\bb\d*/s\d`)
	// plainRule leaves out "Rule 30", which would pass for counts.
	plainRule = regexp.MustCompile(`/|^[a-zA-Z]\S\S`)
)

// noteRuleRemark remembers a comment such as "Rule: B36/S23".
func (d *decoder) noteRuleRemark(comment line) {
	label := ruleLabel.FindSubmatchIndex(comment.text)
	if label == nil {
		return
	}
	labelled, start := label[2] >= 0, label[1]
	if label[4] >= 0 {
		start = label[5]
	}
	text := comment.from(start).trimmed()
	if len(text.text) > 1 && text.text[len(text.text)-1] == '.' {
		text = text.upTo(len(text.text) - 1)
	}
	rule, _ := cutRemark(text)
	if plainRule.Match(rule.text) && isRule(rule) || labelled && meantAsRule.Match(text.text) {
		d.ruleRemarks = append(d.ruleRemarks, text)
	}
}

// useRuleRemarks gives a file that has no rule the one that its comments name.
func (d *decoder) useRuleRemarks() error {
	if d.hasRule {
		return nil
	}
	for i, remark := range d.ruleRemarks {
		rule, universe, earlier := d.Rule, d.Universe, d.ruleLine
		if err := d.readRule(remark); err != nil {
			return err
		}
		// Rule files have not been looked for yet, so only their names can be compared.
		namesOtherFile := (!isRule(earlier) || !isRule(d.ruleLine)) && earlier.String() != d.ruleLine.String()
		if i > 0 && (rule != d.Rule || universe != d.Universe || namesOtherFile) {
			return remark.fail(errors.New("an earlier comment names another rule; delete the wrong one"))
		}
	}
	return nil
}
