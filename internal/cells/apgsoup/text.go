package apgsoup

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Prefix starts the text of every ID.
const Prefix = "soup:"

// String gives soup:ROOT:NUMBER, and :SYMMETRY unless that is C1. The root is as it is, not quoted for a shell.
func (id ID) String() string {
	text := Prefix + id.Root + ":" + strconv.FormatUint(id.Number, 10)
	if id.Symmetry != C1 {
		text += ":" + id.Symmetry.String()
	}
	return text
}

var errForm = errors.New("a soup is written soup:ROOT:NUMBER, or soup:ROOT:NUMBER:SYMMETRY")

// Parse reads what [ID.String] writes. It reads from the right, as a root may hold colons.
func Parse(text string) (id ID, err error) {
	rest, isSoup := strings.CutPrefix(text, Prefix)
	root, number, found := cutLast(rest)
	if !isSoup || !found {
		return id, errForm
	}
	if shorter, before, found := cutLast(root); found && isDigits(before) && !isDigits(number) {
		if id.Symmetry, err = ParseSymmetry(number); err != nil {
			return id, err
		}
		root, number = shorter, before
	}
	id.Root = root
	id.Number, err = strconv.ParseUint(number, 10, 64)
	switch {
	case !isDigits(number):
		return id, fmt.Errorf("%q is not a soup's number; %w", number, errForm)
	case err != nil:
		return id, fmt.Errorf("the soup's number %s is too large", number)
	case number != strconv.FormatUint(id.Number, 10):
		// The digits are hashed, so a leading zero would name another soup.
		return id, fmt.Errorf("the soup's number %s starts with a zero; move that to the end of the root", number)
	}
	return id, nil
}

func cutLast(text string) (before, after string, found bool) {
	at := strings.LastIndexByte(text, ':')
	return text[:max(at, 0)], text[at+1:], at >= 0
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
