package start

import (
	"context"
	"fmt"
	"os"

	"gpulife/pattern"
)

// Stamp tells whether a file is still as it was. The zero Stamp matches no file.
type Stamp struct {
	path    string
	info    os.FileInfo
	options pattern.Options
}

// StampOf returns the zero Stamp for anything but a file in a folder.
func StampOf(path string) Stamp {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || path == StandardInput {
		return Stamp{}
	}
	return Stamp{path: path, info: info}
}

// With returns the stamp of a file that was read with options.
func (s Stamp) With(options pattern.Options) Stamp {
	s.options = options
	return s
}

func (s Stamp) names(path string) bool {
	info, err := os.Stat(path)
	return err == nil && os.SameFile(s.info, info)
}

func (s Stamp) holds() bool {
	info, err := os.Stat(s.path)
	return err == nil && os.SameFile(s.info, info) && info.Size() == s.info.Size() &&
		info.ModTime().Equal(s.info.ModTime())
}

// Open reads the file, unless it has changed.
func (s Stamp) Open() (*pattern.Pattern, error) {
	if !s.holds() {
		return nil, fmt.Errorf("%q has changed, or is gone", s.path)
	}
	return s.options.Open(s.path)
}

// Shelve releases a large pattern whose file can give it again, which Load will then
// read. The pattern stays if its file is the one to be overwritten, which may be empty.
func (s *Start) Shelve(ctx context.Context, overwritten string) error {
	if s.Pattern == nil || s.FromImage || !s.Stamp.holds() || s.Stamp.names(overwritten) || s.IsSmall(ctx) {
		return nil
	}
	s.shelved = true
	return s.Close()
}

func (s *Start) unshelve() (err error) {
	if !s.shelved {
		return nil
	}
	s.Pattern, err = s.Stamp.Open()
	s.shelved = err != nil
	return err
}
