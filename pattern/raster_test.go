package pattern_test

import (
	"encoding/binary"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gpulife/life"
	"gpulife/pattern"
)

func npyFile(version byte, element, order, shape, data string) string {
	text := fmt.Sprintf("{'descr': %s, 'fortran_order': %s, 'shape': %s, }  \n", element, order, shape)
	length := binary.LittleEndian.AppendUint32(nil, uint32(len(text)))
	if version == 1 {
		length = length[:2]
	}
	return "\x93NUMPY" + string([]byte{version, 0}) + string(length) + text + data
}

func spelled(cells, zero, one string) string {
	return strings.NewReplacer("0", zero, "1", one).Replace(cells)
}

// rasters all hold the rows 110 and 001.
var rasters = []string{
	npyFile(1, "'|b1'", "False", "(2, 3)", spelled("110001", "\x00", "\x01")),
	npyFile(2, "'|u1'", "True", "(2L, 3L)", spelled("101001", "\x00", "\x01")),
	npyFile(3, `">i2"`, "False", "(2,3,)", spelled("110001", "\x00\x00", "\x00\x01")),
	npyFile(1, "'<u4'", "True", "(2, 3)", spelled("101001", "\x00\x00\x00\x00", "\x01\x00\x00\x00")),
	npyFile(1, "'<f2'", "False", "(2, 3)", spelled("110001", "\x00\x80", "\x00\x3c")),
	npyFile(1, "'>f4'", "False", "(2, 3)", spelled("110001", "\x80\x00\x00\x00", "\x3f\x80\x00\x00")),
	npyFile(1, "'|b1'", "False", "(2, 3, 1)", spelled("110001", "\x00", "\xff")),
	npyFile(1, "'>i2'", "False", "(1, 2, 3)", spelled("110001", "\x00\x00", "\x00\xff")),
	npyFile(1, "'<f4'", "True", "(2, 3, 1)", spelled("101001", "\x00\x00\x00\x00", "\x00\x00\x7f\x43")),
	"P1\n3 2\n1 1 0\n0 0 1\n", "P1#a\r\n3#b\r\n2\r\n110#c\r\n001", "P4 3 2 \xc0\x20", "P4\n3 2#a\n\xdf\x3f",
	"P4\n#" + strings.Repeat("long ", 200) + "\n3 2\n\xc0\x20",
}

func TestRastersAreReadExactly(t *testing.T) {
	for _, file := range rasters {
		for _, packed := range []string{file, gzipped(t, file), zipped(t, "a", file)} {
			if p := read(t, packed); drawing(t, p) != "-1,-1 OO./..O" || len(p.Warnings) > 0 {
				t.Errorf("%.90q: got %s and %q", file, drawing(t, p), p.Warnings)
			}
		}
		if p := read(t, file+file); len(p.Warnings) != 1 || p.Unread == "" {
			t.Errorf("%.90q twice: got %q", file, p.Warnings)
		}
		wantRefusal(t, strings.TrimSpace(file[:len(file)-2]), "cut short")
	}
}

func wantRefusal(t *testing.T, file, says string) {
	t.Helper()
	if _, err := pattern.Read(strings.NewReader(file), "test"); err == nil || !strings.Contains(err.Error(), says) {
		t.Errorf("%.90q: %v; want a refusal with %q", file, err, says)
	}
}

func TestBadRastersAreRefused(t *testing.T) {
	for _, c := range [][2]string{
		{npyFile(1, "'|u1'", "False", "(1, 2)", "\x01\xff"), "[0, 1] is neither 0 nor 1"},
		{npyFile(1, "'|u1'", "True", "(2, 2)", "\x01\x02\x00\x00"), "[1, 0] is neither"},
		{npyFile(1, "'<i2'", "False", "(1, 1)", "\x00\x01"), "neither"},
		{npyFile(1, "'<i2'", "False", "(1, 1)", "\x00\x80"), "neither"},
		{npyFile(1, "'=i2'", "False", "(1, 1)", "\x01\x00"), "byte order"},
		{npyFile(1, "'|O'", "False", "(1, 1)", "\x01"), `type is "|O"`},
		{npyFile(1, "[('a', '|u1')]", "False", "(1, 1)", "\x01"), "type is"},
		{npyFile(1, "'|u1'", "False", "(1,)", "\x01"), "two dimensions"},
		{npyFile(1, "'|u1'", "False", "(2, 2, 3)", "\x01"), "two dimensions"},
		{npyFile(1, "'|u1'", "0", "(1, 1)", "\x01"), "damaged"},
		{npyFile(4, "'|u1'", "False", "(1, 1)", "\x01"), "version 4.0"},
		{npyFile(1, "'|u1'", "True", "(1000000000000, 1000000000000)", "\x01"), "cut short"},
		{npyFile(1, "'|u1'", "False", "(1, 99999999999999999999)", "\x01"), "too large"},
		{"\x93NUMPY\x02\x00\xff\xff\xff\xff", "claims"},
		{"P4 1000000000000 1000000000000 a", "cut short"}, {"P4 1 99999999999999999999 a", "too large"},
		{"P1 2 1 12", "'2' at pixel (1, 0)"}, {"P4\r\n8 1\r\n\x80", "line ends"},
		{"P1\n#CXRLE Rule=B9\n1 1 1", "line 2"},
		{"P1\n#CXRLE Pos=1152921504606846976,0\n2 1 11", "largest coordinate"},
	} {
		wantRefusal(t, c[0], c[1])
	}
}

