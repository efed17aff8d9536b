package soups

import "gpulife/internal/cells/apgsoup"

// AppendStart appends a soup's cells, with their middle at 0,0.
func AppendStart(words []Word, soup *apgsoup.Soup) []Word {
	stride := soup.Stride()
	for y := range soup.Height {
		for i, cells := range soup.Words[y*stride:][:stride] {
			words = append(words, Word{X: int16(32*i - soup.Width/2), Y: int16(y - soup.Height/2), Bits: cells})
		}
	}
	return words
}
