package pattern_test

import (
	"strings"
	"testing"
)

func TestTablesAsPeopleSaveThem(t *testing.T) {
	for _, text := range []string{
		",1,\n,,1\n1,1,1", ";x\n;;x\nx;x;x\n;;\n\n", `"","1",""` + "\n" + `"","","1"` + "\n" + `"1","1","1"`,
		"\t1\t\n\t\t1\n1\t1\t1", ",1.0,\n,,1e0\n1.0,1.0,1.0", ",■,\n,,■\n■,■,■", ",TRUE,\n,,TRUE\nTRUE,TRUE,TRUE",
		"FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE",
		"[[0 1 0]\n [0 0 1]\n [1 1 1]]", "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]", "[[0,1,0],[0,0,1],[1,1,1]]",
		"[[False  True False]\n [False False  True]\n [ True  True  True]]", "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]",
		"array([[0, 1, 0],\n       [0, 0, 1],\n       [1, 1, 1]], dtype=uint8)",
		"[[0 1\n  0]\n [0 0\n  1]\n [1 1\n  1]]",
		"[\n  [0, 1, 0],\n  [0, 0, 1],\n  [1, 1, 1]\n]", "[\n[\n0,\n1,\n0\n],\n[\n0,\n0,\n1\n],\n[\n1,\n1,\n1\n]\n]",
	} {
		if p := read(t, text); drawing(t, p) != glider || len(p.Warnings) > 0 {
			t.Errorf("%q: got %s and %q", text, drawing(t, p), p.Warnings)
		}
	}
	for text, want := range map[string]string{
		"1,,1\n,,\n,1,": "0,0 O.O/.../.O.", "1\t\t1\n\t\t\n\t1\t": "0,0 O.O/.../.O.", "1\t\n\t1": "0,0 O./.O",
		strings.Repeat(",,\n", 1500) + ",1,": "1,1500 O", "[1] A footnote\nx = 1, y = 1\no!": "0,0 O",
	} {
		if got := drawing(t, read(t, text)); got != want {
			t.Errorf("%.40q: got %s, want %s", text, got, want)
		}
	}
}

func TestDoubtfulTablesAreRefused(t *testing.T) {
	for text, says := range map[string]string{
		"[[0 1 0]\n [0 0 1]":                  "cut short",
		"[[0 1 0]\n [0 0":                     "cut short",
		"[[0 0 0 ... 0 1 0]\n [0 0 1]]":       "left out",
		"[[0 1 0]\n [0 0 1 1]]":               "has 4 cells",
		"[[0 1 0]\n [0 2 1]]":                 "neither 0 nor 1",
		"[[0, 1], [1, 1]]":                    "three cells",
		"[[0 1 0]]\n[[1 1 1]]":                "one array",
		",1,\n\n,,1\n1,1,1":                   "empty line",
		",1,\n,,2\n1,1,1":                     "line 2, column 3",
		",NaN,\n,,1\n1,1,1":                   "line 1",
		",1,\n,,1\n,n/a,":                     "line 3",
		"1,2,\n,,1\n1,1,1":                    "line 1",
		strings.Repeat("1,,\n", 1500) + ",0,": "neither empty",
	} {
		wantRefusal(t, text, says)
	}
}
