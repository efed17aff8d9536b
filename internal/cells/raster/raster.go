// Package raster reads and writes the formats that list every cell of a
// rectangle: NumPy arrays, and PBM, PNG and JPEG images.
package raster

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"gpulife/internal/cells/quota"
	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// File is what an image or an array holds.
type File struct {
	Cells Cells
	// Image is nil unless the file is a PNG or JPEG image.
	Image    *Greys
	Warnings []string
	// Unread names what the file holds and its cells do not.
	Unread string
	// Snapshot takes the place of Cells in a picture of more than two states.
	Snapshot []byte

	states       int
	readComments CommentReader
}

// CommentReader takes a file's comments, and gives the cells the position that they state.
type CommentReader func(comments []byte, cells *Cells) error

// IsUnpacked is true of an array or a PBM image, which compress without limit when they are mostly dead.
func IsUnpacked(input *bufio.Reader) bool { return startsWith(input, npyMagic) || startsPBM(input) }

// IsImage is true of PNG and JPEG.
func IsImage(input *bufio.Reader) bool {
	return startsWith(input, pngFormat.magic) || startsWith(input, jpegFormat.magic)
}

func startsWith(input *bufio.Reader, magic string) bool {
	head, _ := input.Peek(len(magic))
	return string(head) == magic
}

// Read reads a file that passes [IsUnpacked] or [IsImage]. The meter counts its bytes on the disk.
// If states is above 2, the numbers in another program's array are taken as states.
func Read(input *bufio.Reader, stored *quota.Meter, states int, readComments CommentReader) (*File, error) {
	f := &File{states: states, readComments: readComments}
	switch {
	case startsWith(input, npyMagic):
		return f, f.readNPY(input)
	case startsWith(input, pngFormat.magic):
		return f, f.readImage(input, stored, pngFormat)
	case startsWith(input, jpegFormat.magic):
		return f, f.readImage(input, stored, jpegFormat)
	}
	return f, f.readPBM(input)
}

func (f *File) warn(format string, values ...any) {
	f.Warnings = append(f.Warnings, fmt.Sprintf(format, values...))
}

// take returns the next few bytes, which are good until the next read.
func take(input *bufio.Reader, count int64) ([]byte, error) {
	data, err := input.Peek(int(count))
	if err != nil {
		return nil, err
	}
	_, err = input.Discard(len(data))
	return data, err
}

// explainEnd says what an early end of a file means, and passes other errors on.
func explainEnd(what string, err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the %s is cut short; the file was not copied in full", what)
	}
	return err
}

// Output is the cells and comments to write.
type Output struct {
	Area     life.Rect
	Comments string
	// States counts those of the rule.
	States int
	Read   func(life.Rect) (*life.Bitmap, error)
}

// writeRows encodes every cell in reading order. A part of a row that
// is not its last has a whole number of words.
func (o Output) writeRows(w io.Writer, encode func(data []byte, cells *life.Bitmap, y int64) []byte) error {
	const mostCells, mostColumns = 1 << 26, 1 << 20
	area, height := o.Area, int64(1)
	if area.Width <= mostColumns {
		height = min(mostCells/area.Width, sparse.TileSide)
	}
	var data []byte
	for top := area.Y; top < area.Bottom(); top += height {
		for left := area.X; left < area.Right(); left += mostColumns {
			part := area.Intersect(life.Rect{X: left, Y: top, Width: mostColumns, Height: height})
			cells, err := o.Read(part)
			if err != nil {
				return err
			}
			for y := part.Y; y < part.Bottom(); y++ {
				data = encode(data[:0], cells, y)
				if _, err := w.Write(data); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
