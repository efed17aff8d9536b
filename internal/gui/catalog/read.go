package catalog

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/klauspost/compress/gzip"

	"gpulife/internal/workspace"
)

const (
	// largestPreviewed is in bytes, once unpacked. It bounds the time and memory of a preview.
	largestPreviewed = 4 << 20
	gzipSignature    = "\x1f\x8b"
)

// expanding are the starts of gzip, zip, PNG and JPEG, whose size says little about their content's.
var expanding = []string{gzipSignature, "PK", "\x89PNG", "\xff\xd8"}

func readSmall(path string) ([]byte, error) {
	if err := workspace.CheckRegular(path); err != nil {
		return nil, err
	}
	file, err := openWithoutWaiting(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	content, err := readLimited(file)
	if err == nil && bytes.HasPrefix(content, []byte(gzipSignature)) {
		if content, err = unpack(content); err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Base(path), err)
		}
	}
	if slices.ContainsFunc(expanding, func(start string) bool { return bytes.HasPrefix(content, []byte(start)) }) {
		return nil, ErrNoPreview
	}
	return content, err
}

func unpack(packed []byte) ([]byte, error) {
	unpacked, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return readLimited(unpacked)
}

func readLimited(r io.Reader) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(r, largestPreviewed+1))
	if len(content) > largestPreviewed {
		return nil, ErrNoPreview
	}
	return content, err
}

// openWithoutWaiting returns even if the path has become a pipe with no writer.
func openWithoutWaiting(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}
