package pattern

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"io"

	"gpulife/life"
)

// pictureChunk is private, and its last capital tells an editor to drop it when it changes the pixels.
const pictureChunk, pictureLine = "liFE", "CellPixels=%d Dead=%d\n"

// Picture says which cells an image shows, as whole squares of pixels.
type Picture struct {
	Header
	Region     life.Rect
	CellPixels int64
	// Dead is the background's colour. Live cells must be far from it in lightness.
	Dead color.RGBA
}

// WritePNG writes a PNG file that [Read] gives back as the picture's cells and header.
func (p Picture) WritePNG(w io.Writer, pixels image.Image) error {
	chunk := bytes.NewBufferString(pictureChunk)
	dead := lightness(color.RGBA64Model.Convert(p.Dead).(color.RGBA64))
	chunk.WriteString(fmt.Sprintf(pictureLine, p.CellPixels, dead) + rasterComments(p.Header, p.Region))
	data := binary.BigEndian.AppendUint32(nil, uint32(chunk.Len()-len(pictureChunk)))
	data = append(data, chunk.Bytes()...)
	data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(chunk.Bytes()))
	const headerEnd = 33
	return png.Encode(&insertingWriter{out: w, before: headerEnd, inserted: data}, pixels)
}

// insertingWriter adds some bytes at a place in what is written.
type insertingWriter struct {
	out      io.Writer
	before   int
	inserted []byte
}

func (w *insertingWriter) Write(data []byte) (int, error) {
	whole := data
	if w.before >= 0 && w.before < len(data) {
		whole = bytes.Join([][]byte{data[:w.before], data[w.before:]}, w.inserted)
	}
	w.before -= len(data)
	if _, err := w.out.Write(whole); err != nil {
		return 0, err
	}
	return len(data), nil
}

// setPictureCells reads the image as its chunk says. It returns false if the chunk does not fit the image.
func (p *Pattern) setPictureCells(chunk []byte) (bool, error) {
	var side, dead int64
	line, _ := bufio.NewReader(bytes.NewReader(chunk)).ReadString('\n')
	_, err := fmt.Sscanf(line, pictureLine, &side, &dead)
	if fits := err == nil && side > 0 && p.image.width%side == 0 && p.image.height%side == 0; !fits {
		return false, nil
	}
	pixels, err := p.image.where(func(tone uint16) bool {
		return max(int64(tone)-dead, dead-int64(tone)) > white/4
	})
	if err != nil {
		return true, err
	}
	cells, err := pixels.sampled(side, false)
	if err != nil {
		return true, err
	}
	cells.cellPixels = side
	if err := p.readRasterComments(chunk[len(line):], &cells); err != nil {
		return true, err
	}
	return true, p.setRaster(cells)
}
