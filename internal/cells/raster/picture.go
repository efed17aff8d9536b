package raster

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"io"
)

// pictureChunk is private, and its last capital tells an editor to drop it when it changes the pixels.
const pictureChunk, pictureLine = "liFE", "CellPixels=%d Dead=%d\n"

// snapshotChunk takes its place where colours cannot be turned back into states.
const snapshotChunk = "liFS"

// WritePNG notes the side of a cell, the background and the comments, so that [Read] gives the cells back.
func WritePNG(w io.Writer, pixels image.Image, cellPixels int64, background color.RGBA, comments string) error {
	dead := lightness(color.RGBA64Model.Convert(background).(color.RGBA64))
	return writeWithChunk(w, pixels, fmt.Appendf(nil, pictureChunk+pictureLine+"%s", cellPixels, dead, comments))
}

// WritePNGWithSnapshot writes a picture for which [Read] gives the snapshot back.
func WritePNGWithSnapshot(w io.Writer, pixels image.Image, snapshot []byte) error {
	return writeWithChunk(w, pixels, append([]byte(snapshotChunk), snapshot...))
}

// writeWithChunk takes the chunk's name and content.
func writeWithChunk(w io.Writer, pixels image.Image, chunk []byte) error {
	data := binary.BigEndian.AppendUint32(nil, uint32(len(chunk)-len(pictureChunk)))
	data = append(data, chunk...)
	data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(chunk))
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

// pictureNote is what [WritePNG] noted.
type pictureNote struct {
	side, dead int64
	comments   []byte
}

func (g *Greys) parseNote(chunk []byte) (note pictureNote, fits bool) {
	_, err := fmt.Sscanf(string(chunk), pictureLine, &note.side, &note.dead)
	if err != nil || note.side <= 0 {
		return note, false
	}
	_, note.comments, _ = bytes.Cut(chunk, []byte("\n"))
	return note, g.Width%note.side == 0 && g.Height%note.side == 0
}

func (f *File) setPictureCells(note pictureNote) error {
	pixels, err := f.Image.where(func(tone uint16) bool {
		return max(int64(tone)-note.dead, note.dead-int64(tone)) > white/4
	})
	if err != nil {
		return err
	}
	if f.Cells, err = pixels.Sampled(note.side, false); err != nil {
		return err
	}
	f.Cells.CellPixels = note.side
	return f.readComments(note.comments, &f.Cells)
}
