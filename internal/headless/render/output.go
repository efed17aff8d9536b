package render

import (
	"context"
	"image"
	"io"
	"path/filepath"
	"strings"

	"gpulife/internal/platform/atomicfile"
	"gpulife/internal/platform/video"
)

// Format is a kind of file.
type Format int

// The formats. A Video is an MP4, a WebM or numbered PNGs.
const (
	Unknown Format = iota
	Still
	GIF
	Video
)

// FormatOf goes by a file's name.
func FormatOf(path string) Format {
	switch ending := strings.ToLower(filepath.Ext(path)); {
	case video.Supports(path):
		return Video
	case ending == ".gif":
		return GIF
	case ending == ".png":
		return Still
	}
	return Unknown
}

// CheckOutput finds a file that cannot be written before the work is done.
func CheckOutput(path string) error {
	if FormatOf(path) == Video {
		return video.Check(path)
	}
	return atomicfile.Check(path)
}

// output takes the frames. CloseAs saves them.
type output interface {
	Add(picture *image.RGBA) error
	CloseAs(path string) error
	Abandon()
	// Discard also removes the frames that are files already.
	Discard() error
}

func (w *writer) openOutput(ctx context.Context) (output, error) {
	switch w.Format {
	case Video:
		return video.Open(w.Path, w.Shot.Pixels, w.FramesPerSecond)
	case GIF:
		return &gifFile{framesPerSecond: w.FramesPerSecond}, nil
	}
	// A picture that has been drawn is saved even after Ctrl+C.
	ctx = context.WithoutCancel(ctx)
	encode := func(out io.Writer, pixels image.Image) error { return w.encodePNG(ctx, out, pixels) }
	return &pngFile{encode: encode}, nil
}

type pngFile struct {
	picture *image.RGBA
	encode  func(io.Writer, image.Image) error
}

func (f *pngFile) Add(picture *image.RGBA) error {
	f.picture = picture
	return nil
}

func (f *pngFile) CloseAs(path string) error {
	return atomicfile.WriteSomewhere(path, "new", func(out io.Writer) error { return f.encode(out, f.picture) })
}

func (*pngFile) Abandon()       {}
func (*pngFile) Discard() error { return nil }
