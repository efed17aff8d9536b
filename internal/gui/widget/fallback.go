package widget

import (
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// fallbackFiles are the fonts of Linux, Windows and macOS for scripts that Roboto lacks, best first.
var fallbackFiles = []string{
	"notosanscjk-regular.ttc", "droidsansfallbackfull.ttf", "wqy-microhei.ttc", "dejavusans.ttf", "freesans.ttf",
	"segoeui.ttf", "msyh.ttc", "yugothm.ttc", "malgun.ttf", "nirmala.ttf", "seguisym.ttf",
	"arial unicode.ttf", "hiragino sans gb.ttc", "applesdgothicneo.ttc",
}

// fallbackFonts are looked for when a character first needs one. Their files stay open, and are read by the glyph.
var fallbackFonts = sync.OnceValue(func() (found []*sfnt.Font) {
	folders := []string{"/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts"}
	if windows := os.Getenv("WINDIR"); windows != "" {
		folders = []string{filepath.Join(windows, "Fonts")}
	}
	paths := make([]string, len(fallbackFiles))
	for _, folder := range folders {
		_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
			if i := slices.Index(fallbackFiles, strings.ToLower(filepath.Base(path))); i >= 0 {
				paths[i] = path
			}
			return nil
		})
	}
	for _, path := range paths {
		if outlines, err := openFont(path); err == nil {
			found = append(found, outlines)
		}
	}
	return found
})

func openFont(path string) (outlines *sfnt.Font, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	collection, err := opentype.ParseCollectionReaderAt(file)
	if err == nil {
		outlines, err = collection.Font(0)
	}
	if err != nil {
		_ = file.Close()
	}
	return outlines, err
}

// faceFor returns the face that has a character, or else Roboto, which draws a box.
func (f *face) faceFor(char rune) font.Face {
	if char < 0x80 {
		return f.Face
	}
	if f.chosen[char] == nil {
		f.chosen[char] = f.choose(char)
	}
	return f.chosen[char]
}

func (f *face) choose(char rune) font.Face {
	has := func(outlines *sfnt.Font) bool {
		index, err := outlines.GlyphIndex(&f.buffer, char)
		return err == nil && index != 0
	}
	if has(f.outlines) {
		return f.Face
	}
	i := slices.IndexFunc(fallbackFonts(), has)
	if i < 0 {
		return f.Face
	}
	if f.fallbacks[i] == nil {
		options := opentype.FaceOptions{Size: float64(f.size) / 64, DPI: 72}
		fallback, err := opentype.NewFace(fallbackFonts()[i], &options)
		if err != nil {
			return f.Face
		}
		f.fallbacks[i] = fallback
	}
	return f.fallbacks[i]
}

// Glyph implements font.Face.
func (f *face) Glyph(dot fixed.Point26_6, char rune) (image.Rectangle, image.Image, image.Point, fixed.Int26_6, bool) {
	return f.faceFor(char).Glyph(dot, char)
}

// GlyphAdvance implements font.Face.
func (f *face) GlyphAdvance(char rune) (fixed.Int26_6, bool) {
	return f.faceFor(char).GlyphAdvance(char)
}
