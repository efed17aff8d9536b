package pattern_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/gollytest"
	"gpulife/life"
	"gpulife/pattern"
)

// drawEngine makes a few patches of soup around a place within reach of the origin.
func drawEngine(t *testing.T, r *rapid.T, reach int64) life.Engine {
	engine := newEngine(t, rapid.SampledFrom([]string{
		"B3/S23", "B3/S23", "B36/S23", "B2-a/S12", "B2/S34H", "B3/S23:T301,200", "B3/S23:K64*+1,31", "B3/S23:P0,9",
	}).Draw(r, "rule"))
	var x, y int64
	if engine.Universe() == (life.Universe{}) {
		x, y = rapid.Int64Range(-reach, reach).Draw(r, "x"), rapid.Int64Range(-reach, reach).Draw(r, "y")
	}
	near, side := rapid.Int64Range(-300, 300), rapid.Int64Range(1, 150)
	for range rapid.IntRange(0, 3).Draw(r, "patches") {
		area := life.Rect{
			X: x + near.Draw(r, "dx"), Y: y + near.Draw(r, "dy"),
			Width: side.Draw(r, "width"), Height: side.Draw(r, "height"),
		}
		density := rapid.SampledFrom([]float64{0.5, 0.01, 0.98, 1}).Draw(r, "density")
		assert.OK(t, engine.Fill(background, area, life.Soup{Seed: 1, Density: density}))
	}
	return engine
}

func drawInfo(t *rapid.T) pattern.Info {
	text := rapid.OneOf(rapid.StringMatching(`([!-~é世]( ?[!-~é世]){0,20})?`), rapid.SampledFrom([]string{
		"Name: x", "Author: y", "CXRLE Pos=9,9 Gen=9", "XRLE Gen=9", "#R B2/S", "x = 1, y = 1", "3o!", "```", "1 2",
	}))
	info := pattern.Info{Name: text.Draw(t, "name"), Author: text.Draw(t, "author")}
	info.Comments = append(info.Comments, rapid.SliceOfN(text, 0, 3).Draw(t, "comments")...)
	return info
}

// forExamples checks a property on the same examples every time.
func forExamples(t *testing.T, count int, reach int64, property func(life.Engine, pattern.Info)) {
	for seed := range count {
		engines := rapid.Custom(func(r *rapid.T) life.Engine { return drawEngine(t, r, reach) })
		property(engines.Example(seed), rapid.Custom(drawInfo).Example(seed))
		if t.Failed() {
			t.Fatalf("example %d failed", seed)
		}
	}
}

func TestEveryFormatRoundTrips(t *testing.T) {
	forExamples(t, 100, life.MaxCoordinate-500, func(engine life.Engine, info pattern.Info) {
		want := census(t, engine)
		engine.SetGeneration(want.Population * 1e12)
		header := pattern.HeaderOf(engine, info)
		for _, format := range allFormats {
			p := read(t, written(t, format, engine, header))
			again := placed(t, p)
			if got := census(t, again); got != want || p.Bounds() != want.Bounds || len(p.Warnings) > 0 {
				t.Errorf("format %d: %+v with warnings %q, want %+v", format, got, p.Warnings, want)
			}
			if got := pattern.HeaderOf(again, p.Info); !reflect.DeepEqual(got, header) {
				t.Errorf("format %d: header %+v, want %+v", format, got, header)
			}
		}
	})
}

func TestGollyReadsWhatWeWrite(t *testing.T) {
	forExamples(t, 25, 1e8, func(engine life.Engine, info pattern.Info) {
		for extension, format := range textFormats {
			golly := gollytest.Evolve(t, written(t, format, engine, pattern.HeaderOf(engine, info)), 0)
			got, want := runsOf(t, golly), runsOf(t, engine)
			if format == pattern.Plaintext {
				got, want = fromFirstCell(got), fromFirstCell(want)
			} else if golly.Rule != engine.Rule() || golly.Universe != engine.Universe() {
				t.Errorf("%s: Golly has the rule %s%s", extension, golly.Rule, golly.Universe.Suffix())
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s in %q: Golly has %d runs in %v, want %d in %v", extension, engine.Universe().Suffix(),
					len(got), golly.Bounds(), len(want), census(t, engine).Bounds)
			}
		}
	})
}

func fromFirstCell(runs []run) (moved []run) {
	for _, r := range runs {
		moved = append(moved, run{r.x - runs[0].x, r.y - runs[0].y, r.length, r.state})
	}
	return moved
}

func TestRunsCrossPieces(t *testing.T) {
	p := read(t, "x = 0, y = 0\n70000o!")
	if text := written(t, pattern.RLE, p, p.Header); !strings.HasSuffix(text, "\n70000o!\n") {
		t.Errorf("got %q", text)
	}
}

func TestTheWholeRangeOfCoordinatesRoundTrips(t *testing.T) {
	p := read(t, "#Life 1.06\n-1152921504606846976 -1152921504606846976\n1152921504606846976 1152921504606846976")
	for _, format := range []pattern.Format{pattern.RLE, pattern.Life106, pattern.Macrocell, pattern.Snapshot} {
		got := runsOf(t, read(t, written(t, format, p, p.Header)))
		if len(got) != 2 || !slices.Equal(got, runsOf(t, p)) {
			t.Errorf("format %d: %v", format, got)
		}
	}
	err := pattern.Write(background, io.Discard, pattern.Plaintext, p, p.Header)
	if err == nil || !strings.Contains(err.Error(), ".rle") {
		t.Errorf("plaintext: %v", err)
	}
}

