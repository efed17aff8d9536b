package pattern

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// numberMarks are those of a matrix whose cells are written as 1.0, 1.0e+00, "1" or TRUE,
// as spreadsheets and numpy.savetxt write them.
var numberMarks = marks{dead: '0', alive: '1', separated: true, numbers: true}

// maxNumberBytes is far above the 25 that numpy.savetxt writes.
const maxNumberBytes = 100

// wholeFields leaves out a last field that may go on in the line's next fragment.
func wholeFields(l line) [][]byte {
	fields := bytes.FieldsFunc(l.text, func(c rune) bool { return strings.ContainsRune(" ,;[]", c) })
	if l.partial && len(fields) > 0 {
		return fields[:len(fields)-1]
	}
	return fields
}

func parseNumber(field []byte) (value float64, ok bool) {
	if last := len(field) - 1; last > 0 && field[0] == '"' && field[last] == '"' {
		field = field[1:last]
	}
	switch {
	case bytes.EqualFold(field, []byte("true")):
		return 1, true
	case bytes.EqualFold(field, []byte("false")):
		return 0, true
	}
	value, err := strconv.ParseFloat(string(field), 64)
	return value, err == nil
}

func parseCell(field []byte) (alive, ok bool) {
	value, ok := parseNumber(field)
	return value == 1, ok && (value == 0 || value == 1)
}

// isNumberRow reports whether a line is a row of a matrix that needs numberMarks.
func isNumberRow(l line) bool {
	if !bytes.ContainsAny(l.text, `."eE`) {
		return false
	}
	fields := wholeFields(l)
	for _, field := range fields {
		if _, ok := parseCell(field); !ok {
			return false
		}
	}
	return len(fields) >= fewestSeparatedColumns
}

func isMostlyNumbers(l line) bool {
	fields := wholeFields(l)
	numbers := 0
	for _, field := range fields {
		if _, ok := parseNumber(field); ok {
			numbers++
		}
	}
	return 2*numbers > len(fields)
}

// readNumberCharacter is readCharacter for numberMarks.
func (g *markedRows) readNumberCharacter(l line) error {
	if isSeparator(l.text[0]) {
		if err := g.endNumber(); err != nil {
			return err
		}
		return g.readCharacter(l)
	}
	return g.extendNumber(l)
}

// extendNumber takes the first character of the line.
func (g *markedRows) extendNumber(l line) error {
	if len(g.number) == 0 {
		g.numberStart = l
	}
	if len(g.number) >= maxNumberBytes {
		return g.notACell()
	}
	g.number = utf8.AppendRune(g.number, l.character(0))
	return nil
}

func (g *markedRows) endNumber() error {
	if len(g.number) == 0 {
		return nil
	}
	alive, ok := parseCell(g.number)
	if !ok {
		return g.notACell()
	}
	g.number = g.number[:0]
	return g.addCell(g.numberStart, alive)
}

func (g *markedRows) notACell() error {
	if string(g.number) == "..." {
		return g.numberStart.fail(errors.New("NumPy left out part of the array here; save it with numpy.save"))
	}
	return g.numberStart.fail(fmt.Errorf("%.30q is neither 0 nor 1", g.number))
}
