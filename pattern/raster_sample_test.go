package pattern_test

import (
	"image"
	"image/color"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

const gliderPage = "0000000" + "0000000" + "0001000" + "0000100" + "0011100" + "0000000" + "0000000"

const gliderOnPage = "-1,-1 .O./..O/OOO"

// painted draws gliderPage with squares of the given side.
func painted(side int, dead, alive color.Color) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, 7*side, 7*side))
	for y := range 7 * side {
		for x := range 7 * side {
			picture.Set(x, y, dead)
			if gliderPage[y/side*7+x/side] == '1' {
				picture.Set(x, y, alive)
			}
		}
	}
	return picture
}

func with(t *testing.T, p *pattern.Pattern, options pattern.ImageOptions) *pattern.Pattern {
	t.Helper()
	return assert.Must(p.WithImageOptions(options))(t)
}

func wantCells(t *testing.T, p *pattern.Pattern, cells, warning string) {
	t.Helper()
	warnings := strings.Join(p.Warnings, "\n")
	if drawing(t, p) != cells || !strings.Contains(warnings, warning) || warning == "" && warnings != "" {
		t.Errorf("got %.200s and %q, want %s and %q", drawing(t, p), warnings, cells, warning)
	}
}

func TestEachSampleFileHoldsAGlider(t *testing.T) {
	paths := assert.Must(filepath.Glob("testdata/gliders/*"))(t)
	if len(paths) == 0 {
		t.Fatal("no samples")
	}
	for _, path := range paths {
		p := assert.Must(pattern.Open(path))(t)
		if filepath.Base(path) == "enlarged.png" {
			p = with(t, p, pattern.ImageOptions{CellPixels: 8})
		}
		if got := drawing(t, p); !strings.HasSuffix(got, " .O./..O/OOO") || len(p.Warnings) > 0 {
			t.Errorf("%s: got %s and %q", path, got, p.Warnings)
		}
	}
}

func TestThePageIsDead(t *testing.T) {
	for _, tones := range [][2]color.Color{
		{color.White, color.Black}, {color.Black, color.White}, {color.White, color.Gray{200}},
		{color.Transparent, color.Black}, {color.Transparent, color.White}, {color.Transparent, color.Alpha{40}},
	} {
		wantCells(t, read(t, pngFile(t, painted(1, tones[0], tones[1]))), gliderOnPage, "")
	}
	rounded := painted(1, color.White, color.Black)
	rounded.Set(0, 0, color.Transparent)
	wantCells(t, read(t, pngFile(t, rounded)), gliderOnPage, "")
	wantCells(t, read(t, jpegFile(t, painted(1, color.White, color.Gray{150}))), gliderOnPage, "two tones")
	wantCells(t, read(t, "P1 7 7 "+spelled(gliderPage, "1", "0")), gliderOnPage, "--invert")
	array := npyFile(1, "'|u1'", "False", "(7, 7)", spelled(gliderPage, "\xff", "\x00"))
	wantCells(t, read(t, array), gliderOnPage, "--invert")

	cropped := read(t, pngFile(t, greyImage(3, 255, 0, 255, 255, 255, 0, 0, 0, 0)))
	wantCells(t, cropped, "-1,-1 O.O/OO.", "--invert")
	wantCells(t, with(t, cropped, pattern.ImageOptions{Invert: true}), gliderOnPage, "")
}

func TestReleasedRastersKeepALiveBorder(t *testing.T) {
	for _, file := range []string{
		"P4\n#CXRLE Pos=-1,-1 Gen=0 Rule=B3/S23\n3 3\n\xe0\xa0\xe0",
		npyFile(1, "'|u1'", "False", "(3, 3)", spelled("111101111", "\x00", "\x01")),
	} {
		wantCells(t, read(t, file), "-1,-1 OOO/O.O/OOO", "")
	}
}

func TestEnlargedImagesAreReduced(t *testing.T) {
	large := painted(6, color.White, color.Black)
	p := read(t, pngFile(t, large))
	if len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0], "--cell-pixels 6") {
		t.Errorf("the warnings are %q", p.Warnings)
	}
	six := pattern.ImageOptions{CellPixels: 6}
	wantCells(t, with(t, p, six), gliderOnPage, "")
	wantCells(t, with(t, p, pattern.ImageOptions{CellPixels: 1}), drawing(t, p), "")

	for i := range 42 * 7 {
		large.Set(i/7, i%7*6, color.Gray{200})
		large.Set(i%7*6, i/7, color.Gray{200})
	}
	cut := with(t, read(t, pngFile(t, large.SubImage(image.Rect(3, 3, 41, 41)))), six)
	if got := drawing(t, cut); !strings.HasSuffix(got, " .O./..O/OOO") {
		t.Errorf("with grid lines, and cut inside a cell: %s", got)
	}
	for _, p := range []*pattern.Pattern{read(t, "3o!"), read(t, "P1 3 1 111")} {
		if _, err := p.WithImageOptions(six); err == nil {
			t.Errorf("%s was reduced", drawing(t, p))
		}
	}
}

func TestAPictureReopensAsItsCells(t *testing.T) {
	header := read(t, "#CXRLE Gen=7\nx = 1, y = 1, rule = B03/S23:T40,40\no!").Header
	picture := pattern.Picture{
		Header: header, Region: life.Rect{X: 5, Y: -9, Width: 7, Height: 7}, CellPixels: 5,
		Dead: color.RGBA{250, 250, 250, 255},
	}
	var file strings.Builder
	assert.OK(t, picture.WritePNG(&file, painted(5, picture.Dead, color.Gray{150})))
	p := read(t, file.String())
	for _, p := range []*pattern.Pattern{p, with(t, p, pattern.ImageOptions{CellPixels: 5})} {
		wantCells(t, p, "7,-7 .O./..O/OOO", "")
		if !reflect.DeepEqual(p.Header, header) {
			t.Errorf("the header is %+v", p.Header)
		}
	}
}

func TestASoupFollowsWhatIsDrawn(t *testing.T) {
	inverted := with(t, read(t, pngFile(t, painted(1, color.White, color.Black))), pattern.ImageOptions{Invert: true})
	for _, p := range []*pattern.Pattern{inverted, read(t, pngFile(t, painted(1, color.Transparent, color.Black)))} {
		soup := assert.Must(p.ImageSoup(life.Rect{X: -3, Y: -3, Width: 7, Height: 7}, life.Soup{Density: 1}))(t)
		wantCells(t, soup, gliderOnPage, "")
	}
}
