// Package configdir keeps small files in the user's configuration folder.
package configdir

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"

	"gpulife/internal/platform/atomicfile"
)

const largestFile = 1 << 20

// Path returns where a file or folder of ours belongs. It need not exist.
func Path(name string) (string, error) {
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, "gpulife", name), err
}

// Load reads a JSON file over the defaults. A missing or damaged file leaves them as they are.
func Load[T any](name string, defaults T) T {
	path, pathErr := Path(name)
	info, err := os.Stat(path)
	// To open a pipe would wait for its writer.
	if pathErr != nil || err != nil || !info.Mode().IsRegular() || info.Size() > largestFile {
		return defaults
	}
	loaded := defaults
	if text, err := os.ReadFile(path); err != nil || json.Unmarshal(text, &loaded) != nil {
		return defaults
	}
	return loaded
}

// Save replaces a JSON file, and returns its path.
func Save[T any](name string, value T) (string, error) {
	path, err := Path(name)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	return path, atomicfile.WriteOrDiscard(path, func(file io.Writer) error {
		encoder := json.NewEncoder(file)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
	})
}
