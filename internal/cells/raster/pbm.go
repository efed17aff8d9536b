package raster

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"regexp"

	"gpulife/internal/cells/quota"
	"gpulife/life"
)

// NetpbmStart asks for a size, or for comments up to the end of what is seen,
// because words before a pattern may also start with "P4".
var NetpbmStart = regexp.MustCompile(`^P[1-6]` + netpbmGap + `\d+` + netpbmGap + `\d+[\s#]` +
	`|^P[1-6](` + netpbmGap + `\d+){0,2}(` + netpbmGap + `)?(#[^\r\n]*)?$`)

const netpbmGap = `(\s|#[^\r\n]*[\r\n])+`

func startsPBM(input *bufio.Reader) bool {
	const headerBytes = 512
	head, _ := input.Peek(headerBytes)
	return NetpbmStart.Match(head) && (head[1] == '1' || head[1] == '4')
}

// pbmReader reads the format of https://netpbm.sourceforge.net/doc/pbm.html.
type pbmReader struct {
	input *bufio.Reader
	// comments holds those of the header, each on the line that it had in the file.
	comments []byte
	// last is the byte that ended the latest number.
	last byte
	// skippedComment says that a comment came after the header.
	skippedComment bool
}

func (f *File) readPBM(source io.Reader) error {
	meter := &quota.Meter{Source: source}
	r := &pbmReader{input: bufio.NewReader(meter)}
	raw, width, height, err := r.header()
	if err != nil {
		return explainEnd("PBM header", err)
	}
	cells := newCells(meter, width, height)
	if err := f.readComments(r.comments, &cells); err != nil {
		return err
	}
	cells.Area.X, cells.Area.Y = cells.Left, cells.Top
	next := r.plainCells
	if raw {
		next = r.rawCells
	}
	if err := cells.readRows(next); err != nil {
		return explainEnd(fmt.Sprintf("%dx%d PBM image", width, height), err)
	}
	if _, err := r.input.Peek(1); err == nil && raw && r.last == '\r' {
		return errors.New("the PBM image is damaged: its line ends were changed, as if it were text")
	}
	if _, err := r.skipSpace(); err == nil {
		f.warn("more data follows the first %dx%d image, which alone is read", width, height)
		f.Unread = "more data after the image"
	} else if !errors.Is(err, io.EOF) {
		return err
	}
	if r.skippedComment {
		f.Unread = "the comments among its pixels"
	}
	// Our own files have a position, and black is alive in them whatever their border.
	if cells.Positioned {
		f.Cells = cells
		return nil
	}
	return f.setDrawing(cells, "black")
}

func (r *pbmReader) header() (raw bool, width, height int64, err error) {
	magic, err := take(r.input, 2)
	if err != nil {
		return false, 0, 0, err
	}
	raw = magic[1] == '4'
	if width, err = r.side(); err == nil {
		height, err = r.side()
	}
	return raw, width, height, err
}

func isPBMSpace(c byte) bool { return c == ' ' || c >= '\t' && c <= '\r' }

// side reads a number, and the one space that ends it.
func (r *pbmReader) side() (value int64, err error) {
	for started := false; ; {
		r.last, err = r.headerByte()
		switch {
		case err != nil:
			return 0, err
		case r.last >= '0' && r.last <= '9':
			started = true
			// It stops past the limit, short of overflow.
			value = min(value, life.MaxCoordinate/10+1)*10 + int64(r.last-'0')
		case !isPBMSpace(r.last):
			return 0, fmt.Errorf("the PBM header has %q; expected a width and a height", r.last)
		case value > life.MaxCoordinate:
			return 0, fmt.Errorf("the PBM image is too large: a side is at most %d", life.MaxCoordinate)
		case started:
			return value, nil
		}
	}
}

// headerByte gives a comment as the line end that closes it.
func (r *pbmReader) headerByte() (byte, error) {
	for inComment := false; len(r.comments) <= quota.MaxCommentBytes; {
		c, err := r.input.ReadByte()
		endsLine := c == '\n' || c == '\r'
		inComment = inComment || c == '#'
		if inComment || endsLine {
			r.comments = append(r.comments, c)
		}
		if err != nil || endsLine || !inComment {
			return c, err
		}
	}
	return 0, quota.ErrComments
}

// skipSpace returns the next byte that is neither a space nor in a comment.
func (r *pbmReader) skipSpace() (byte, error) {
	for inComment := false; ; {
		c, err := r.input.ReadByte()
		inComment = c == '#' || inComment && c != '\n' && c != '\r'
		r.skippedComment = r.skippedComment || inComment
		if err != nil || !inComment && !isPBMSpace(c) {
			return c, err
		}
	}
}

func (r *pbmReader) plainCells(column, row, count int64) (cells uint64, err error) {
	for i := range count {
		c, err := r.skipSpace()
		if err != nil {
			return 0, err
		}
		if c != '0' && c != '1' {
			return 0, fmt.Errorf("the PBM image has %q at pixel (%d, %d); expected 0 or 1", c, column+i, row)
		}
		cells |= uint64(c-'0') << i
	}
	return cells, nil
}

func (r *pbmReader) rawCells(_, _, count int64) (uint64, error) {
	data, err := take(r.input, (count+7)/8)
	var word [8]byte
	copy(word[:], data)
	// The bits that pad a row may hold anything.
	return bits.Reverse64(binary.BigEndian.Uint64(word[:])) & (1<<count - 1), err
}

// WritePBM writes a raw PBM image, in which black is alive.
func WritePBM(w io.Writer, o Output) error {
	if _, err := fmt.Fprintf(w, "P4\n%s%d %d\n", o.Comments, o.Area.Width, o.Area.Height); err != nil {
		return err
	}
	return o.writeRows(w, func(data []byte, cells *life.Bitmap, y int64) []byte {
		for _, word := range cells.Row(y) {
			data = binary.BigEndian.AppendUint64(data, bits.Reverse64(word))
		}
		return data[:(cells.Area().Width+7)/8]
	})
}
