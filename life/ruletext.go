package life

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxRuleText is far above the longest spelling of any rule.
const maxRuleText = 1024

// RuleError reports text that is not a rule, or is one of a family that needs
// more than two states or a larger neighbourhood.
type RuleError struct {
	Text string
	// Column counts characters of Text from 1. It is 0 when the rule is at
	// fault as a whole.
	Column int
	Reason string
}

func (e *RuleError) Error() string {
	if characters := []rune(e.Text); e.Column >= 1 && e.Column <= len(characters) {
		return fmt.Sprintf("rule %.120q has %q at character %d: %s", e.Text, characters[e.Column-1], e.Column, e.Reason)
	}
	return fmt.Sprintf("rule %.120q: %s", e.Text, e.Reason)
}

// ParseRule reads a two-state rule on the 3x3 neighbourhood in any of Golly's
// spellings (B3/S23, 23/3, B2-a/S12, B2/S34H, MAP...), as an isotropic
// hexagonal rule (B2o/S2m34H), or by a name such as those of [NamedRules]. The
// universe comes from a suffix such as :T64,64, and is the unbounded plane
// without one. Spaces are ignored. An error is a [*RuleError].
func ParseRule(text string) (Rule, Universe, error) {
	if len(text) > maxRuleText {
		return Rule{}, Universe{}, &RuleError{Text: text, Reason: "too long to be a rule"}
	}
	transitions, suffix := newRuleScanner(text).cut(':')
	rule, err := transitions.rule()
	if err != nil {
		return Rule{}, Universe{}, err
	}
	universe, err := suffix.universe()
	if err != nil {
		return Rule{}, Universe{}, err
	}
	return rule, universe, nil
}

// String returns the rule's shortest standard spelling, which Golly reads.
func (r Rule) String() string {
	for _, notation := range []notation{moore, vonNeumann, hexagonal} {
		if text, ok := notation.spellCounts(r); ok {
			return text
		}
	}
	if text, ok := spellIsotropic(r); ok {
		return text
	}
	return spellMap(r)
}

var unsupportedFamilies = []struct {
	spelling *regexp.Regexp
	name     string
}{
	{regexp.MustCompile(`^([^m/][^/]*)?/[^/]*/[cg]?\d+[hv]?$|^g\d+[b/]|^map.{86}=*/\d+$`), "Generations rules"},
	{regexp.MustCompile(`^r\d+[,b]|^\d+(,\d+){4}$`), "Larger than Life rules"},
	{regexp.MustCompile(`^w\d+$`), "one-dimensional Wolfram rules"},
	{regexp.MustCompile(`^m(s,d)?\d+[,;]`), "Margolus rules"},
}

var countsSpelling = regexp.MustCompile(`^[bs]([\d_]|[bs](\d|$)|[hv]?$)|^[\d_]|/`)

// wordAfterCounts may pass for Hensel's letters once the spaces are gone, as "nice" does.
var wordAfterCounts = regexp.MustCompile(`(?i)^[^:]*\d[a-z]*\s+([a-z]{2,})\s*(:|$)`)

// annotatedRule is a base rule with more states, which only mark cells and
// record where they have been.
var annotatedRule = regexp.MustCompile(`^(.*[^-_]|.+--)[-_]?(?:history|super)$`)

func (s *ruleScanner) rule() (Rule, error) {
	lower := strings.ToLower(string(s.rest))
	match := annotatedRule.FindStringSubmatch(lower)
	annotated := match != nil
	if annotated {
		lower = match[1]
		s.rest = s.rest[:utf8.RuneCountInString(lower)]
	}
	if rule, ok := ruleNamed(lower); ok {
		return rule, nil
	}
	for _, family := range unsupportedFamilies {
		if family.spelling.MatchString(lower) {
			return Rule{}, s.failWhole(family.name + " are not supported; use a two-state 3x3 rule such as B3/S23")
		}
	}
	switch {
	case lower == "":
		return Rule{}, s.failWhole("no rule is given; Life is B3/S23")
	case strings.HasPrefix(lower, mapPrefix):
		return s.mapRule()
	case countsSpelling.MatchString(lower):
		if word := wordAfterCounts.FindStringSubmatchIndex(s.text); word != nil && !annotated {
			const reason = "a word follows the rule; delete it, or write it as in B2/S34H, B3/S2-i34q or B3/S23:T64"
			return Rule{}, &RuleError{s.text, utf8.RuneCountInString(s.text[:word[2]]) + 1, reason}
		}
		return s.countsRule()
	}
	const unknown = "not a rule like B3/S23 or a known name, and Golly's rule tables are not supported"
	return Rule{}, s.failWhole(unknown + suggestRule(lower))
}

// ruleScanner walks the characters of a rule that are not spaces, and
// remembers their columns for error messages.
type ruleScanner struct {
	text    string
	rest    []rune
	columns []int
}

func newRuleScanner(text string) *ruleScanner {
	s := &ruleScanner{text: text}
	for i, c := range []rune(text) {
		if !unicode.IsSpace(c) {
			s.rest = append(s.rest, c)
			s.columns = append(s.columns, i+1)
		}
	}
	return s
}

// cut splits the scanner around the first separator.
func (s *ruleScanner) cut(separator rune) (before, after *ruleScanner) {
	for i, c := range s.rest {
		if c == separator {
			return &ruleScanner{s.text, s.rest[:i], s.columns[:i]}, &ruleScanner{s.text, s.rest[i+1:], s.columns[i+1:]}
		}
	}
	return s, &ruleScanner{text: s.text}
}

func (s *ruleScanner) done() bool { return len(s.rest) == 0 }

// peek returns the next character in lower case, or 0 at the end.
func (s *ruleScanner) peek() rune {
	if s.done() {
		return 0
	}
	return unicode.ToLower(s.rest[0])
}

func (s *ruleScanner) skip(count int) { s.rest, s.columns = s.rest[count:], s.columns[count:] }

func (s *ruleScanner) accept(c rune) bool {
	if s.peek() != c {
		return false
	}
	s.skip(1)
	return true
}

func (s *ruleScanner) atDigit() bool { return s.peek() >= '0' && s.peek() <= '9' }

// fail returns an error at the next character.
func (s *ruleScanner) fail(reason string) error {
	if s.done() {
		return s.failWhole(reason)
	}
	return &RuleError{s.text, s.columns[0], reason}
}

func (s *ruleScanner) failWhole(reason string) error { return &RuleError{Text: s.text, Reason: reason} }
