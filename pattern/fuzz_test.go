package pattern_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"

	"gpulife/internal/testkit/assert"
	"gpulife/pattern"
)

// fuzzAfter feeds the reader that a file's first bytes select. Whatever is
// accepted must come back the same from the given format.
func fuzzAfter(f *testing.F, start string, format pattern.Format, seeds ...string) {
	for _, text := range gliders {
		seeds = append(seeds, text)
	}
	for _, c := range readings {
		seeds = append(seeds, c.text)
	}
	for _, c := range syntaxErrors {
		seeds = append(seeds, c.text[:min(len(c.text), 200)])
	}
	for _, seed := range seeds {
		f.Add(strings.TrimPrefix(seed, start))
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := pattern.Read(strings.NewReader(start+text), "test")
		if err != nil {
			checkPrintable(t, err.Error())
			return
		}
		checkPrintable(t, slices.Concat(p.Warnings, p.Comments, []string{p.Name, p.Author})...)
		occupied, err := p.Occupied(background)
		assert.OK(t, err)
		if len(occupied) > 16 || format == pattern.Plaintext && max(p.Bounds().Width, p.Bounds().Height) > 1000 {
			return
		}
		format := format
		if format.CheckRule(p.Rule) != nil {
			format = pattern.RLE
		}
		again := read(t, written(t, format, p, p.Header))
		if !slices.Equal(runsOf(t, again), runsOf(t, p)) || !reflect.DeepEqual(again.Header, p.Header) {
			t.Fatalf("%+v in %v came back as %+v in %v", p.Header, p.Bounds(), again.Header, again.Bounds())
		}
	})
}

func checkPrintable(t *testing.T, texts ...string) {
	for _, text := range texts {
		if strings.ContainsFunc(text, unicode.IsControl) {
			t.Fatalf("control character in %q", text)
		}
	}
}

func FuzzAnyFile(f *testing.F) {
	fuzzAfter(f, "", pattern.RLE, gzipped(f, "3o!"), zipped(f, "a.rle", "3o!"), "\xff\xfeo\x00!\x00")
}
func FuzzRLE(f *testing.F)       { fuzzAfter(f, "x = ", pattern.RLE) }
func FuzzPlaintext(f *testing.F) { fuzzAfter(f, "!", pattern.Plaintext) }
func FuzzLife10x(f *testing.F)   { fuzzAfter(f, "#Life 1.0", pattern.Life106) }
func FuzzMacrocell(f *testing.F) { fuzzAfter(f, "[M2]", pattern.Macrocell) }
func FuzzApgcode(f *testing.F)   { fuzzAfter(f, "xq4_", pattern.RLE) }
func FuzzMCell(f *testing.F)     { fuzzAfter(f, "#MCell 4.20\n", pattern.RLE) }
