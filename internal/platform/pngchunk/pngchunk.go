// Package pngchunk adds our own chunks to PNG files.
package pngchunk

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
)

// The chunks are private, and their last capitals tell an editor to drop them when it changes the pixels.
const (
	// Squares says how the pixels show two-state cells.
	Squares = "liFE"
	// Snapshot holds the cells where the pixels do not tell them. It is empty if they are not known.
	Snapshot = "liFS"
)

// Add returns a writer for a PNG encoder, which puts a chunk after the header.
func Add(w io.Writer, kind string, content []byte) io.Writer {
	const headerEnd = 33
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(content)))
	start := len(chunk)
	chunk = append(append(chunk, kind...), content...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[start:]))
	return &insertingWriter{out: w, before: headerEnd, inserted: chunk}
}

// WithoutCells marks a picture that must not be opened as cells.
func WithoutCells(w io.Writer) io.Writer { return Add(w, Snapshot, nil) }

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
