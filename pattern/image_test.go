package pattern_test

import (
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math"
	"strings"
	"testing"

	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

func pngFile(t testing.TB, picture image.Image) string {
	var out strings.Builder
	assert.OK(t, png.Encode(&out, picture))
	return out.String()
}

func jpegFile(t testing.TB, picture image.Image) string {
	var out strings.Builder
	assert.OK(t, jpeg.Encode(&out, picture, &jpeg.Options{Quality: 100}))
	return out.String()
}

func greyImage(width int, pixels ...uint8) *image.Gray {
	return &image.Gray{Pix: pixels, Stride: width, Rect: image.Rect(0, 0, width, len(pixels)/width)}
}

func pngChunk(content string) string {
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(content)-4)), content...)
	return string(binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE([]byte(content))))
}

const pngHeaderEnd = 33

func orientedImages(t testing.TB, orientation byte) []string {
	picture := greyImage(3, 255, 255, 0, 255, 0, 0)
	asPNG, asJPEG := pngFile(t, picture), jpegFile(t, picture)
	value := string([]byte{orientation})
	little := "II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00" + value + "\x00\x00\x00"
	big := "MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + value + "\x00\x00"
	return []string{
		asPNG[:pngHeaderEnd] + pngChunk("eXIf"+little) + asPNG[pngHeaderEnd:],
		asJPEG[:2] + "\xff\xe1\x00\x1eExif\x00\x00" + big + asJPEG[2:],
	}
}

func TestImagesAreTurnedUpright(t *testing.T) {
	for orientation, want := range []string{
		"-1,-1 OO/O.", "-1,-1 OO/O.", "0,-1 OO/.O", "0,-1 .O/OO", "-1,-1 O./OO",
		"-1,-1 OO/O.", "-1,-1 OO/.O", "-1,0 .O/OO", "-1,0 O./OO",
	} {
		for _, file := range orientedImages(t, byte(orientation)) {
			if got := drawing(t, read(t, file)); got != want {
				t.Errorf("%.4q with orientation %d: got %s, want %s", file, orientation, got, want)
			}
		}
	}
}

func TestLightIsAliveWhereThereIsNoPage(t *testing.T) {
	row := image.Rect(0, 0, 3, 1)
	blues := color.Palette{color.RGBA{G: 90, B: 90, A: 255}, color.RGBA{B: 80, A: 255}}
	clearMiddle := []byte{9, 9, 9, 255, 255, 255, 255, 0, 9, 9, 9, 255}
	for i, c := range []struct {
		picture       image.Image
		want, warning string
	}{
		{greyImage(3, 255, 200, 255), "-1,0 O.O", ""},
		{greyImage(3, 255, 255, 255), "-1,0 OOO", ""},
		{greyImage(3, 200, 100, 255), "-1,0 O.O", "--random"},
		{greyImage(3, 9, 9, 9), "0,0 ", "no live cell"},
		{&image.Gray16{Pix: []byte{0, 1, 0, 0, 0, 1}, Stride: 6, Rect: row}, "-1,0 O.O", ""},
		{&image.Paletted{Pix: []byte{0, 1, 0}, Stride: 3, Rect: row, Palette: blues}, "-1,0 O.O", ""},
		{&image.Alpha{Pix: []byte{255, 0, 255}, Stride: 3, Rect: row}, "-1,0 O.O", ""},
		{&image.NRGBA{Pix: clearMiddle, Stride: 12, Rect: row}, "-1,0 O.O", ""},
	} {
		p := read(t, pngFile(t, c.picture))
		warnings := strings.Join(p.Warnings, "\n")
		if drawing(t, p) != c.want || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("image %d: got %s and %q", i, drawing(t, p), warnings)
		}
	}
}

func TestBadImagesAreRefused(t *testing.T) {
	asPNG, asJPEG := pngFile(t, greyImage(1, 255)), jpegFile(t, greyImage(1, 255))
	for _, file := range []string{asPNG, asJPEG} {
		for _, length := range []int{8, len(file) / 2, len(file) - 3} {
			wantRefusal(t, file[:length], "cut short")
		}
	}
	wantRefusal(t, strings.Replace(asPNG, "IDAT\x78", "IDAT\x79", 1), "damaged")
	huge := asPNG[:8] + pngChunk("IHDR\x00\x00\x40\x00\x00\x00\x40\x00\x08\x00\x00\x00\x00") + asPNG[pngHeaderEnd:]
	wantRefusal(t, huge, "16384x16384 pixels may need")
	// Padding that gzip removes buys no memory.
	wantRefusal(t, gzipped(t, huge+strings.Repeat("\x00", 4<<20)), "16384x16384 pixels may need")
	wantRefusal(t, strings.Replace(asJPEG, "\x08\x00\x01\x00\x01", "\x08\xff\xff\xff\xff", 1), "65535x65535 pixels")
}

