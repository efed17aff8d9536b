package pattern_test

import (
	"errors"
	"io/fs"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

const glider = "0,0 .O./..O/OOO"

// gliders is the same glider in each text format.
var gliders = map[string]string{
	"rle":        "#N Glider\n#C café\nx = 3, y = 3, rule = B3/S23\nbo$2b\no$3o!\n",
	"bare rle":   "bo$2bo$3o!\n",
	"plaintext":  "!Name: Glider\n!café\n.O\n..O\nOOO\n",
	"bare rows":  ".*.\n..*\n***\n",
	"life 1.05":  "#Life 1.05\n#D café\n#N\n#P 0 0\n.*\n\n..*\n#P 0 2\n***\n",
	"life 1.06":  "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
	"macrocell":  "[M2] (golly 3.3)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
	"multistate": "[M2]\n#R LifeHistory\n1 0 0 0 3\n1 0 0 1 5\n1 1 0 1 0\n2 0 0 1 0\n2 2 3 0 0\n3 0 4 0 5\n",
	"mcell":      "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D café\n#L .A$2.\n#L A$3A\n",
	"marks":      "!café\n.x\n..x\nxxx\n",
	"hashes":     ".#.\n..#\n###\n",
	"matrix":     "010\n001\n111\n",
	"table":      "0, 1, 0\n0, 0, 1\n1, 1, 1\n",
	"numbers":    "0.0e+00 1.0e+00 -0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 1.0e+00\n",
	"apgcode":    "xq4_456\n",
}

func TestMessyTextGivesTheSameCells(t *testing.T) {
	replace := func(old, replacement string) func(string) string {
		return func(text string) string { return strings.ReplaceAll(text, old, replacement) }
	}
	around := func(before, after string) func(string) string {
		return func(text string) string { return before + text + after }
	}
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) func(string) string {
		return func(text string) string {
			encoded, err := unicode.UTF16(order, mark).NewEncoder().String(text)
			assert.OK(t, err)
			return encoded
		}
	}
	for mess, spoil := range map[string]func(string) string{
		"clean": around("", ""), "CRLF": replace("\n", "\r\n"),
		"CR": replace("\n", "\r"), "CRCRLF": replace("\n", "\r\r\n"),
		"no final newline": strings.TrimSpace, "byte-order mark": around("\ufeff", ""),
		"DOS ending": around("", "\x1a"),
		"UTF-16LE":   utf16(unicode.LittleEndian, unicode.UseBOM), "UTF-16BE": utf16(unicode.BigEndian, unicode.UseBOM),
		"Latin-1":  replace("é", "\xe9"),
		"indented": replace("\n", "\n \t"), "quoted": replace("\n", "\n> "),
		"trailing spaces":     replace("\n", " \u200b\n"),
		"blank lines":         around("\n \n", "\n\n"),
		"non-breaking spaces": replace(" ", "\u00a0"), "Latin-1 spaces": replace(" ", "\xa0"),
		"prose": around("Look, Bob! I found 1 of these:\n\n", "\nThanks for reading.\n"),
		"fence": around("Here:\n```rle\n", "```\nbo$o! 1 2\n"),
		"forum": around("Code: Select all\n[code]", "[/code]\n"),
		"zip":   func(text string) string { return zipped(t, "a.txt", text) },
		"gzip":  func(text string) string { return gzipped(t, text) },
	} {
		for format, text := range gliders {
			p, err := pattern.Read(iotest.OneByteReader(strings.NewReader(spoil(text))), "test")
			if err != nil {
				t.Errorf("%s, %s: %v", format, mess, err)
				continue
			}
			skipsProse := mess == "prose" || mess == "fence" || mess == "forum"
			if got := drawing(t, p); got != glider || (len(p.Warnings) > 0) != skipsProse {
				t.Errorf("%s, %s: %s, warnings %q", format, mess, got, p.Warnings)
			}
			if strings.HasPrefix(mess, "Latin-1") {
				continue
			}
			if strings.Contains(text, "café") && !reflect.DeepEqual(p.Comments[:1], []string{"café"}) {
				t.Errorf("%s, %s: comments %q", format, mess, p.Comments)
			}
		}
	}
}

