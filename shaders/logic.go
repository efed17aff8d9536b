package shaders

import (
	"fmt"
	"strings"

	"gpulife/internal/circuit"
)

var operators = map[circuit.Op]string{circuit.And: "& ", circuit.Or: "| ", circuit.Xor: "^ ", circuit.AndNot: "& ~"}

// logic is GLSL in which no expression is computed twice. That is how a row's
// sum comes to be shared by the three rows that use it, under any rule.
type logic struct {
	text  strings.Builder
	named map[string]string
	gates int
}

// writeLogic returns the statements that advance rows 1 to count of a window.
func writeLogic(rule circuit.Circuit, words []string, count int) *logic {
	l := &logic{named: map[string]string{}}
	var results strings.Builder
	// Word by word rather than row by row, which keeps fewer values alive.
	for word := range words {
		for row := 1; row <= count; row++ {
			var signals []string
			for _, y := range []int{row - 1, row, row + 1} {
				west, middle, east := neighbours(y, words, word)
				signals = append(signals, l.name(west), middle, l.name(east))
			}
			for _, gate := range rule.Gates {
				before := len(l.named)
				signals = append(signals, l.name(signals[gate.A]+" "+operators[gate.Op]+signals[gate.B]))
				l.gates += len(l.named) - before
			}
			fmt.Fprintf(&results, "    row%d.%s = %s;\n", row, words[word], l.name(signals[rule.Output]))
		}
	}
	l.text.WriteString(results.String())
	return l
}

// neighbours returns expressions for a word of a row and the cells beside it.
// The last of the words is the halo, which is not interleaved.
func neighbours(row int, words []string, word int) (west, middle, east string) {
	at := func(word int) string { return fmt.Sprintf("row%d.%s", row, words[word]) }
	last, halo := len(words)-2, len(words)-1
	switch word {
	case 0:
		return fmt.Sprintf("westOfFirst(%s, %s)", at(last), at(halo)), at(0), at(1)
	case last:
		return at(last - 1), at(last), fmt.Sprintf("eastOfLast(%s, %s)", at(0), at(halo))
	case halo:
		return at(halo) + " << 1 | " + at(last) + " >> 31", at(halo), at(halo) + " >> 1 | " + at(0) + " << 31"
	}
	return at(word - 1), at(word), at(word + 1)
}

func (l *logic) name(expression string) string {
	if l.named[expression] == "" {
		l.named[expression] = fmt.Sprintf("v%d", len(l.named))
		fmt.Fprintf(&l.text, "    uint %s = %s;\n", l.named[expression], expression)
	}
	return l.named[expression]
}
