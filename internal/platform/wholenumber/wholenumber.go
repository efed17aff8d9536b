// Package wholenumber reads whole numbers as people type them, in flags and in the window.
package wholenumber

import (
	"math/big"
	"regexp"
	"strings"
)

var (
	decimal   = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?$`)
	power     = regexp.MustCompile(`^([+-]?)(\d{1,20})\^(\d{1,3})$`)
	thousands = regexp.MustCompile(`^[1-9]\d{0,2}([,_ ]\d{3})+$`)
)

// Parse reads a number that is written in full, or as 1e12 or 10^12. It is exact at any size.
func Parse(text string) (*big.Int, bool) {
	if parts := power.FindStringSubmatch(text); parts != nil {
		// The pattern admits only digits.
		number, _ := new(big.Int).SetString(parts[2], 10)
		exponent, _ := new(big.Int).SetString(parts[3], 10)
		number.Exp(number, exponent, nil)
		if parts[1] == "-" {
			number.Neg(number)
		}
		return number, true
	}
	if decimal.MatchString(text) {
		if number, ok := new(big.Rat).SetString(text); ok && number.IsInt() {
			return number.Num(), true
		}
	}
	return nil, false
}

// Ungroup takes out the separators of a number such as 5,206. It returns any other text as it is.
func Ungroup(text string) string {
	if !thousands.MatchString(text) {
		return text
	}
	return strings.NewReplacer(",", "", "_", "", " ", "").Replace(text)
}
