package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gpulife/internal/platform/gpuloss"
)

// longestStem leaves room in a file's name for the generation and the extension.
const longestStem = 200

// saveFallback saves a snapshot, or a large tree as it is, in the first folder
// that takes it, and returns its path.
func (r *runner) saveFallback(ctx context.Context) (path string, err error) {
	stem, folders := r.fallbackPlaces()
	extension := r.compactExtension()
	var first error
	for _, folder := range folders {
		path, err = reserve(fmt.Sprintf("%s%s-%d", folder, stem, r.engine.Generation()), extension)
		if err == nil {
			err = r.saveAs(ctx, path)
			if err == nil {
				return path, nil
			}
			_ = os.Remove(path)
		}
		if errors.Is(err, gpuloss.ErrLost) {
			return "", err
		}
		first = cmp.Or(first, err)
	}
	return "", fmt.Errorf("no folder took a snapshot in its place: %w", first)
}

// fallbackPlaces returns folders that are empty or end in a separator.
func (r *runner) fallbackPlaces() (stem string, folders []string) {
	const separator = string(filepath.Separator)
	// A stream or a device has no folder for files, and no name worth keeping.
	if existing, err := os.Stat(r.Output); r.Stream == nil && (err != nil || existing.Mode().IsRegular()) {
		folder, name := filepath.Split(r.Output)
		name = strings.TrimSuffix(name, ".gz")
		stem = strings.TrimSuffix(name, filepath.Ext(name))
		folders = append(folders, folder)
	}
	if stem == "" || len(stem) > longestStem {
		stem = "gpulife"
	}
	folders = append(folders, "")
	if home, err := os.UserHomeDir(); err == nil {
		folders = append(folders, home+separator)
	}
	return stem, slices.Compact(append(folders, os.TempDir()+separator))
}

// reserve makes an empty file under a name that was free.
func reserve(stem, extension string) (path string, err error) {
	path = stem + extension
	for number := 2; ; number++ {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			return path, file.Close()
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		path = fmt.Sprintf("%s-%d%s", stem, number, extension)
	}
}
