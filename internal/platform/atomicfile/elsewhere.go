package atomicfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// longestStem leaves room in a file's name for a label and an extension.
const longestStem = 200

// SaveElsewhere saves under a free name, such as far-LABEL.EXTENSION for far.rle, in the first folder that takes it:
// that of wanted, the current one, the home folder or the temporary one. For a stream, wanted is empty.
func SaveElsewhere(wanted, label, extension string, save func(path string) error) (string, error) {
	stem, folders := placesFor(wanted)
	var first error
	for _, folder := range folders {
		path, err := reserve(folder+stem+"-"+label, extension)
		if err == nil {
			if err = save(path); err == nil {
				return path, nil
			}
			_ = os.Remove(path)
		}
		first = cmp.Or(first, err)
	}
	return "", first
}

// WriteSomewhere is [Write] for long work. If that fails, it is [WriteInstead].
func WriteSomewhere(path, label string, produce func(io.Writer) error) error {
	err := Write(path, produce)
	if _, kept := errors.AsType[KeptError](err); kept || err == nil {
		return err
	}
	return WriteInstead(err, path, label, produce)
}

// WriteInstead follows a save that has failed with [SaveElsewhere], and returns a [KeptError] if that works.
func WriteInstead(cause error, wanted, label string, produce func(io.Writer) error) error {
	path, err := SaveElsewhere(wanted, label, filepath.Ext(wanted), func(path string) error {
		return WriteOrDiscard(path, produce)
	})
	if err != nil {
		return fmt.Errorf("%w\nno folder took a file in its place: %w", cause, err)
	}
	return KeptError{cause, path}
}

// placesFor returns folders that are empty or end in a separator.
func placesFor(wanted string) (stem string, folders []string) {
	const separator = string(filepath.Separator)
	// A device has no folder for files, and no name worth keeping.
	if existing, err := os.Stat(wanted); err != nil || existing.Mode().IsRegular() {
		folder, name := filepath.Split(wanted)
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
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, newFileMode)
		if err == nil {
			return path, file.Close()
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		path = fmt.Sprintf("%s-%d%s", stem, number, extension)
	}
}

// HasContent reports whether a save to a path would replace anything.
func HasContent(path string) bool {
	existing, err := os.Stat(path)
	return err == nil && existing.Mode().IsRegular() && existing.Size() > 0
}

// Target is the file that a path leads to, through any links.
func Target(path string) string { return destination{path: path}.followLinks().path }
