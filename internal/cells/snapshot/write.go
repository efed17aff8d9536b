package snapshot

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// Writer joins chunks into a snapshot.
type Writer struct {
	out    io.Writer
	chunks int64
}

// NewWriter writes the start of a snapshot.
func NewWriter(out io.Writer, header Header) (*Writer, error) {
	name := header.Rule.String() + header.Universe.Suffix()
	text, err := json.Marshal(storedHeader{name, header, header.Rule.Definition()})
	if err != nil {
		return nil, err
	}
	if len(text) > maxHeaderBytes {
		return nil, fmt.Errorf("a snapshot holds at most %d MiB of comments and rule", maxHeaderBytes>>20)
	}
	needed := uint32(version)
	if header.Rule.Family() == life.TwoState {
		needed = 1
	}
	preface := withChecksum(order.AppendUint32([]byte(Magic), needed))
	_, err = out.Write(append(preface, encodeRecord(headerRecord, life.Rect{}, text)...))
	return &Writer{out: out}, err
}

// Append adds one chunk from [Chunks]. They may come in any order, but two
// sources must not cover the same row.
func (w *Writer) Append(chunk []byte) error {
	w.chunks++
	_, err := w.out.Write(chunk)
	return err
}

// Finish writes the end marker, without which the snapshot is not readable.
func (w *Writer) Finish() error {
	_, err := w.out.Write(encodeRecord(endRecord, life.Rect{X: w.chunks}, nil))
	return err
}

// Chunks encodes the live cells inside an area, and passes each chunk, of
// little more than 1 MiB a plane at most, to emit.
func Chunks(ctx context.Context, cells life.Reader, area life.Rect, emit func(chunk []byte) error) error {
	all, err := sparse.Pieces(ctx, cells)
	if err != nil {
		return err
	}
	compressor, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1),
		zstd.WithEncoderCRC(false), zstd.WithAllLitEntropyCompression(true), zstd.WithWindowSize(maxChunkBytes))
	if err != nil {
		return err
	}
	var raw, payload []byte
	for _, piece := range sparse.Within(all, area) {
		bitmap, err := cells.Read(ctx, piece)
		if err != nil {
			return err
		}
		if bitmap.Bounds().Empty() {
			continue
		}
		raw = bitmap.AppendRows(raw[:0], piece)
		raw = raw[:int64(life.PlanesFor(int(bitmap.HighestState())+1))*sparse.PackedBytes(piece)]
		payload = compressor.EncodeAll(raw, payload[:0])
		if err := emit(encodeRecord(chunkRecord, piece, payload)); err != nil {
			return err
		}
	}
	return ctx.Err()
}
