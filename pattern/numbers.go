package pattern

import (
	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// cutInteger reads a whole number after any spaces.
func cutInteger(l line) (int64, line, error) {
	for l.startsWith(' ') {
		l = l.from(1)
	}
	start := l
	sign := int64(1)
	if l.startsWith('-') {
		sign = -1
	}
	if l.startsWithAny("-+") {
		l = l.from(1)
	}
	var value int64
	digits := 0
	for ; digits < len(l.text) && isDigit(l.text[digits]); digits++ {
		value = withDigit(value, l.text[digits])
		if value > maxRun {
			return 0, l, start.fail(errNumber)
		}
	}
	if digits == 0 {
		return 0, l, l.unexpected("a number")
	}
	return sign * value, l.from(digits), nil
}

// cutPoint reads two coordinates, with spaces or a comma between them.
func cutPoint(l line) (point, line, error) {
	x, rest, err := cutInteger(l)
	if err != nil {
		return point{}, rest, err
	}
	rest = rest.trimmed()
	if rest.startsWith(',') {
		rest = rest.from(1)
	}
	y, rest, err := cutInteger(rest)
	if err == nil && (!sparse.InRange(x) || !sparse.InRange(y)) {
		err = l.fail(sparse.ErrCoordinate)
	}
	return point{x, y}, rest.trimmed(), err
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// withDigit appends a decimal digit. It stops just past maxRun, short of overflow.
func withDigit(value int64, digit byte) int64 {
	if value > maxRun/10 {
		return maxRun + 1
	}
	return value*10 + int64(digit-'0')
}

func isPoint(l line) bool {
	_, err := wholePoint(l)
	return err == nil
}

func wholePoint(l line) (point, error) {
	cell, rest, err := cutPoint(l)
	if err == nil && len(rest.text) > 0 {
		err = rest.unexpected("nothing after x and y")
	}
	return cell, err
}

// advanced moves along an axis, and stops just out of range, short of overflow.
func advanced(coordinate, distance int64) int64 {
	return min(coordinate+distance, life.MaxCoordinate+1)
}

type point struct{ x, y int64 }
