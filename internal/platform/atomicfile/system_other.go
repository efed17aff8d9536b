//go:build !windows

package atomicfile

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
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

func diskBytes(folder string) (free, total uint64, err error) {
	var disk unix.Statfs_t
	err = unix.Statfs(folder, &disk)
	return disk.Bavail * uint64(disk.Bsize), disk.Blocks * uint64(disk.Bsize), err
}
