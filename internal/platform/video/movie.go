package video

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"strings"

	"gpulife/internal/platform/atomicfile"
)

// encodings gives ffmpeg's options for each ending of a name.
var encodings = map[string]string{
	".mp4":  "-c:v libx264 -preset veryfast -crf 18 -movflags +faststart -f mp4",
	".webm": "-c:v libvpx-vp9 -b:v 0 -crf 24 -deadline realtime -cpu-used 6 -row-mt 1 -f webm",
}

// movie has ffmpeg write a draft beside the file, since both formats go back
// to fill in their index and length.
type movie struct {
	path, encoding, draft string
	encoder               *ffmpeg
	pixels                *bufio.Writer
}

func newMovie(path string) (*movie, bool) {
	encoding, ok := encodings[strings.ToLower(filepath.Ext(path))]
	return &movie{path: path, encoding: encoding}, ok
}

func (m *movie) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot save %q: %w", m.path, err)
}

// check encodes one small frame, as some builds of ffmpeg lack the encoder.
func (m *movie) check() error {
	if err := atomicfile.Check(m.path); err != nil {
		return err
	}
	picture := image.NewRGBA(image.Rect(0, 0, 16, 16))
	trial := movie{path: m.path, encoding: m.encoding}
	defer trial.abandon()
	if err := trial.start(picture.Rect.Size(), 1); err != nil {
		return err
	}
	if err := trial.add(picture); err != nil {
		return err
	}
	return m.explain(trial.encoder.wait())
}

func (m *movie) start(size image.Point, framesPerSecond int) (err error) {
	if max(size.X, size.Y) > MaxSide {
		return m.explain(fmt.Errorf("a video of %dx%d is too large: the limit is %d pixels per side",
			size.X, size.Y, MaxSide))
	}
	folder, _ := filepath.Split(m.path)
	m.draft = folder + atomicfile.TemporaryName(".tmp")
	even := size.Add(image.Pt(size.X%2, size.Y%2))
	if m.encoder, err = startFFmpeg(even, framesPerSecond, m.encoding, m.draft); err != nil {
		return m.explain(err)
	}
	m.pixels = bufio.NewWriterSize(m.encoder.input, 1<<16)
	return nil
}

func (m *movie) add(picture *image.RGBA) error {
	const pixelBytes = 4
	size := picture.Rect.Size()
	// Flush reports a write that failed.
	for y := range size.Y + size.Y%2 {
		row := picture.Pix[min(y, size.Y-1)*picture.Stride:][:size.X*pixelBytes]
		_, _ = m.pixels.Write(row)
		_, _ = m.pixels.Write(row[len(row)-size.X%2*pixelBytes:])
	}
	writeErr := m.pixels.Flush()
	if writeErr == nil {
		return nil
	}
	if err := m.encoder.wait(); err != nil {
		return m.explain(err)
	}
	return m.explain(fmt.Errorf("ffmpeg stopped reading frames: %w", writeErr))
}

func (m *movie) finish(path string) error {
	m.path = path
	if err := m.encoder.wait(); err != nil {
		return m.explain(err)
	}
	if err := m.pixels.Flush(); err != nil {
		return m.explain(err)
	}
	if err := atomicfile.WriteOrDiscard(m.path, m.copyDraft); err != nil {
		return m.keepDraft(err)
	}
	return nil
}

func (m *movie) copyDraft(out io.Writer) error {
	draft, err := os.Open(m.draft)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, draft)
	return errors.Join(err, draft.Close())
}

// keepDraft gives a finished video a name beside the one that it could not be
// saved under. That needs no room on the disk, as the copy did.
func (m *movie) keepDraft(cause error) error {
	err := atomicfile.Keep(m.draft, m.path, cause)
	m.draft = ""
	return err
}

// abandon leaves a draft that has been kept.
func (m *movie) abandon() {
	if m.encoder != nil {
		m.encoder.kill()
		_ = os.Remove(m.draft)
	}
}
