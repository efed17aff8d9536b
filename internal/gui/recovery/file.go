// Package recovery keeps a window's unsaved edits in a file, and finds the files
// that other windows have left.
//
// Each recovery file is a snapshot, or macrocell for a large tree, with a lock file
// beside it. A window holds the lock of its own files and of those that it offers,
// and touches no others. The system frees a lock however its holder ends.
package recovery

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"gpulife/internal/cells/frozen"
	"gpulife/internal/platform/atomicfile"
	"gpulife/internal/platform/configdir"
	"gpulife/life"
	"gpulife/pattern"
)

const (
	cellsExtension = ".lifesnap"
	lockExtension  = ".lock"
	// namePrefix starts the first comment, which holds the window's name for the cells.
	// The header's own name is for patterns that came with one.
	namePrefix = "Unsaved edits to: "
)

var errLocked = errors.New("another window has the recovery file")

// file is a recovery file whose lock is held. It need not exist.
type file struct {
	path string
	lock *flock.Flock
}

func folder() (string, error) { return configdir.Path("recovery") }

// ensure makes a file ready to write. Given nil, it claims a new one.
func ensure(f *file) (*file, error) {
	folder, err := folder()
	if err != nil {
		return f, err
	}
	// The folder may have been removed since the last write.
	if err := os.MkdirAll(folder, 0o700); err != nil || f != nil {
		return f, err
	}
	return claim(filepath.Join(folder, time.Now().Format("2006-01-02-150405-")+rand.Text()[:8]))
}

// claim takes the lock of the file with the given path, less its extension.
func claim(stem string) (*file, error) {
	lock := flock.New(stem + lockExtension)
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot lock the recovery file: %w", err)
	}
	if !locked {
		return nil, errLocked
	}
	return &file{stem + cellsExtension, lock}, nil
}

// release leaves the lock file for as long as there are cells. Otherwise two
// windows could each lock a file of that name.
func (f *file) release() {
	_, err := os.Lstat(f.path)
	_ = f.lock.Unlock() // it ends with the process in any case
	if errors.Is(err, fs.ErrNotExist) {
		_ = os.Remove(f.lock.Path()) // or a later start does
	}
}

func (f *file) remove() error {
	if err := os.Remove(f.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot remove the recovery file: %w", err)
	}
	return nil
}

func (f *file) write(ctx context.Context, cells life.Reader, header pattern.Header, name string) error {
	header.Comments = append([]string{namePrefix + name}, header.Comments...)
	format := pattern.Snapshot
	if frozen.SuitsMacrocell(cells) {
		// The name stays, so that one file replaces the last. Reading goes by content.
		format = pattern.Macrocell
	}
	return atomicfile.WriteOrDiscard(f.path, func(w io.Writer) error {
		return pattern.Write(ctx, w, format, cells, header)
	})
}

// cutName takes out the comment that write adds.
func cutName(comments []string) (name string, rest []string) {
	if len(comments) == 0 {
		return "", nil
	}
	name, found := strings.CutPrefix(comments[0], strings.TrimSpace(namePrefix))
	if !found {
		return "", comments
	}
	return strings.TrimSpace(name), comments[1:]
}
