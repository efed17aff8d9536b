package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"gpulife/internal/cells/frozen"
	"gpulife/internal/platform/gpuloss"
	"gpulife/internal/workspace/document"
	"gpulife/pattern"
)

// Input is a pattern that has not been read yet.
type Input struct {
	// Path is empty unless it is a file.
	Name, Path string
	Read       func() (*pattern.Pattern, error)
	// Unsaved says that it holds recovered edits.
	Unsaved bool
}

// File is the pattern at a path.
func File(path string) Input {
	return Input{Name: document.Stem(path), Path: path, Read: func() (*pattern.Pattern, error) {
		if err := CheckRegular(path); err != nil {
			return nil, err
		}
		return pattern.Open(path)
	}}
}

// CheckRegular refuses a pipe or a device, which could keep a reader waiting for ever.
func CheckRegular(path string) error {
	stat, err := os.Stat(path)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return fmt.Errorf("there is no file %s", path)
	case err == nil && stat.IsDir():
		return fmt.Errorf("%s is a folder, not a file", path)
	case err == nil && !stat.Mode().IsRegular():
		return fmt.Errorf("%s is a pipe or a device, not a file", path)
	}
	return err
}

// Open replaces everything with a pattern, which brings its own rule and universe.
type Open Input

func (c Open) apply(ctx context.Context, w *Workspace) error {
	if err := w.checkEditsAreSafe(); err != nil {
		return err
	}
	source, err := openSource(ctx, Input(c), w.doc.Config())
	if err != nil && c.Unsaved {
		return fmt.Errorf("the edits cannot be restored: %w", err)
	} else if err != nil {
		return err
	}
	restorable := w.doc.Modified() && !w.discarding
	if err := w.doc.Restart(ctx, source); err != nil {
		return err
	}
	w.selection = document.Selection{}
	w.result.Restorable = restorable
	w.warn(source.Pattern.Warnings...)
	return nil
}

// SaveError reports a save that another name or format might mend.
type SaveError struct {
	error
	Path string
	// Refused says that the file holds more than was read from it.
	Refused bool
}

func (e SaveError) Unwrap() error { return e.error }

// Save writes the cells to Path, or else to the file that may be written without asking.
// If there is neither, Result.Saved is empty.
type Save struct{ Path string }

func (c Save) apply(ctx context.Context, w *Workspace) error {
	path := cmp.Or(c.Path, w.doc.SavePath())
	if path == "" {
		return nil
	}
	source := w.doc.Source()
	if err := source.CheckOverwrite(path); err != nil {
		return SaveError{error: err, Path: path, Refused: true}
	}
	header := pattern.HeaderOf(w.doc.Engine(), source.Info)
	switch err := pattern.Save(ctx, path, w.doc.Engine(), header); {
	case errors.Is(err, context.Canceled), errors.Is(err, gpuloss.ErrLost):
		return err
	case err != nil:
		return SaveError{error: err, Path: path}
	}
	w.doc.MarkSaved(path)
	w.result.Saved, w.result.Done = path, "Saved "+filepath.Base(path)
	census, err := frozen.Outline(context.WithoutCancel(ctx), w.doc.Engine())
	if warning := pattern.SaveWarning(path, header.Rule, census.Bounds); warning != "" {
		w.warn(warning)
	}
	return err
}
