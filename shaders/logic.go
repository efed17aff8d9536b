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
				at := func(offset int) string {
					return fmt.Sprintf("row%d.%s", y, words[(word+offset+len(words))%len(words)])
				}
				signals = append(signals,
					l.name(at(0)+" << 1 | "+at(-1)+" >> 31"), at(0), l.name(at(0)+" >> 1 | "+at(1)+" << 31"))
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

func (l *logic) name(expression string) string {
	if l.named[expression] == "" {
		l.named[expression] = fmt.Sprintf("v%d", len(l.named))
		fmt.Fprintf(&l.text, "    uint %s = %s;\n", l.named[expression], expression)
	}
	return l.named[expression]
}