func TestUTF8IsRightWhereverItFirstAppears(t *testing.T) {
	for _, before := range []int{0, 60, 250, 5000} {
		p := read(t, strings.Repeat("#C only plain text\n", before)+"#N 滑翔机\n#O José\no!\n#C café\n")
		if p.Name != "滑翔机" || p.Author != "José" || p.Comments[before] != "café" || p.Unread != "" {
			t.Errorf("after %d lines: %q, %q, %q", before, p.Name, p.Author, p.Comments[before])
		}
	}
}

func TestLatin1KeepsItsCellsAndItsFile(t *testing.T) {
	for _, text := range []string{
		"#O Ren\xe9e\nbo$2bo$3o!", "\xb7O\xb7\n\xb7\xb7O\nOOO\n", "\xb7#\xb7\n\xb7\xb7#\n###\n",
		".\xd7.\n..\xd7\n\xd7\xd7\xd7\n",
	} {
		if p := read(t, text); drawing(t, p) != glider || !strings.Contains(p.Unread, "not UTF-8") {
			t.Errorf("%q: %s, and %q unread", text, drawing(t, p), p.Unread)
		}
	}
}

func TestUnmarkedUTF16IsRefused(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		for _, text := range gliders {
			encoded := assert.Must(unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().String(text))(t)
			wantRefusal(t, encoded, "UTF-16 with no byte-order mark")
		}
	}
}

