package pattern

import (
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"

	"gpulife/internal/cells/quota"
)

const gzipMagic = "\x1f\x8b"

func expandsTooMuch(packed, unpacked int64) bool {
	return unpacked > baseExpansion+maxExpansionRatio*packed
}

// gzipReader reads gzip and fails if the data expands too much.
type gzipReader struct {
	packed, unpacked *quota.Meter
	// unlimited allows any expansion.
	unlimited bool
}

func newGzipReader(input io.Reader) (*gzipReader, error) {
	packed := &quota.Meter{Source: input}
	reader, err := gzip.NewReader(packed)
	return &gzipReader{packed: packed, unpacked: &quota.Meter{Source: reader}}, explainGzip(err)
}

func (r *gzipReader) Read(data []byte) (int, error) {
	if !r.unlimited && expandsTooMuch(r.packed.Bytes, r.unpacked.Bytes) {
		return 0, errExpansion
	}
	count, err := r.unpacked.Read(data)
	return count, explainGzip(err)
}

func explainGzip(err error) error {
	switch {
	case err == nil || errors.Is(err, io.EOF):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the gzip data is cut short; the file was not copied in full")
	}
	return fmt.Errorf("the gzip data is damaged: %w", err)
}

// gzipWriter writes gzip that gzipReader accepts, by padding what compresses too well.
type gzipWriter struct {
	*gzip.Writer
	packed   *countingWriter
	unpacked int64
}

func newGzipWriter(out io.Writer) *gzipWriter {
	packed := &countingWriter{out: out}
	return &gzipWriter{Writer: gzip.NewWriter(packed), packed: packed}
}

func (w *gzipWriter) Write(data []byte) (int, error) {
	w.unpacked += int64(len(data))
	// Each flush adds an empty block.
	for expandsTooMuch(w.packed.bytes, w.unpacked) {
		if err := w.Flush(); err != nil {
			return 0, err
		}
	}
	return w.Writer.Write(data)
}

type countingWriter struct {
	out   io.Writer
	bytes int64
}

func (c *countingWriter) Write(data []byte) (int, error) {
	count, err := c.out.Write(data)
	c.bytes += int64(count)
	return count, err
}
