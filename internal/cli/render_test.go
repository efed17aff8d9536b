package cli

import (
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"strings"
	"testing"

	"gpulife/internal/view/scene"
)

// drawn shows the middle of each cell of a picture.
func drawn(picture image.Image, scale int, palette scene.Palette) string {
	var rows []string
	for y := scale / 2; y < picture.Bounds().Dy(); y += scale {
		var row strings.Builder
		for x := scale / 2; x < picture.Bounds().Dx(); x += scale {
			switch color.RGBAModel.Convert(picture.At(x, y)) {
			case palette.Alive:
				row.WriteByte('o')
			case palette.Dead:
				row.WriteByte('.')
			default:
				row.WriteByte('?')
			}
		}
		rows = append(rows, row.String())
	}
	return strings.Join(rows, " ")
}

func (u user) render(line string) image.Image {
	u.t.Helper()
	u.output("render -o out.png " + line)
	picture, err := png.Decode(strings.NewReader(u.read("out.png")))
	u.must(err)
	return picture
}

func TestRenderDrawsTheCells(t *testing.T) {
	u := newUser(t).typing("#CXRLE Pos=1000000000,-7\nx = 3, y = 3\nbo$2bo$3o!")
	shows := func(picture image.Image, scale int, palette scene.Palette, want string) {
		t.Helper()
		if got := drawn(picture, scale, palette); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	shows(u.render("- --gens 4 --region 1000000000,-7,5,4 --scale 8 --theme light"), 8, scene.Light,
		"..... ..o.. ...o. .ooo.")
	shows(u.render("- --gens 400 --engine cpu"), 32, scene.Dark,
		"....... ....... ...o... ....o.. ..ooo.. ....... .......")
	// Trails reach every part of a picture.
	shows(u.render("- --gens 4 --region 999999900,-7,104,1 --scale 3 --trails 16"), 3, scene.Dark,
		strings.Repeat(".", 101)+"?..")
	// The glider lies across the join of two captures.
	shows(u.render("- --region 999999319,-5,690,1 --scale 3"), 3, scene.Dark,
		strings.Repeat(".", 681)+"ooo......")
	if got := u.render("--size 3000x300 --scale 1/3").Bounds().Size(); got != image.Pt(1000, 100) {
		t.Errorf("got %v pixels", got)
	}
}

func TestRenderAnimates(t *testing.T) {
	u := newUser(t).typing("x = 3, y = 1\n3o!")
	u.output("render - --from 1 --gens 7 --every 3 --fps 10 --scale 4 -o out.gif")
	animation, err := gif.DecodeAll(strings.NewReader(u.read("out.gif")))
	u.must(err)
	const upright = "....... ....... ...o... ...o... ...o... ....... ......."
	const flat = "....... ....... ....... ..ooo.. ....... ....... ......."
	if len(animation.Image) != 3 {
		t.Fatalf("got %d frames", len(animation.Image))
	}
	for i, want := range []string{upright, flat, upright} {
		if got := drawn(animation.Image[i], 4, scene.Dark); got != want || animation.Delay[i] != 10 {
			t.Errorf("frame %d is %s for %d", i, got, animation.Delay[i])
		}
	}
}