var readings = []struct{ text, want, warning string }{
	{"x = 1, y = 4\no3$o!", "0,0 O/././O", ""},
	{"x=3, y=3, rule=B3/S23\r\nbob$2bo$3o!", glider, ""},
	{"X = 3 Y = 3, Rule = B3 / S23,\n\nbo$2bo$3o! and 5o$ more", glider, ""},
	{"x = 3, y = 3,\nrule = Life\nbo$\n#C aside\n2bo$3o!", glider, ""},
	{"`x = 3, y = 3, rule = B3/S23 bo$2bo$ 3o!`", glider, ""},
	{"x = 99999999999999999999999, y = 0\nbx$2bA$yoo!", glider, ""},
	{"x = 0, y = 0\n1\n2o!", "0,0 OOOOOOOOOOOO", ""},
	{"2o\n$2o!", "0,0 OO/OO", ""},
	{"x = 0, y = 0, rule = LifeHistory\n.B$2.C$EAF!", glider, ""},
	{"#CXRLE Pos=-7,5 Gen=3\nx = 3, y = 3\n$2bo!", "-5,6 O", ""},
	{"#CXRLE Pos=1152921504606846976,-1152921504606846976\no!", "1152921504606846976,-1152921504606846976 O", ""},
	{"#C first\n#CXRLE Pos=-7,5\no!", "-7,5 O", ""},
	{"x = 1, y = 1\n#CXRLE Pos=-7,5\no!", "-7,5 O", ""},
	{"x = 1, y = 1\no!\n#CXRLE Pos=-7,5", "0,0 O", "put it first"},
	{"o!\n\n#N Next\nx = 2, y = 1\n2o!", "0,0 O", "another starts on line 4"},
	{"Bob!\nboo! look here\nx = 3, y = 3\nbo$2bo$3o!", glider, "skipped"},
	{"1.\nx = 3, y = 3\nbo$2bo$3o!", glider, "skipped"},
	{"#R -22 -57\n#C Rule: Life\no!", "-22,-57 O", ""},
	{"#C Rule: HighLife\nx = 1, y = 1, rule = Life\no!", "0,0 O", ""},
	{"#CXRLE Gen=99999999999999999999999\no!", "0,0 O", "too large"},
	{"x = 3, y = 3\nbo$2bo$3o", glider, "no closing"},
	{"x = 3, y = 3\nbob$2bo$3o$\n", glider, "no closing"},
	{"bo$2bo$3o", glider, "no closing"},
	{".O..\n..O.\nOOO.\n....\n.\n", glider, ""},
	{"x = 3, y = 3\n", "0,0 ", "no closing"},
	{"x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!", "-1,-1 .O./..O/OOO", ""},
	{"x = 0, y = 3, rule = B3/S23:T8,0\nbo$2bo$3o!", "-4,0 .O./..O/OOO", ""},
	{"x = 5, y = 3, rule = B3/S23:P4,2\n5o$o$5o!", "-2,-1 OOOO/O...", "5x3 at (-2, -1) and does not fit its 4x2 grid"},
	{"O\n\n.O", "0,0 O./../.O", ""},
	{"! dblife\n3k2h@!\n2.3O\nO", "0,1 ..OOO/O....", ""},
	{"#P -3 -2\n*\n#P\n.*", "-3,-2 O./.O", ""},
	{"#Life 1.06\n#N\n-5\t-6\n\u22124, -6", "-5,-6 OO", ""},
	{"#Life 1.06\n", "0,0 ", ""},
	{"#Life 1.05\n#P-3 -2\n*\n#p -2 -1\n*", "-3,-2 O./.O", ""},
	{"#P+4 5\nx = 1, y = 1\nz!", "4,5 O", ""},
	{"#CXRLE Pos=1,1\n#R 4 5\no!", "1,1 O", "position was ignored"},
	{"#R 4 5\nx = 1, y = 1, rule = Life:T8\no!", "0,0 O", "position was ignored"},
	{"x = 1, y = 1\n#P 4 5\no!", "4,5 O", ""},
	{"x = 0, y = 0\no1\n0bo! 0", "0,0 O..........O", ""},
	{"x = 0, y = 0, rule = LifeSuper\n.G$2.M$pAWA!", glider, ""},
	{"x = 0, y = 0, rule = B3/S23 (nice)\no!", "0,0 O", `ignored "(nice)"`},
	{"#.#\n\n.#", "0,0 O.O/.../.O.", ""},
	{"# A glider\n_X_\n__X\nXXX", glider, ""},
	{"⬜\ufe0f⬛⬜\n⬜⬜⬛\n⬛⬛⬛", glider, ""},
	{". O .\n. . O\nO O O", glider, ""},
	{"0\t1\t0\n0\t0\t1\n1\t1\t1", glider, ""},
	{"a;b;c\n0;1;0;\n0;0;1;\n1;1;1;", glider, "skipped"},
	{"0.0,1.0,0.0\n0,0,1\n1E+00,1.,1.000", glider, ""},
	{"\"0\";\"1\";\"0\"\n\"0\";\"0\";\"1\"\n\"1\";\"1\";\"1\"", glider, ""},
	{"0,1,0\n0,0,1\n1,1,1\n,,\n,,", glider, ""},
	{"A glider,,\n,,\n0,1,0\n0,0,1\n1,1,1", glider, "skipped"},
	{".1\n..1\n111", glider, ""},
	{".0\n..0\n000", glider, `'0' for a live one`},
	{"oXoo\nooXo\nXXXo", glider, `'o' was taken for a dead cell`},
	{"#####\n#---#\n#####\nx = 3, y = 3\nbo$2bo$3o!", glider, ""},
	{"3O\n3O\n3O", "0,0 OOO/OOO/OOO", ""},
	{"#MCell 4.20\n#BOARD 40x30\n#L 6$6.AB$6.aA", "5,5 OO/O.", ""},
	{"#MCell 4.20\n#DIV #NOISE,act=1\n#L A", "0,0 O", "diversities"},
	{"import this into Golly:\no!", "0,0 O", "skipped"},
	{"[M2]\n*$", "-4,-3 O", ""},
	{"xs6_696", "0,0 .O./O.O/O.O/.O.", ""},
	{"xp2_1w1x1y11z1", "0,0 O..O...O.....O/" + strings.Repeat("............../", 4) + "O.............", ""},
}

func TestReadings(t *testing.T) {
	for _, c := range readings {
		p, err := pattern.Read(strings.NewReader(c.text), "test")
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
			continue
		}
		warnings := strings.Join(p.Warnings, "\n")
		got := drawing(t, p)
		if got != c.want || !strings.Contains(warnings, c.warning) || (warnings == "") != (c.warning == "") {
			t.Errorf("%q reads as %s with warnings %q; want %s and %q", c.text, got, warnings, c.want, c.warning)
		}
	}
}

