package video

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"gpulife/internal/platform/atomicfile"
	"gpulife/internal/platform/pngchunk"
)

// A bare %d counts only at the end, so that 50%dense.png is a plain name.
var numberedName = regexp.MustCompile(`^(?s)(?:(.*)(%0[1-9]d)(.*\.(?i:png))|(.*)(%d)(\.(?i:png)))$`)

// numbered saves each frame as a PNG of its own.
type numbered struct {
	folder, before, verb, after string
	next                        int64
}

func newNumbered(path string) (*numbered, bool) {
	folder, name := filepath.Split(path)
	parts := numberedName.FindStringSubmatch(name)
	if parts == nil {
		return nil, false
	}
	if parts[2] == "" {
		parts = parts[3:]
	}
	return &numbered{folder: folder, before: parts[1], verb: parts[2], after: parts[3]}, true
}

func (n *numbered) nextPath() string {
	return n.folder + n.before + fmt.Sprintf(n.verb, n.next) + n.after
}

func (n *numbered) folderIsMissing() bool {
	_, err := os.Stat(n.folder + ".")
	return errors.Is(err, fs.ErrNotExist)
}

func (n *numbered) check() error {
	if n.folderIsMissing() {
		return atomicfile.Check(filepath.Clean(n.folder))
	}
	return atomicfile.Check(n.nextPath())
}

func (n *numbered) start(image.Point, int) error {
	if n.folderIsMissing() {
		return os.Mkdir(n.folder, 0o777)
	}
	return nil
}

func (n *numbered) add(picture *image.RGBA) error {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	err := atomicfile.Write(n.nextPath(), func(out io.Writer) error {
		return encoder.Encode(pngchunk.WithoutCells(out), picture)
	})
	if err == nil {
		n.next++
	}
	return err
}

func (n *numbered) remove() error {
	for n.next > 0 {
		n.next--
		if err := os.Remove(n.nextPath()); err != nil {
			return err
		}
	}
	return nil
}

func (*numbered) finish(string) error { return nil }
func (*numbered) abandon()            {}