func TestCommentsCannotBreakOut(t *testing.T) {
	p := read(t, gliders["rle"])
	comments := []string{"c\nOOO\u2028*", strings.Repeat("O", 30_000)}
	p.Info = pattern.Info{Name: "a\n5o!\x1b[2J", Author: "b\r5 5\x00", Comments: comments}
	for extension, format := range textFormats {
		text := written(t, format, p, p.Header)
		again := read(t, text)
		if strings.ContainsAny(text, "\x1b\r\x00\u2028") || drawing(t, again) != glider || again.Name != "a 5o![2J" {
			t.Errorf("%s: %s named %q", extension, drawing(t, again), again.Name)
		}
		if got := drawing(t, gollytest.Evolve(t, text, 0)); !strings.HasSuffix(got, " .O./..O/OOO") {
			t.Errorf("%s: Golly reads %.50s", extension, got)
		}
	}
}

func TestLongTextSurvivesEveryFormat(t *testing.T) {
	p := read(t, gliders["rle"])
	long := strings.Repeat("世", 2499)
	p.Info = pattern.Info{Name: long + "n", Author: long + "a", Comments: []string{long + "c"}}
	for _, format := range allFormats {
		if again := read(t, written(t, format, p, p.Header)); !reflect.DeepEqual(again.Info, p.Info) {
			t.Errorf("format %d: the name has %d of %d bytes", format, len(again.Name), len(p.Name))
		}
	}
	cut := read(t, "#N "+long+long+"\no!")
	if cut.Name != strings.Repeat("世", 3000) || len(cut.Warnings) != 1 {
		t.Errorf("a longer name has %d bytes and the warnings %q", len(cut.Name), cut.Warnings)
	}
}

func TestWidePlaintextIsWarnedOfJustWhenGollyMisreadsIt(t *testing.T) {
	for _, gap := range []string{"19998", "19999", "20000"} {
		p := read(t, gap+"bo$o!")
		golly := gollytest.Evolve(t, written(t, pattern.Plaintext, p, p.Header), 0)
		misread := !slices.Equal(fromFirstCell(runsOf(t, golly)), fromFirstCell(runsOf(t, p)))
		warning := pattern.SaveWarning("a.cells.gz", p.Rule, p.Bounds())
		if misread != (warning != "") || pattern.SaveWarning("a.rle", p.Rule, p.Bounds()) != "" {
			t.Errorf("%d wide: misread is %v, and the warning %q", p.Bounds().Width, misread, warning)
		}
	}
}

func TestGollyAgreesOnMCell(t *testing.T) {
	for _, board := range []string{"", "#BOARD 21x11\n", "#BOARD 20x11\n", "#BOARD 40x30\n#WRAP 1\n"} {
		text := "#MCell 4.20\n#GAME Life\n#RULE 23/36\n" + board + "#L $..3A$.A$\n#L .B$.A$.A\n"
		p, golly := read(t, text), gollytest.Evolve(t, text, 0)
		if drawing(t, p) != drawing(t, golly) || p.Rule != golly.Rule || p.Universe != golly.Universe {
			t.Errorf("%q: %s in %v; Golly has %s in %v",
				board, drawing(t, p), p.Universe, drawing(t, golly), golly.Universe)
		}
	}
}

func TestSaveGoesByExtension(t *testing.T) {
	p, folder := read(t, gliders["rle"]), t.TempDir()
	for name, start := range map[string]string{
		"a.rle": "#CXRLE", "a.CELLS": "!Name", "a.lif": "#Life 1.06", "a.mc": "[M2]", "a.lifesnap": "\x89LIFESNAP",
		"a.rle.gz": "\x1f\x8b", "a.mc.GZ": "\x1f\x8b", "a.lifesnap.gz": "\x1f\x8b",
	} {
		path := filepath.Join(folder, name)
		assert.OK(t, pattern.CheckOutput(path))
		assert.OK(t, pattern.Save(background, path, p, p.Header))
		content, err := os.ReadFile(path)
		assert.OK(t, err)
		again, err := pattern.Open(path)
		assert.OK(t, err)
		if !strings.HasPrefix(string(content), start) || drawing(t, again) != glider {
			t.Errorf("%s starts %.20q and holds %s", name, content, drawing(t, again))
		}
		assert.OK(t, again.Close())
	}
	messages := map[string]string{"a.png": ".lifesnap", "a": ".lifesnap", "missing/a.rle": "folder is missing"}
	for name, says := range messages {
		if err := pattern.CheckOutput(filepath.Join(folder, name)); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// smallDisk takes some bytes and is then full.
type smallDisk struct{ room int }

var errFull = errors.New("no space left")

func (d *smallDisk) Write(data []byte) (int, error) {
	d.room -= len(data)
	if d.room < 0 {
		return 0, errFull
	}
	return len(data), nil
}

func TestWritersReportFailure(t *testing.T) {
	engine := soupEngine(t, "Life", life.Rect{Width: 500, Height: 300}, life.Soup{Density: 0.5})
	ended, cancel := context.WithCancel(background)
	cancel()
	for _, format := range allFormats {
		size := len(written(t, format, engine, pattern.Header{}))
		for _, room := range []int{0, size / 2, size - 1} {
			err := pattern.Write(background, &smallDisk{room}, format, engine, pattern.Header{})
			if !errors.Is(err, errFull) {
				t.Errorf("format %d with room for %d of %d bytes: %v", format, room, size, err)
			}
		}
		err := pattern.Write(ended, io.Discard, format, engine, pattern.Header{})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("format %d with an ended context: %v", format, err)
		}
	}
}