func TestHeaders(t *testing.T) {
	highLife, torus, err := life.ParseRule("B36/S23:T9,9")
	assert.OK(t, err)
	info := pattern.Info{Name: "A b", Author: "C d", Comments: []string{"one", "", "  two"}}
	for text, want := range map[string]pattern.Header{
		"#CXRLE Gen=12\n#N A b\n#O C d\n#Cone\n#C\n#   two\n#r 23/36\no!": {
			Info: info, Rule: highLife, Generation: 12,
		},
		"Try this: x = 1, y = 1, rule = B36/S23:T9\no!":                      {Rule: highLife, Universe: torus},
		"\"x = 1, y = 1, rule = B36/S23\no!\"":                               {Rule: highLife},
		"#N A b\no!\n\n#O C d\n#C one\n#C\n#C   two\n```\n# Heading":         {Info: info},
		"o!\n#N Next\nx = 2, y = 1\n2o!":                                     {},
		"#r 23/3\nx = 1, y = 1, rule = B36/S23:T9\no!":                       {Rule: highLife, Universe: torus},
		"!Name: A b\n!Author: C d\n!one\n!\n!   two\nO":                      {Info: info},
		"#Life 1.05\n#D Name: A b\n#D Author: C d\n#D one\n#D\n#D   two\n#N": {Info: info},
		"#Life 1.05\n#R 23/36\n*":                                            {Rule: highLife},
		"#Life 1.05\n#R23/36\n*":                                             {Rule: highLife},
		"#Life 1.05\n#RHighLife\n*":                                          {Rule: highLife},
		"#rB36/S23\no!":                                                      {Rule: highLife},
		"[M2]\n#RB36/S23\n#G12\n*$":                                          {Rule: highLife, Generation: 12},
		"x = 1, y = 1, rule = High Life (by Nathan)\no!":                     {Rule: highLife},
		"x = 1, y = 1, rule = B36/S23 : T9, 9, gen = 4\no!":                  {Rule: highLife, Universe: torus},
		"#MCell 4.20\n#GAME Life\n#RULE 23/36\n#BOARD 9x9\n#WRAP 1":          {Rule: highLife, Universe: torus},
		"#R 23/36\n.*": {Rule: highLife},
		"[M2]\n#R B36/S23:T9,9\n#G 1,234\n*$": {
			Rule: highLife, Universe: torus, Generation: 1234,
		},
		"#N a\x1b]0;x\x07\u009b\u202eb\no!": {Info: pattern.Info{Name: "a]0;xb"}},
	} {
		if got := read(t, text).Header; !reflect.DeepEqual(got, want) {
			t.Errorf("%q has header %+v, want %+v", text, got, want)
		}
	}
}

func TestTheRuleIsTheOneMeant(t *testing.T) {
	for text, want := range map[string]string{
		"!Name: a\n!Rule: B36/S23\nO":                     "B36/S23",
		"O\n!rule = Day & Night":                          "B3678/S34678",
		"!Rule: 23/36 (HighLife).\nO":                     "B36/S23",
		"#R23/36\nx = 1, y = 1\no!":                       "B36/S23",
		"#C Rule: LifeHistory:T9\nx = 2, y = 1\nAB!":      "LifeHistory:T9,9",
		"#Life 1.06\n#D Rule: HighLife\n0 0":              "B36/S23",
		"#Life 1.06\n#C Rule: HighLife\n0 0":              "B3/S23",
		"!Rule: HighLife\n!CXRLE Rule=B3/S23\nO":          "B3/S23",
		"!Rule 30\n!Rule: every cell has its say\nO":      "B3/S23",
		"o!\n#C Rule: HighLife\nx = 1, y = 1\no!":         "B3/S23",
		"x = 1, y = 1, rule = B3/S2 3\no!":                "B3/S23",
		"x = 1, y = 1, rule = B2 - a / S12\no!":           "B2-a/S12",
		"x = 1, y = 1, rule = B2/S34 H - from a book\no!": "B2/S34H",
	} {
		if p := read(t, text); p.Rule.String()+p.Universe.Suffix() != want {
			t.Errorf("%q has the rule %v%s, want %s", text, p.Rule, p.Universe.Suffix(), want)
		}
	}
}

