//go:build cgo && !egl

package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"unicode"

	"gpulife/internal/cells/quadtree"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/gui/document"
	"gpulife/internal/gui/panel"
	"gpulife/internal/platform/atomicfile"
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

// folder is where the dialogs start.
func (a *app) folder() string {
	return filepath.Dir(cmp.Or(a.status.Source.Target, a.status.Source.Path, a.options.Output))
}

// save writes to where these cells were last saved, or to the output, or asks.
// A file that was only opened is never overwritten unasked.
func (a *app) save(then func()) {
	if path := cmp.Or(a.status.Source.Target, a.options.Output); path != "" {
		a.write(path, then)
	} else {
		a.saveAs(then)
	}
}

func (a *app) saveAs(then func()) {
	extension := ".rle"
	if a.status.Engines.OnHash {
		extension = ".mc" // any other format expands the tree
	}
	path := cmp.Or(a.status.Source.Target, filepath.Join(a.folder(), fileName(a.state.Name)+extension))
	if atomicfile.Check(path) != nil { // as in a system's collection of patterns
		path = filepath.Base(path)
	}
	a.panel.AskSave(path, func(path string) { a.write(path, then) })
}

// fileName keeps only characters that every file system accepts.
func fileName(name string) string {
	separates := func(char rune) bool { return !unicode.IsLetter(char) && !unicode.IsDigit(char) && char != '_' }
	words := strings.FieldsFunc(name, separates)
	chars := []rune(strings.Join(words, "-"))
	return cmp.Or(string(chars[:min(len(chars), 48)]), untitled)
}

func (a *app) write(path string, then func()) {
	t := task{name: "Saving " + filepath.Base(path), effect: saves, stoppable: true}
	a.submit(t, func(ctx context.Context, doc *document.Document) (func(), error) {
		header := pattern.HeaderOf(doc.Engine(), doc.Source().Info)
		switch err := pattern.Save(ctx, path, doc.Engine(), header); {
		case errors.Is(err, context.Canceled):
			return nil, err
		case err != nil:
			return func() { a.offerAnotherSave(path, err, then) }, nil
		}
		if format, _ := pattern.FormatOf(path); format == pattern.NPY { // the save has checked the name
			return func() {
				a.panel.Warn("Exported " + filepath.Base(path) +
					". It holds no rule or position, so use Save as to keep your work in another format.")
				if then != nil {
					a.saveAs(then)
				}
			}, nil
		}
		doc.MarkSaved(path)
		showUse := a.recordUse(path)
		census, err := quadtree.Outline(context.WithoutCancel(ctx), doc.Engine())
		return func() {
			showUse()
			a.panel.Tell("Saved " + filepath.Base(path))
			if warning := pattern.SaveWarning(path, header.Rule, census.Bounds); warning != "" {
				a.panel.Warn(warning)
			}
			if then != nil {
				then()
			}
		}, err
	})
}

// offerAnotherSave follows a failed save. It suggests a format that holds the cells.
func (a *app) offerAnotherSave(path string, cause error, then func()) {
	extension := ".lifesnap"
	if a.status.Engines.OnHash && !errors.Is(cause, sparse.ErrCoordinate) {
		extension = ".mc"
	}
	other := filepath.Join(filepath.Dir(path), document.Stem(path)+extension)
	saveAs := func() { a.panel.AskSave(other, func(path string) { a.write(path, then) }) }
	text := fmt.Sprintf("Nothing is lost, and you can choose another format or place (%v).", cause)
	a.panel.Ask("Not saved", text, panel.Answer{Label: "Save as…", Then: saveAs})
}

// screenshot saves the cells in view, without the interface, under a new name.
func (a *app) screenshot() {
	picture, err := a.capture(a.camera.Area().Size())
	if err != nil {
		a.panel.Warn(err.Error())
		return
	}
	folder, name := a.folder(), a.pictureName()
	t := task{name: "Saving the screenshot", effect: saves}
	a.submit(t, func(context.Context, *document.Document) (func(), error) {
		path, err := picturePath(folder, name, ".png")
		if err == nil {
			err = atomicfile.Write(path, func(file io.Writer) error { return png.Encode(file, picture) })
		}
		return func() { a.panel.Tell("Saved " + path) }, err
	})
}

func (a *app) pictureName() string {
	return fmt.Sprintf("%s-%d", fileName(a.state.Name), a.state.Generation)
}

// picturePath returns an unused path in the folder, or else in the current one.
func picturePath(folder, name, extension string) (string, error) {
	path := unusedPath(filepath.Join(folder, name), extension)
	if atomicfile.Check(path) != nil { // as in a system's collection of patterns
		path = unusedPath(name, extension)
	}
	return filepath.Abs(path)
}

func unusedPath(base, extension string) string {
	path := base + extension
	for number := 2; ; number++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprint(base, "-", number, extension)
	}
}
