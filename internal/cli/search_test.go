package cli

import (
	"os"
	"reflect"
	"strings"
	"testing"
)

// censusResult spells out the JSON of a search that no engine may change.
type censusResult struct {
	Root, Rule, Symmetry string
	Soups                int64
	Objects              map[string]int64
	Samples              map[string][]int64
	LongestLived         []struct {
		Soup     string
		Lifespan int64
	} `json:"longest_lived"`
}

func (u user) search(line string) censusResult {
	u.t.Helper()
	return decode[censusResult](u.t, u.output("search --json "+line))
}

func sameCensus(t *testing.T, got, want censusResult) {
	t.Helper()
	if !reflect.DeepEqual(got, want) || len(got.Objects) == 0 {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestSearchIsTheSameOnBothEngines(t *testing.T) {
	const soups = "--soups 10 --root benchseed"
	u := newUser(t)
	printed := u.output("search --json " + soups)
	contains(t, printed, `"engine":"gpu"`, `"seconds":`, `"host_seconds_per_soup":`, `"xs4_33":75`, `"soups":10,`)
	sameCensus(t, decode[censusResult](t, printed), u.search(soups+" --engine cpu -o haul.txt"))
	contains(t, u.output("search --engine cpu "+soups), "242, of 9 kinds", "soup:benchseed:7  xs8_6996 (pond)")
	contains(t, u.read("haul.txt"), "\n@ROOT benchseed\n@RULE b3s23\n@SYMMETRY C1\n@NUM_SOUPS 10\n@NUM_OBJECTS 242\n",
		"\n@CENSUS TABLE\nxs4_33 75\nxp2_7 73\n", "\n@SAMPLE_SOUPIDS\nxs4_33 0 1 2 3 5 6 7 8 9\n")
}

func TestSearchGoesOnWithItsHaul(t *testing.T) {
	u := newUser(t)
	u.search("--soups 4 --engine cpu --root mine -o haul.txt")
	want := u.search("--soups 9 --engine cpu -o whole.txt --root mine")
	printed := u.output("search --json --soups 9 --engine cpu -o haul.txt")
	contains(t, printed, `"resumed_soups":4`)
	sameCensus(t, decode[censusResult](t, printed), want)
	sameCensus(t, u.search("--soups 9 --engine cpu -o haul.txt"), want)
	u.start("search --soups 8 --engine cpu -o haul.txt").exits(exitFailed, "has 9 soups")
	u.start("search --soups 9 --engine cpu --root other -o haul.txt").exits(exitFailed, "another search")
	contains(t, u.read("haul.txt"), u.read("whole.txt"))
}

func TestSearchNamesSoupsThatOpen(t *testing.T) {
	u := newUser(t)
	const flags = "--soups 3 --engine cpu --rule B3/S238 --symmetry d2_+1"
	first, second := u.search("--soups 1 --engine cpu"), u.search("--soups 1 --engine cpu")
	if first.Root == second.Root || len(first.Root) < 10 {
		t.Errorf("the fresh roots are %q and %q", first.Root, second.Root)
	}
	contains(t, u.output("search --root it's:$x "+flags), "Rarest finds", "xs4_33",
		`'soup:it'\''s:$x:0:D2_+1' --rule B3/S238`)
	longest := u.search("--root it's:$x " + flags).LongestLived[0]
	got := decode[struct{ Lifespan int64 }](t, u.output("identify --json --engine cpu --rule B3/S238 "+longest.Soup))
	if got.Lifespan != longest.Lifespan {
		t.Errorf("%s has lifespan %d, but search said %d", longest.Soup, got.Lifespan, longest.Lifespan)
	}
}

func TestSearchRefusesBadInput(t *testing.T) {
	u := newUser(t)
	for line, phrase := range map[string]string{
		"":                              "--soups N",
		"--soups 0":                     "1 or more",
		"--soups 1 acorn":               "takes no argument",
		"--soups 1 --root=":             "--root is empty",
		"--soups 1 --root a\x1bb":       "one line of printable text",
		"--soups 1 --rule B03/S23":      "B0",
		"--soups 1 --rule B3/S23:T64,8": "unbounded plane",
		"--soups 1 --symmetry C3":       "D8_1",
		"--soups 1 --engine hash":       "auto, gpu, cpu",
		"--soups 1 --json -o -":         "standard output",
	} {
		u.start("search "+line).exits(exitUsage, phrase)
	}
	u.start("search --soups 1e9 --engine cpu -o missing/haul.txt").exits(exitFailed, "missing")
	u.start("search --soups 1e9 --engine cpu --rule B34/S34 -o haul.txt").exits(exitFailed, "explodes")
	if _, err := os.Stat(u.path("haul.txt")); err == nil {
		t.Error("a rule that explodes left a haul")
	}
	if haul := u.output("search --soups 1 --engine cpu -o -"); !strings.HasPrefix(haul, "@VERSION gpulife-") {
		t.Errorf("standard output has %q", haul)
	}
}