func TestLinesOfCellsAreNotComments(t *testing.T) {
	const lines = 250_000
	for _, text := range []string{
		"#Life 1.05\n" + strings.Repeat("#P 0 0\n*\n", lines),
		"#MCell 4.20\n" + strings.Repeat("#L .\n", lines) + "#L A",
	} {
		if got := runsOf(t, read(t, text)); len(got) != 1 {
			t.Errorf("%.12q: %v", text, got)
		}
	}
}

func TestLinesLongerThanTheBuffer(t *testing.T) {
	const cells = 100_000
	for _, text := range []string{
		"x = 0, y = 0\n" + strings.Repeat("o\u00a011b", cells) + "!",
		"#C " + strings.Repeat("é o", cells) + "\n" + strings.Repeat("o11b", cells) + "!",
		strings.Repeat("O...........", cells),
		strings.Repeat("100000000000", cells) + "\n" + strings.Repeat("0", 12*cells),
		strings.Repeat("1.00,0,0,0,0,0,0,0,0,0,0,0,", cells),
	} {
		runs := runsOf(t, read(t, text))
		if len(runs) != cells || runs[cells-1] != (run{12 * (cells - 1), 0, 1, 1}) {
			t.Errorf("%.20q: %d runs, the last %v", text, len(runs), runs[len(runs)-1])
		}
	}
}

