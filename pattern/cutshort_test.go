package pattern_test

import (
	"strings"
	"testing"

	"gpulife/life"
	"gpulife/pattern"
)

func TestSignsOfAMissingEndAreErrors(t *testing.T) {
	for _, text := range []string{
		"x = 3, y = 3\nbo$2bo$3", "bo$2bo$3", "x = 3, y = 3\nbo$2bo$", "x = 3, y = 3\nbo$2bo\n```\nThanks",
		"x = 4, y = 3\nbo$2bo$3o", "x = 3, y = 3, rule = B3/S2", "#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$o",
		"[M2]\n*$\n**$\n4 0 0 0 2", "[M2] (golly 3.3)\n*$", "[M2]\n*$.*",
		timeline[:strings.Index(timeline, "#FRAME 2")],
		"xs6_69", "xp2_7z", "xq4_153y1", "#MCell 4.20\n#L .A$2", "#Life 1.05\n#P 0 0\n**\n#P 5 5\n",
		".O..\n..O.\nOOO.\n....\n.O",
	} {
		_, err := pattern.Read(strings.NewReader(text), "test")
		if err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestEveryPartOfOurFilesIsRefused(t *testing.T) {
	engine := soupEngine(t, "Life", life.Rect{X: -16, Y: -15, Width: 32, Height: 32}, life.Soup{Density: 0.3})
	rle := strings.TrimSpace(written(t, pattern.RLE, engine, pattern.Header{}))
	for name, whole := range map[string]string{"RLE": rle, "gzip": gzipped(t, rle), "zip": zipped(t, "a.rle", rle)} {
		for end := range len(whole) {
			if _, err := pattern.Read(strings.NewReader(whole[:end]), "test"); err == nil {
				t.Errorf("%s: %d of %d bytes were read", name, end, len(whole))
			}
		}
	}
	macrocell := strings.TrimSpace(written(t, pattern.Macrocell, engine, pattern.Header{}))
	for end := strings.IndexByte(macrocell, '\n'); end < len(macrocell); end++ {
		if _, err := pattern.Read(strings.NewReader(macrocell[:end]), "test"); err == nil {
			t.Errorf("macrocell: %d of %d bytes were read", end, len(macrocell))
		}
	}
}