func TestWordsLikeAPBMHeaderAreStillWords(t *testing.T) {
	for _, words := range []string{"P4 oscillator", "P30 2 guns", "P4\n#C a comment"} {
		if got := drawing(t, read(t, words+"\nx = 3, y = 1\n3o!")); got != "0,0 OOO" {
			t.Errorf("after %q: got %s", words, got)
		}
	}
}

func TestRastersAreWrittenAsPublished(t *testing.T) {
	p := read(t, "#CXRLE Pos=-1,-1 Gen=7\nx = 3, y = 2, rule = B3/S23:T4,3\n2o$2bo!")
	const preface = "\x93NUMPY\x01\x00\x76\x00%-117s\n"
	array := fmt.Sprintf(preface, "{'descr': '|u1', 'fortran_order': False, 'shape': (3, 4),   }") +
		spelled("011000010000", "\x00", "\x01") +
		fmt.Sprintf(preface, "{'descr': '|S40', 'fortran_order': False, 'shape': (), }") +
		"#CXRLE Pos=-2,-1 Gen=7 Rule=B3/S23:T4,3\n"
	for format, want := range map[pattern.Format]string{
		pattern.NPY: array,
		pattern.PBM: "P4\n#CXRLE Pos=-2,-1 Gen=7 Rule=B3/S23:T4,3\n4 3\n\x60\x10\x00",
	} {
		if got := written(t, format, p, p.Header); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
		for length := len("\x93NUMPY"); length < len(want); length++ {
			wantRefusal(t, want[:length], "cut short")
		}
	}
}

func TestRastersRoundTrip(t *testing.T) {
	info := pattern.Info{Name: "é 1 1", Author: "#", Comments: []string{"CXRLE Gen=3", "", strings.Repeat("9", 3000)}}
	for _, grid := range []string{":T131,300", ":P64,1", ":T1048647,2", ":T0,77", ""} {
		area := life.Rect{X: -20, Y: -140, Width: 85, Height: 270}
		engine := soupEngine(t, "B36/S23"+grid, area, life.Soup{Seed: 1, Density: 0.4})
		engine.SetGeneration(5)
		header := pattern.HeaderOf(engine, info)
		want := runsOf(t, engine)
		for _, format := range []pattern.Format{pattern.PBM, pattern.NPY} {
			p := read(t, written(t, format, engine, header))
			if !slices.Equal(runsOf(t, p), want) || !reflect.DeepEqual(p.Header, header) || p.Unread != "" {
				t.Errorf("format %d on %q came back in %v with %.40v", format, grid, p.Bounds(), p.Header)
			}
		}
	}
}

func TestAMostlyDeadRasterMayCompressWithoutLimit(t *testing.T) {
	file := "P4 8000 8000 \x80" + strings.Repeat("\x00", 8000*1000-1)
	for _, packed := range []string{gzipped(t, file), zipped(t, "a.pbm", file)} {
		if got := drawing(t, read(t, packed)); got != "-4000,-4000 O" {
			t.Errorf("got %s", got)
		}
	}
}

func TestEmptySpaceIsNotWrittenAsARaster(t *testing.T) {
	for _, text := range []string{"#Life 1.06\n0 0\n99999 99999", "x = 1, y = 1, rule = B3/S23:T99999,99999\no!"} {
		p := read(t, text)
		for _, format := range []pattern.Format{pattern.NPY, pattern.PBM} {
			err := pattern.Write(background, io.Discard, format, p, p.Header)
			if err == nil || !strings.Contains(err.Error(), "mostly dead") {
				t.Errorf("%q: %v", text, err)
			}
		}
	}
}

func FuzzNPY(f *testing.F) { fuzzAfter(f, "\x93NUMPY", pattern.RLE, rasters...) }
func FuzzPBM(f *testing.F) {
	fuzzAfter(f, "P", pattern.RLE, append(rasters, "P1\n#CXRLE Pos=1,2 Gen=3 Rule=B3/S23:T8,8\n#N a\n1 1 1")...)
}
