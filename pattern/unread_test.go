package pattern_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gpulife/internal/testkit/assert"
	"gpulife/pattern"
)

const (
	twoPatterns = "x = 3, y = 3\nbo$2bo$3o!\n#N second\nx = 2, y = 2\n2o$2o!\n"
	tooWide     = "#CXRLE Pos=0,0\nx = 12, y = 2, rule = B3/S23:T10,10\n2o8b2o$2o8b2o!"
	timeline    = "[M2] (golly 3.3)\n#R B3/S23\n#G 6\n#FRAMES 4 0 2^1\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n#FRAME 0 3\n" +
		"..*$*.*$.**$\n4 0 0 0 4\n#FRAME 1 5\n..*$...*$.***$\n4 0 0 0 6\n#FRAME 2 7\n" +
		"$...*$.*.*$..**$\n4 0 0 0 8\n#FRAME 3 9\n"
)

func TestUnreadNamesWhatIsLeft(t *testing.T) {
	for text, want := range map[string]string{
		twoPatterns: "second pattern", tooWide: "outside its grid", timeline: "timeline",
		"x = 3, y = 1, rule = LifeHistory\nABC!": "", "#MCell 4.20\n#L A": "MCell",
		"o! by me": "text around", "o!\nFound in 1970": "text around", "Look here:\no!": "text around",
		"```\nO\n```\n```\nOO\n```": "text around", "o!" + strings.Repeat("\n", 99) + "2o!": "text around",
		zipped(t, "a.rle", "o!", "README", "hello"): "other files",
		"#CXRLE Gen=99999999999999999999\no!":       "generation",
		"#C a\no!\n#C b\n\n":                        "", gliders["plaintext"]: "", gliders["macrocell"]: "",
	} {
		if got := read(t, text).Unread; !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%.40q leaves %q, want %q", text, got, want)
		}
	}
}

func TestOtherProgramsArraysAreNotOverwrittenByLess(t *testing.T) {
	array := func(element, data string) string { return npyFile(1, element, "False", "(1, 3)", data) }
	plain := array("'|u1'", "\x01\x00\x01")
	for file, want := range map[string]string{
		plain: "", "P1 3 1 101\n": "", "0,1,0\n1,1,1\n": "", "[[0, 1, 0], [1, 1, 1]]": "",

		plain + plain:                          "more data",
		array("'|u1'", "\xff\x00\xff"):         "255",
		array("'|b1'", "\x07\x00\x01"):         "above 1",
		zipped(t, "a.npy", plain, "b", "more"): "other files",
		"P1 3 1 101\nP1 1 1 1":                 "more data",
		"P1 3 1\n101 # by me\n":                "comments",
		"left,middle,right\n0,1,0\n1,1,1\n":    "text around",
		"[[0, 1, 0], [1, 1, 1]] # by me":       "text around",
	} {
		path := filepath.Join(t.TempDir(), "theirs.npy")
		assert.OK(t, os.WriteFile(path, []byte(file), 0o600))
		err := assert.Must(pattern.Open(path))(t).CheckOverwrite(path)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

func TestAFileReadInPartIsNotOverwritten(t *testing.T) {
	folder := t.TempDir()
	path, link := filepath.Join(folder, "two.rle"), filepath.Join(folder, "link.rle")
	assert.OK(t, os.WriteFile(path, []byte(twoPatterns), 0o600))
	assert.OK(t, os.Link(path, link))
	file := assert.Must(os.Open(path))(t)
	defer func() { assert.OK(t, file.Close()) }()
	for _, p := range []*pattern.Pattern{assert.Must(pattern.Open(path))(t), assert.Must(pattern.Read(file, "-"))(t)} {
		if err := p.CheckOverwrite(link); err == nil || !strings.Contains(err.Error(), "second pattern") {
			t.Errorf("a link to the file: %v", err)
		}
		assert.OK(t, p.CheckOverwrite(filepath.Join(folder, "new.rle")))
	}
	assert.OK(t, os.WriteFile(path, []byte("o!"), 0o600))
	assert.OK(t, assert.Must(pattern.Open(path))(t).CheckOverwrite(path))
}

func TestCellsAreKeptWhereverTheyFit(t *testing.T) {
	for _, c := range []struct {
		text, grid           string
		population, warnings int
	}{
		{tooWide, "", 8, 0}, {tooWide, ":T100", 8, 0}, {tooWide, ":T12,2", 8, 0}, {tooWide, ":T10", 4, 1},
		{"#CXRLE Pos=4,400\nx = 3, y = 3, rule = Life:T10\nbo$2bo$3o!", ":T10", 5, 0},
	} {
		p, engine := read(t, c.text), newEngine(t, "Life"+c.grid)
		assert.OK(t, p.Place(background, engine))
		got, warnings := census(t, engine).Population, p.On(engine.Universe()).Warnings
		if got != int64(c.population) || len(warnings) != c.warnings {
			t.Errorf("%q on %q: %d cells, warnings %q", c.text, c.grid, got, warnings)
		}
	}
}

func TestATimelineOpensAtItsOwnGeneration(t *testing.T) {
	for generation, want := range map[string]string{"6": "1,2 ..O/O.O/.OO", "2": "0,1 ..O/O.O/.OO"} {
		p := read(t, strings.Replace(timeline, "#G 6", "#G "+generation, 1))
		if got := drawing(t, p); got != want || len(p.Comments) > 0 || !strings.Contains(p.Warnings[0], "timeline") {
			t.Errorf("generation %s: %s, comments %q, warnings %q", generation, got, p.Comments, p.Warnings)
		}
	}
}
