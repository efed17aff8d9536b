package run

import (
	"errors"
	"hash/crc32"
	"io"
)

var errSentWrong = errors.New("what the GPU had already sent there was wrong")

// position is a place in a stream, with a checksum of all before it.
type position struct {
	size int64
	sum  uint32
}

func (p *position) advance(text []byte) {
	p.size += int64(len(text))
	p.sum = crc32.Update(p.sum, crc32.IEEETable, text)
}

// resender lets a stream that cannot be taken back be written again from an earlier
// position. What it has already sent is compared, and not sent twice.
type resender struct {
	out      io.Writer
	at, sent position
}

func (r *resender) Write(text []byte) (int, error) {
	repeated := int(min(int64(len(text)), r.sent.size-r.at.size))
	r.at.advance(text[:repeated])
	if r.at.size < r.sent.size {
		return repeated, nil
	}
	if r.at != r.sent {
		return 0, errSentWrong
	}
	written, err := r.out.Write(text[repeated:])
	r.at.advance(text[repeated:][:written])
	r.sent = r.at
	return repeated + written, err
}

// checkEnd fails if more was sent than has been written again.
func (r *resender) checkEnd() error {
	if r.at != r.sent {
		return errors.New("the last of what the GPU had sent there is not confirmed")
	}
	return nil
}
