//go:build !windows

package atomicfile

import (
	"errors"
	"os"
)

func open(path string) (*os.File, error) { return os.Open(path) }

func rename(from, to string) error { return os.Rename(from, to) }

func createScratch(path string) (*os.File, error) {
	file, err := os.OpenFile(path, scratchFlags, scratchMode)
	if err != nil {
		return nil, err
	}
	if err := os.Remove(path); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
