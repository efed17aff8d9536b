package life

import (
	"regexp"
	"strconv"
)

var wolframSpelling = regexp.MustCompile(`^w\d+$`)

// wolfram draws a one-dimensional rule row by row, as Golly does: a cell is born from the three above it, and stays.
func wolfram(number int) Rule {
	return NewRule(func(n Neighbourhood) bool { return n&centre != 0 || number>>(n/northEast)&1 != 0 })
}

func (s *ruleScanner) wolframRule() (Rule, error) {
	number, err := strconv.Atoi(string(s.rest[1:]))
	if err != nil || number > 254 || number%2 != 0 {
		return Rule{}, s.failWhole("a Wolfram rule is an even number from 0 to 254; an odd one would fill empty space")
	}
	s.notation = moore
	return wolfram(number), nil
}

func spellWolfram(r Rule) (string, bool) {
	number := 0
	for above := Neighbourhood(1); above < 8; above++ {
		number |= oneIf(r.Lives(above*northEast)) << above
	}
	return "W" + strconv.Itoa(number), r == wolfram(number)
}