func imageSoup(t testing.TB, picture image.Image, area life.Rect, soup life.Soup) *pattern.Pattern {
	t.Helper()
	p, err := read(t, pngFile(t, picture)).ImageSoup(area, soup)
	assert.OK(t, err)
	return p
}

func cellsIn(t testing.TB, cells life.Reader, area life.Rect) *life.Bitmap {
	t.Helper()
	bitmap, err := cells.Read(background, area)
	assert.OK(t, err)
	return bitmap
}

func TestAnImageIsStretchedOverItsArea(t *testing.T) {
	picture := greyImage(3, 255, 0, 255, 0, 0, 255)
	for _, area := range []life.Rect{{Width: 3, Height: 2}, {X: -4451, Y: -7, Width: 9000, Height: 601}} {
		cells := cellsIn(t, placed(t, imageSoup(t, picture, area, life.Soup{Density: 1})), area)
		for y := range area.Height {
			for x := range area.Width {
				want := picture.GrayAt(int(x*3/area.Width), int(y*2/area.Height)).Y == 255
				if cells.Get(area.X+x, area.Y+y) != want {
					t.Fatalf("in %v, cell (%d, %d) is not %v", area, x, y, want)
				}
			}
		}
	}
}

func TestLightnessScalesTheDensity(t *testing.T) {
	const side = 400
	stripes := make([]uint8, 2*side)
	for i := range side {
		stripes[2*i] = 255
	}
	area := life.Rect{X: -77, Width: side, Height: side}
	for lightness, picture := range map[float64]image.Image{
		0: greyImage(1, 0), 0.2: greyImage(1, 51), 0.5: greyImage(2*side, stripes...), 1: greyImage(1, 255),
	} {
		cells := cellsIn(t, imageSoup(t, picture, area, life.Soup{Seed: 3, Density: 0.7}), area)
		got := float64(cells.Census(life.Universe{}).Population) / (side * side)
		if math.Abs(got-0.7*lightness) > 0.005 {
			t.Errorf("lightness %v gives density %v", lightness, got)
		}
	}
}

func TestAnImageSoupIsTheSameHoweverItIsRead(t *testing.T) {
	area, part := life.Rect{X: -150, Y: -50, Width: 300, Height: 100}, life.Rect{X: -71, Y: -9, Width: 140, Height: 33}
	p := imageSoup(t, greyImage(3, 10, 255, 99, 180, 0, 31), area, life.Soup{Seed: 1, Density: 0.4})
	whole := cellsIn(t, p, area)
	want, err := life.NewBitmap(part)
	assert.OK(t, err)
	want.Copy(whole)
	if !cellsIn(t, p, part).Equal(want) {
		t.Error("a part differs from the whole")
	}
	// Users record seeds.
	if got := whole.Census(life.Universe{}).Checksum; got != 0x81a8d622a5bed877 {
		t.Errorf("the checksum is %#x", got)
	}
}

func TestAnImageSoupOfAnySizeIsMadeAsItIsRead(t *testing.T) {
	area, part := life.Rect{X: -32768, Y: -32768, Width: 65536, Height: 65536}, life.Rect{X: -99, Width: 300, Height: 9}
	soup := life.Soup{Seed: 5, Density: 0.5}
	p := imageSoup(t, greyImage(1, 255), area, soup)
	if !cellsIn(t, p, part).Equal(cellsIn(t, soupReader{area, soup}, part)) {
		t.Error("white at 50% is not the plain soup")
	}
	_, err := read(t, pngFile(t, greyImage(1, 255))).ImageSoup(area.Grow(1<<40), soup)
	if err == nil || !strings.Contains(err.Error(), "too large") {
		t.Errorf("an absurd area: %v", err)
	}
}

func FuzzPNG(f *testing.F)  { fuzzAfter(f, "\x89PNG", pattern.RLE, orientedImages(f, 6)...) }
func FuzzJPEG(f *testing.F) { fuzzAfter(f, "\xff\xd8\xff", pattern.RLE, orientedImages(f, 6)...) }