var syntaxErrors = []struct {
	text         string
	line, column int
	says         string
}{
	{"x = 3, y = 3\r\n  bo$2b?o!", 2, 8, "'?'"},
	{"x = 3, y = 3\n\u00a0é", 2, 2, "'é'"},
	{"x = 3, y = 3\n" + strings.Repeat("bo", 50_000) + "\x1b", 2, 100_001, `'\x1b'`},
	{"bo$2bq$3o!", 1, 6, "'q'"},
	{"#C\nx = 3, y = 3, rule = B9/S23\no!", 2, 23, "'9'"},
	{"= 3, y = 3, rule = B36/S23\no!", 1, 1, "header"},
	{"x: 3, y: 3, rule: B36/S23\no!", 1, 1, "header"},
	{"2b$\n2bo$3o!", 1, 1, "first cells"},
	{"Look:\nbob\n$2bo$3o!", 2, 1, "first cells"},
	{"ooo\n.o.", 1, 1, "first cells"},
	{"x = 3, y = 3\nBOB$2BO$3O!", 2, 1, "small b and o"},
	{"x = 3, y = three\no!", 1, 8, "header"},
	{"x = 1, y = 1, rule = 345/2/4\nACDE!", 2, 3, "state 4"},
	{"x = 1, y = 1, rule = R5,C0,M1,S34..58,B34..45,NM\noB!", 2, 2, "state 2"},
	{"x = 1, y = 1, rule = Nowhere\nA!", 1, 22, `no "Nowhere.rule" in`},
	{"@RULE WireWorld\n@TABLE", 1, 1, "rule file"},
	{"x = 1, y = 1, rule = /2/256\nAyP!", 2, 2, "not 256"},
	{"x = 1, y = 1\nAB!", 2, 2, "state 2"},
	{"x = 1, y = 1\nxA!", 2, 1, "state 217"},
	{"#CXRLE Pos=1,q\no!", 1, 14, "number"},
	{"#CXRLE Gen=-1\no!", 1, 12, "generation"},
	{"99999999999999999999o!", 1, 19, "too large"},
	{"999999999999o!", 1, 13, "too large"},
	{"x = 0, y = 0\n2000000000000000000b2000000000000000000bo!", 2, 41, "largest coordinate"},
	{"x = 0, y = 0\n2000000000000000000$o!", 2, 21, "largest coordinate"},
	{"..OX.\nOOO", 1, 4, "'X'"},
	{"!c\n.O\nsome words\nOO", 3, 1, "'s'"},
	{"!c\n O\n  O\nOOO", 3, 3, "spaces"},
	{"!c\n.O3", 2, 4, "after the count"},
	{"#Life 1.06\n1 2\n3", 3, 2, "number"},
	{"#Life 1.06\n1 2 3", 2, 5, "nothing after"},
	{"#Life 1.06\n0 1152921504606846977", 2, 1, "largest coordinate"},
	{"#Life 1.05\n#P 1 x\n*", 2, 6, "number"},
	{"[M2]\n.........*$", 2, 9, "8x8"},
	{"[M2]\n*$\n4 1 2 0 0", 3, 5, "node 2"},
	{"[M2]\n*$\n5 1 0 0 0", 3, 3, "level 3"},
	{"[M2]\n63 0 0 0 0", 2, 1, "62"},
	{"!c\n.O0.\nO..O", 2, 3, "not a zero"},
	{".x.\n..x\nx?x\nxx.", 3, 2, "'?'"},
	{".x?x\n..xx\nxx..", 1, 1, "first row"},
	{"#.?#\n..##\n##..", 1, 1, "first row"},
	{"010\n01\n111", 2, 1, "has 2 cells"},
	{"010\n001\n\n111", 3, 1, "empty line"},
	{"0,1,0\n0,,1,1\n1,1,1", 2, 3, "','"},
	{"0 1 0\n0 0 1\n1 11 1", 3, 4, "between cells"},
	{"0,0;1,0;0,0\n0,0;0,0;1,0", 1, 5, "decimal comma"},
	{"0,0\t1,0\t0,0\n0,0\t0,0\t1,0", 1, 5, "decimal comma"},
	{"0,1,0\n,,\n1,1,1", 2, 1, "empty line"},
	{"0.0 1.0 0.0\n0.0 0.5 1.0", 2, 5, `"0.5" is neither 0 nor 1`},
	{"0.0 1.0 0.0\nnan nan nan", 2, 1, `"nan" is neither 0 nor 1`},
	{"0.0 0.5 0.2\n0.0 1.0 1.0", 1, 1, "first row"},
	{"0.0,1.0,0.0\n0.0,,1.0", 2, 5, "','"},
	{"0.0 1.0 0.0\n0.0 1.0", 2, 1, "has 2 cells"},
	{"0 1 0\n0 0 1\n1 2 1", 3, 3, "'2'"},
	{"x = 1, y = 1, rule = Life 2333\no!", 1, 22, "known name"},
	{"x = 1, y = 1, rule = A\nA!\n@RULE A\n@TABLE\nn_states:1", 5, 1, "from 2 to 256"},
	{"x = 1, y = 1, rule = LifeSuper\npB!", 2, 1, "state 26"},
	{"x = 1, y = 1, rule = LifeHistory\nG!", 2, 1, "state 7"},
	{"#MCell 4.00\n#GAME Generations\n#L A", 2, 7, "no #RULE"},
	{"#MCell 4.00\n#GAME Rules table\n#GOLLY Nowhere\n#RULE 1,0", 3, 8, "Nowhere.rule"},
	{"#MCell 4.00\n#GAME Vote for Life\n#RULE 46789", 2, 7, "Vote for Life"},
	{"#MCell 4.00\n#L .A?", 2, 6, "'?'"},
	{"#MCell 4.00\n#BOARD big", 2, 8, "60x40"},
	{"NaN,1,0\n0,0,1\n1,1,1", 1, 1, "first row"},
	{"0,1,0\n0,0,1\nerror,1,1", 3, 1, "'e'"},
	{"x = 3, y = 3\nb0b$2bo$3o!", 2, 2, "not a zero"},
	{"!Rule: Nowhere\nO", 1, 8, "Nowhere.rule"},
	{"!Rule: Moon Wars\nO", 1, 8, "known name"},
	{"!Rule: Life\n!Rule: HighLife\nO", 2, 8, "another rule"},
	{"x = 1, y = 1, rule = B3/S23, T10,10\no!", 1, 28, "','"},
	{"x = 1, y = 1, rule = B3/S23 nice\no!", 1, 29, "a word follows"},
	{"x = 1, y = 1, rule = B2/S34 hex\no!", 1, 29, "a word follows"},
	{"x = 1, y = 1, rule = B3/S23 (Life):T9\no!", 1, 29, "'('"},
	{"soup:a:1\nsoup:a:2", 1, 1, "one line"},
	{"[M2]\n#R /2/3\n1 0 2 3 1", 3, 7, "state 3 does not exist"},
	{"[M2]\n#R /2/3\n1 0 256 0 0", 3, 5, "from 0 to 255"},
	{"xq4_15Z", 1, 7, "'Z'"},
	{"xq4_1y", 1, 7, "after 'y'"},
}

