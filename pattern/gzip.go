package pattern

import (
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
)

const gzipMagic = "\x1f\x8b"

func outOfProportion(packed, unpacked int64) bool {
	return unpacked > baseExpansion+maxExpansionRatio*packed
}

// unpacker reads gzip until what comes out is out of all proportion.
type unpacker struct{ packed, unpacked *meter }

func newUnpacker(input io.Reader) (unpacker, error) {
	packed := &meter{source: input}
	reader, err := gzip.NewReader(packed)
	return unpacker{packed, &meter{source: reader}}, explainGzip(err)
}

func (u unpacker) Read(data []byte) (int, error) {
	if outOfProportion(u.packed.bytes, u.unpacked.bytes) {
		return 0, errExpansion
	}
	count, err := u.unpacked.Read(data)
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

// packer writes gzip that unpacker accepts, by padding what compresses too well.
type packer struct {
	*gzip.Writer
	packed   *countingWriter
	unpacked int64
}

func newPacker(out io.Writer) *packer {
	packed := &countingWriter{out: out}
	return &packer{Writer: gzip.NewWriter(packed), packed: packed}
}

func (p *packer) Write(data []byte) (int, error) {
	// Each flush adds an empty block.
	for p.unpacked += int64(len(data)); outOfProportion(p.packed.bytes, p.unpacked); {
		if err := p.Flush(); err != nil {
			return 0, err
		}
	}
	return p.Writer.Write(data)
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
