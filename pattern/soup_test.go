package pattern_test

import (
	"strings"
	"testing"

	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

func TestASoupOpensByItsRootAndNumber(t *testing.T) {
	p, err := pattern.Open("soup:benchseed:0")
	assert.OK(t, err)
	cells, err := p.Read(t.Context(), p.Bounds())
	assert.OK(t, err)
	// The digest starts c28b, and its highest bit is the leftmost cell.
	if census := cells.Census(life.Universe{}); census.Population != 133 || cells.Word(0, 0) != 0xd143 {
		t.Errorf("the soup has %d cells, and starts %x", census.Population, cells.Word(0, 0))
	}
	if p, err := pattern.Open("soup:a/b:c.rle:7:1x256"); err != nil || p.Bounds().Width < 250 {
		t.Errorf("a wide soup with an odd root gives %v, %v", p, err)
	}
	if _, err := pattern.Open("soup:a:7:C3"); err == nil || !strings.Contains(err.Error(), "not a symmetry") {
		t.Errorf("a wrong symmetry gives %v", err)
	}
}

func TestASoupOpensAsASearchListsIt(t *testing.T) {
	for text, c := range map[string]struct{ id, rule string }{
		"soup:a:3:C2_2\r\n":                               {"soup:a:3:C2_2", "B3/S23"},
		"  1,477  soup:a:7":                               {"soup:a:7", "B3/S23"},
		"   2  soup:a:1:7:D2_+1   xs7_25ac (long boat)":   {"soup:a:1:7:D2_+1", "B3/S23"},
		"soup:a:7 --rule B36/S23":                         {"soup:a:7", "B36/S23"},
		`1  'soup:it'\''s me:7' --rule B2-a/S12  yl144_1`: {"soup:it's me:7", "B2-a/S12"},
	} {
		want := drawing(t, assert.Must(pattern.Open(c.id))(t))
		for _, p := range []*pattern.Pattern{read(t, text), assert.Must(pattern.Open(strings.TrimSpace(text)))(t)} {
			if drawing(t, p) != want || p.Rule.String() != c.rule || p.Name != c.id || len(p.Warnings) > 0 {
				t.Errorf("%q: %+v, warnings %q", text, p.Header, p.Warnings)
			}
		}
	}
}

func TestC2SoupIsApgsearchs(t *testing.T) {
	for id, want := range map[string]int64{"soup:k_garden:3:C2_2": 48, "soup:k_garden:3:C2_2l": 108} {
		engine := placed(t, assert.Must(pattern.Open(id))(t))
		assert.OK(t, engine.Step(background, 1000))
		if got := census(t, engine).Population; got != want {
			t.Errorf("%s has %d cells at generation 1000, want %d", id, got, want)
		}
	}
}
