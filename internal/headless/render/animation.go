package render

import (
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"io"
	"maps"
	"slices"

	"gpulife/internal/platform/atomicfile"
)

const gifColours = 256

// gifFile is an animation that loops.
type gifFile struct {
	framesPerSecond int
	frames          gif.GIF
}

// Add appends an opaque picture.
func (a *gifFile) Add(picture *image.RGBA) error {
	// Delays are whole hundredths of a second, so the remainders are carried.
	count := len(a.frames.Image)
	a.frames.Delay = append(a.frames.Delay, 100*(count+1)/a.framesPerSecond-100*count/a.framesPerSecond)
	a.frames.Image = append(a.frames.Image, withPalette(picture))
	return nil
}

func (a *gifFile) CloseAs(path string) error {
	return atomicfile.WriteSomewhere(path, "new", func(out io.Writer) error { return gif.EncodeAll(out, &a.frames) })
}

func (*gifFile) Abandon()       {}
func (*gifFile) Discard() error { return nil }

// withPalette keeps every colour if there are few enough. Otherwise it merges
// the closest ones into the commonest among them, which keeps the background
// steady from frame to frame and a lone glider's colour apart.
func withPalette(picture *image.RGBA) *image.Paletted {
	counts := map[uint32]int{}
	for pixel := range slices.Chunk(picture.Pix, 4) {
		counts[binary.LittleEndian.Uint32(pixel)]++
	}
	commonestFirst := func(a, b uint32) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }
	colours := slices.SortedFunc(maps.Keys(counts), commonestFirst)
	mask := uint32(0xffffff)
	palette, indices := merge(colours, mask)
	for len(palette) > gifColours {
		mask &= mask << 1 & 0xfefefe
		palette, indices = merge(colours, mask)
	}
	result := image.NewPaletted(picture.Rect, palette)
	for i := range result.Pix {
		result.Pix[i] = uint8(indices[binary.LittleEndian.Uint32(picture.Pix[4*i:])&mask])
	}
	return result
}

// merge gives one entry to the colours that are the same under the mask.
func merge(colours []uint32, mask uint32) (palette color.Palette, indices map[uint32]int) {
	indices = map[uint32]int{}
	for _, c := range colours {
		if _, ok := indices[c&mask]; !ok {
			indices[c&mask] = len(palette)
			palette = append(palette, color.RGBA{R: uint8(c), G: uint8(c >> 8), B: uint8(c >> 16), A: 0xff})
		}
	}
	return palette, indices
}
