package shaders

import (
	"fmt"
	"slices"
	"strings"
)

// Weave returns the statements that deal a row's cells to its words in turn.
// Bit b of word w is cell 32w + b, which belongs in word 32w + b modulo their
// number. So each bit moves among the words by its own distance, and then each
// word is rotated to line it up with the first.
func (t stepTemplate) Weave() string {
	l, words := newLogic(), t.rowWords()
	spread := make([]string, len(words))
	for w, word := range words {
		spread[32*w%len(words)] = word
	}
	woven := l.cycle(spread, 1)
	for i := range woven {
		woven[i] = l.rotated(signal{woven[i], -i})
	}
	return l.assign(words, woven)
}

// Unweave returns the statements that undo Weave's.
func (t stepTemplate) Unweave() string {
	l, words := newLogic(), t.rowWords()
	woven := slices.Clone(words)
	for i := range woven {
		woven[i] = l.rotated(signal{woven[i], i})
	}
	spread, plain := l.cycle(woven, -1), make([]string, len(words))
	for w := range plain {
		plain[w] = spread[32*w%len(words)]
	}
	return l.assign(words, plain)
}

func (t stepTemplate) rowWords() []string {
	words := t.Words()
	for i := range words {
		words[i] = "row." + words[i]
	}
	return words
}

// cycle moves bit b of each word b words round the ring, forward or back. It
// goes by the base-3 digits of b, since that takes the fewest masks for nine words.
func (l *logic) cycle(words []string, direction int) []string {
	count := len(words)
	for unit := 1; unit < count; unit *= 3 {
		var masks [3]uint32
		for b := range 32 {
			masks[b%count/unit%3] |= 1 << b
		}
		moved := make([]string, count)
		for i := range moved {
			var parts []string
			for digit, mask := range masks {
				if mask != 0 {
					parts = append(parts, fmt.Sprintf("%s & %#xu", words[(i+count-direction*digit*unit)%count], mask))
				}
			}
			moved[i] = l.name(strings.Join(parts, " | "))
		}
		words = moved
	}
	return words
}

func (l *logic) assign(targets, values []string) string {
	for i, target := range targets {
		fmt.Fprintf(&l.text, "    %s = %s;\n", target, values[i])
	}
	return l.text.String()
}