func TestSyntaxErrorsSayWhere(t *testing.T) {
	for _, c := range syntaxErrors {
		_, err := pattern.Read(strings.NewReader(c.text), "my.rle")
		var syntax *pattern.SyntaxError
		if !errors.As(err, &syntax) || syntax.Line != c.line || syntax.Column != c.column ||
			!strings.HasPrefix(err.Error(), "my.rle: line ") || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%.50q: %v; want line %d, column %d and %q", c.text, err, c.line, c.column, c.says)
		}
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for text, says := range map[string]string{
		"hello, not a pattern": "hello", "hello": "hello", "": "empty", " \n\n": "empty", "#C a\n#C b": "only comments",
		"0 1\n1 0\n1 1": "0 1", "000\n000": "no live cell", "x = 3, y = 3\n.A.\n..A\nAAA": "neither RLE",
		"local g = golly()\ng.putcells(g.parse([[\nbo$2bo$3o!]]))":                           "script",
		"# A glider\nimport golly as g\nrle = '''\nx = 3, y = 3, rule = Life\nbo$2bo$3o!'''": "script",
		"p = pattern(\"x = 1, y = 1, rule = Life o!\")":                                      "script",
		strings.Repeat("-- words\n", 60) + "local g = golly()":                               "script",
		"...": "no live cell", "1 2\n3 4": "1 2", "$ ls\nbook.txt": "ls", "3.14": "3.14", `{"x": 3}`: "line 1",
		"\n<!DOCTYPE html>\n<pre>\nx = 1, y = 1\no!": "HTML",
		"@VERSION gpulife\n@ROOT a\n@RULE b3s23":     "haul",
		"GIF89a":                                     "GIF", "P5 1 1 255 a": "PGM", "\x7fELF\x02\x00\x00": "binary",
		strings.Repeat("words\n", 100) + "o!": "words", gzipped(t, gzipped(t, "o!")): "twice",
	} {
		_, err := pattern.Read(strings.NewReader(text), "test")
		if !errors.Is(err, pattern.ErrNotPattern) || !strings.Contains(err.Error(), says) {
			t.Errorf("%.30q: %v; want a refusal with %q", text, err, says)
		}
	}
	_, err := pattern.Open(t.TempDir())
	if !errors.Is(err, pattern.ErrNotPattern) || !strings.Contains(err.Error(), "folder") {
		t.Errorf("a folder: %v", err)
	}
}

func TestDamagedGzipIsRefused(t *testing.T) {
	packed := gzipped(t, gliders["rle"]+strings.Repeat("\n", 10_000))
	for text, says := range map[string]string{
		packed[:5]: "cut short", packed[:30]: "cut short", packed[:len(packed)-3]: "cut short",
		packed[:len(packed)-8] + "12345678": "damaged",
	} {
		if _, err := pattern.Read(strings.NewReader(text), "test"); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%d of %d bytes: %v", len(text), len(packed), err)
		}
	}
}

func TestMistypedNamesGetASuggestion(t *testing.T) {
	for typed, want := range map[string]string{
		"acron": "acorn?", "gosper": "gosper-gun?", "gosperglidergun": "gosper-gun?",
		"pulsar.rle": "pulsar?", "zzz.rle": `"zzz.rle"`,
	} {
		if _, err := pattern.Open(typed); !errors.Is(err, fs.ErrNotExist) || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s: %v", typed, err)
		}
	}
}
