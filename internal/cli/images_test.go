package cli

import (
	"image"
	"image/png"
	"strings"
	"testing"
)

func TestArraysAndBitmapsResumeARun(t *testing.T) {
	u := newUser(t)
	for _, grid := range []string{"--rule HighLife --size 101x60", "--rule B01/S2 --size 31x20 --edges infinite"} {
		start := "--engine cpu --seed 1 " + grid
		want := u.run(start + " --gens 20")
		for _, name := range []string{"a.pbm", "a.npy.gz"} {
			u.run(start + " --gens 9 -o " + name)
			sameState(t, u.run("--engine cpu --gens 11 "+name), want)
		}
	}
}

func TestOurPicturesReopenAsTheirCells(t *testing.T) {
	u := newUser(t)
	for start, looks := range map[string]string{
		"glider --gens 5": "--theme light", "acorn --gens 99": "--grid --activity",
		"--size 70x50 --seed 1 --rule HighLife --gens 1": "--theme light --scale 1",
		"acorn --gens 90": "--caption --trails 4", "acorn --gens 80": "--pixels 301x200",
		"--size 40x30 --seed 1 --rule 34/2/4H --gens 3": "", "--size 70x50 --seed 1 --rule 23/3/256 --gens 30": "",
	} {
		u.output("render --engine cpu -o a.png " + start + " " + looks)
		sameState(t, u.run("a.png --engine cpu --gens 0"), u.run(start+" --engine cpu"))
	}
}

func TestOurPicturesWithoutCellsAreRefused(t *testing.T) {
	u := newUser(t)
	for name, flags := range map[string]string{"a.png": "--scale 1/2 -o a.png", "0.png": "--gens 1 -o %d.png"} {
		u.output("render --engine cpu --size 64 " + flags)
		u.start("run --engine cpu --gens 0 "+name).exits(1, "without its cells")
	}
}

func TestImageFlagsChooseTheCells(t *testing.T) {
	u := newUser(t)
	u.write("a.pbm", "P1 4 2 1100 1100")
	u.write("want.rle", "#CXRLE Pos=0,0\no!")
	sameState(t, u.run("a.pbm --cell-pixels 2 --invert --engine cpu --gens 0"), u.run("want.rle --engine cpu --gens 0"))
	u.start("run a.pbm --cell-pixels 2 --gens 0 -o a.pbm").exits(2, "erase")
	u.start("run glider --invert --gens 0").exits(2, "--invert", "only an image")
	u.start("bench --cell-pixels 2").exits(2, "none is named")
}

func TestAnImageSetsASoupsDensity(t *testing.T) {
	u := newUser(t)
	var file strings.Builder
	u.must(png.Encode(&file, &image.Gray{Pix: []byte{0, 255, 0, 100}, Stride: 2, Rect: image.Rect(0, 0, 2, 2)}))
	u.write("a.png", file.String())
	u.start("run a.png --engine cpu --gens 0").exits(0, "two tones", "--random")

	const soup = "a.png --size 300 --random 0.4 --seed 7 "
	first := u.start("run --json --engine cpu --gens 0 -o a.rle " + soup).exits(0)
	got := decode[result](t, first.stdout.String())
	if got.Seed == nil || *got.Seed != 7 || got.BBox[0] != 0 || strings.Contains(first.stderr.String(), "warning") {
		t.Errorf("got %+v and %q", got, &first.stderr)
	}
	contains(t, u.read("a.rle"), "Started with a.png --size 300", "--random 0.4 --seed 7", "T300,300")
	for _, engine := range []string{"gpu", "ref"} {
		sameState(t, u.run(soup+"--gens 0 --engine "+engine), got)
	}
	u.output("verify --engine cpu --gens 5 " + soup)
	u.start("run a.png --engine cpu --size 40x20 --random 0.4 --gens 0").exits(0, "--size 40x40 would keep")
	u.start("run a.rle --random 0.4 --gens 0").exits(2, "PNG or JPEG")
}
