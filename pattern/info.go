package pattern

import (
	"slices"
	"strings"
	"unicode"
)

// maxLineCharacters keeps a comment within Golly's line buffer, past which it
// would be read as cells.
const maxLineCharacters = 2000

// cleanLine makes text safe for a terminal, a title or one line of a file.
func cleanLine(text string) string {
	return strings.Map(func(c rune) rune {
		switch {
		case c == '\t' || c == '\n' || c == '\r' || c == '\u2028' || c == '\u2029':
			return ' '
		case unicode.IsControl(c) || unicode.Is(unicode.Bidi_Control, c) || c == '\ufeff':
			return -1
		}
		return c
	}, text)
}

func cleanLabel(text string) string {
	characters := []rune(cleanLine(text))
	return strings.TrimSpace(string(characters[:min(len(characters), maxLineCharacters)]))
}

// cleaned returns the same text as single lines of printable characters.
func (info Info) cleaned() Info {
	clean := Info{Name: cleanLabel(info.Name), Author: cleanLabel(info.Author)}
	for _, comment := range info.Comments {
		for text := range strings.SplitSeq(comment, "\n") {
			characters := []rune(strings.TrimRightFunc(cleanLine(text), unicode.IsSpace))
			if len(characters) == 0 {
				clean.Comments = append(clean.Comments, "")
			}
			for part := range slices.Chunk(characters, maxLineCharacters) {
				clean.Comments = append(clean.Comments, strings.TrimRightFunc(string(part), unicode.IsSpace))
			}
		}
	}
	return clean
}
