//go:build cgo && !egl

package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"gpulife/internal/cells/frozen"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/gui/panel"
	"gpulife/internal/platform/atomicfile"
	"gpulife/internal/platform/gpuloss"
	"gpulife/internal/workspace/document"
	"gpulife/pattern"
)

// folder is where the dialogs start.
func (a *app) folder() string {
	return filepath.Dir(cmp.Or(a.status.Source.Target, a.status.Source.Path, a.options.Output))
}

// save asks for a name, unless the document has a file that it may write.
func (a *app) save(then func()) {
	t := task{name: "Saving", effect: saves, stoppable: true}
	a.submit(t, func(ctx context.Context, doc *document.Document) (func(), error) {
		path := doc.SavePath()
		if path == "" {
			return func() { a.saveAs(then) }, nil
		}
		return a.write(ctx, doc, path, then)
	})
}

func (a *app) saveAs(then func()) {
	extension := ".rle"
	if a.status.Engines.OnHash {
		extension = ".mc" // any other format expands the tree
	}
	path := cmp.Or(a.status.Source.Target, filepath.Join(a.folder(), fileName(a.state.Name)+extension))
	if a.status.Source.CheckOverwrite(path) != nil {
		path = strings.TrimSuffix(path, extension) + "-edited" + extension
	}
	if atomicfile.Check(path) != nil { // as in a system's collection of patterns
		path = filepath.Base(path)
	}
	a.panel.AskSave(path, func(path string) { a.saveTo(path, then) })
}

// fileName keeps only characters that every file system accepts.
func fileName(name string) string {
	separates := func(char rune) bool { return !unicode.IsLetter(char) && !unicode.IsDigit(char) && char != '_' }
	words := strings.FieldsFunc(name, separates)
	chars := []rune(strings.Join(words, "-"))
	return cmp.Or(string(chars[:min(len(chars), 48)]), untitled)
}

func (a *app) saveTo(path string, then func()) {
	t := task{name: "Saving " + filepath.Base(path), effect: saves, stoppable: true}
	a.submit(t, func(ctx context.Context, doc *document.Document) (func(), error) {
		return a.write(ctx, doc, path, then)
	})
}

// write runs on the worker. Its reply calls then, if that is not nil, once the work is saved.
func (a *app) write(ctx context.Context, doc *document.Document, path string, then func()) (reply func(), err error) {
	source := doc.Source()
	if err := source.CheckOverwrite(path); err != nil {
		saveAs := panel.Answer{Label: "Save as…", Then: func() { a.saveAs(then) }}
		return func() { a.panel.Ask("Not saved", "Nothing is lost, but "+err.Error()+".", saveAs) }, nil
	}
	header := pattern.HeaderOf(doc.Engine(), source.Info)
	switch err := pattern.Save(ctx, path, doc.Engine(), header); {
	case errors.Is(err, context.Canceled), errors.Is(err, gpuloss.ErrLost):
		return nil, err
	case err != nil:
		return func() { a.offerAnotherSave(path, err, then) }, nil
	}
	doc.MarkSaved(path)
	showUse := a.recordUse(path)
	census, err := frozen.Outline(context.WithoutCancel(ctx), doc.Engine())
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
}

// offerAnotherSave follows a failed save. It suggests a format that holds the cells.
func (a *app) offerAnotherSave(path string, cause error, then func()) {
	extension := ".lifesnap"
	if a.status.Engines.OnHash && !errors.Is(cause, sparse.ErrCoordinate) {
		extension = ".mc"
	}
	other := filepath.Join(filepath.Dir(path), document.Stem(path)+extension)
	saveAs := func() { a.panel.AskSave(other, func(path string) { a.saveTo(path, then) }) }
	text := fmt.Sprintf("Nothing is lost, and you can choose another format or place (%v).", cause)
	a.panel.Ask("Not saved", text, panel.Answer{Label: "Save as…", Then: saveAs})
}
