package render

import (
	"image"
	"image/color"
	"testing"
)

func TestTooManyColoursKeepTheBackgroundAndALoneCell(t *testing.T) {
	background, lone := color.RGBA{14, 18, 25, 255}, color.RGBA{255, 0, 255, 255}
	picture := image.NewRGBA(image.Rect(0, 0, 1000, 2))
	for x := range 1000 {
		picture.SetRGBA(x, 0, color.RGBA{uint8(x % 4), uint8(x / 4), uint8(x / 4), 255})
		picture.SetRGBA(x, 1, background)
	}
	picture.SetRGBA(5, 1, lone)
	got := withPalette(picture)
	if len(got.Palette) > gifColours || got.At(0, 1) != background || got.At(5, 1) != lone {
		t.Errorf("%d colours, with %v and %v", len(got.Palette), got.At(0, 1), got.At(5, 1))
	}
	for x := range 1000 {
		if drift := int(got.At(x, 0).(color.RGBA).G) - x/4; drift < -3 || drift > 3 {
			t.Fatalf("pixel %d became %v", x, got.At(x, 0))
		}
	}
}

func TestDelaysAddUpToTheFrameRate(t *testing.T) {
	animation, total := gifFile{framesPerSecond: 30}, 0
	for i := range 30 {
		if err := animation.Add(image.NewRGBA(image.Rect(0, 0, 1, 1))); err != nil {
			t.Fatal(err)
		}
		total += animation.frames.Delay[i]
	}
	if total != 100 {
		t.Errorf("a second's frames last %d hundredths", total)
	}
}
