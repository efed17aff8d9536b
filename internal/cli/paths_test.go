package cli

import (
	"strings"
	"testing"
)

func TestOutputSparesAnInputThatHoldsMore(t *testing.T) {
	const two = "x = 3, y = 3\nbo$2bo$3o!\nx = 2, y = 2\n2o$2o!\n"
	u := newUser(t)
	u.write("two.rle", two)
	u.write("glider.png", "bo$2bo$3o!")
	u.start("run two.rle --engine cpu --gens 1 -o ./two.rle").exits(2, "erase its second pattern")
	u.start("two.rle -o two.rle").exits(2, "erase its second pattern")
	u.start("render glider.png -o glider.png").exits(2, "erase the pattern")
	if u.read("two.rle") != two || u.read("glider.png") != "bo$2bo$3o!" {
		t.Error("an input was changed")
	}
}

func TestJSONListsTheWarnings(t *testing.T) {
	u := newUser(t)
	u.write("wide.rle", "x = 12, y = 2, rule = B3/S23:T10,10\n2o8b2o$2o8b2o!")
	for line, want := range map[string]string{
		"run wide.rle --engine cpu --gens 0":            "wide.rle: the pattern is 12x2",
		"run wide.rle --engine cpu --gens 0 --size 100": "",
		"patterns": "",
	} {
		got := decode[warningFields](t, u.output(line+" --json")).Warnings
		if got == nil || !strings.HasPrefix(strings.Join(got, ""), want) || (len(got) == 0) != (want == "") {
			t.Errorf("%s: warnings %q, want %q", line, got, want)
		}
	}
}
