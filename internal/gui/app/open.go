//go:build cgo && !egl

package app

import (
	"cmp"
	"context"
	"path/filepath"

	"gpulife/internal/workspace/document"
	"gpulife/pattern"
)

func (a *app) open(path string) {
	a.openPattern(document.Stem(path), path, func() (*pattern.Pattern, error) { return openFile(path) })
}

// openPattern replaces the cells. The path is empty unless they come from a file.
func (a *app) openPattern(name, path string, open func() (*pattern.Pattern, error)) {
	a.setRunning(false)
	doing := "Opening " + filepath.Base(cmp.Or(path, name))
	a.replace(doing, func(ctx context.Context, doc *document.Document) (*document.Source, func(), error) {
		opened, err := open()
		if err != nil {
			return nil, nil, err
		}
		source, err := openedSource(ctx, doc, opened)
		if err != nil {
			return nil, nil, err
		}
		source.Name, source.Path = name, path
		restorable := hasEditsToRestore(doc)
		showUse := func() {}
		if path != "" {
			showUse = a.recordUse(path)
		}
		return source, func() {
			a.showNewCells(true)
			showUse()
			if restorable {
				a.panel.Note("Opened " + displayName(*source) + ". Undo restores your unsaved edits.")
			}
			a.warn(opened.Warnings)
		}, nil
	})
}

// hasEditsToRestore is false for a grid too large to copy, whose edits the user is asked about instead.
func hasEditsToRestore(doc *document.Document) bool {
	if !doc.Modified() {
		return false
	}
	copyable, err := doc.Copyable()
	return copyable && err == nil
}
