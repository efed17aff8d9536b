//go:build cgo && !egl

package app

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"sync"

	"gpulife/internal/gui/document"
	"gpulife/life"
	"gpulife/pattern"
)

// patternSource places a pattern, and closes it at the end if it owns it. The
// lock is for a period being confirmed on another goroutine.
func patternSource(config life.Config, opened *pattern.Pattern, owned bool) *document.Source {
	var lock sync.Mutex
	source := &document.Source{Info: opened.Info, Config: config}
	source.Load = func(ctx context.Context, engine life.Engine) error {
		lock.Lock()
		defer lock.Unlock()
		return opened.Place(ctx, engine)
	}
	if owned {
		source.Release = func() {
			lock.Lock()
			defer lock.Unlock()
			_ = opened.Close() // it was only read
		}
	}
	return source
}

// openedSource takes over a pattern, which brings its own rule and universe.
func openedSource(ctx context.Context, doc *document.Document, opened *pattern.Pattern) (*document.Source, error) {
	bytes, err := document.PatternBytes(ctx, opened)
	if err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	config := doc.Config()
	config.Rule, config.Universe = opened.Rule, opened.Universe
	source := patternSource(config, opened, true)
	source.Bytes = bytes
	return source, nil
}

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
