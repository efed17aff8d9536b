package raster

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"

	"gpulife/internal/platform/pngchunk"
)

const pictureLine = "CellPixels=%d Dead=%d\n"

var errNoCells = errors.New("gpulife saved this picture without its cells, as it does a screenshot, " +
	"a numbered frame and a picture with under one pixel per cell; only a pattern file, such as .rle, has them")

// WritePNG notes the side of a cell, the background and the comments, so that [Read] gives the cells back.
func WritePNG(w io.Writer, pixels image.Image, cellPixels int64, background color.RGBA, comments string) error {
	dead := lightness(color.RGBA64Model.Convert(background).(color.RGBA64))
	note := fmt.Appendf(nil, pictureLine+"%s", cellPixels, dead, comments)
	return png.Encode(pngchunk.Add(w, pngchunk.Squares, note), pixels)
}

// WritePNGWithSnapshot writes a picture for which [Read] gives the snapshot back.
func WritePNGWithSnapshot(w io.Writer, pixels image.Image, snapshot []byte) error {
	return png.Encode(pngchunk.Add(w, pngchunk.Snapshot, snapshot), pixels)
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
