//go:build cgo && !egl

package app

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"gpulife/internal/cells/sparse"
	"gpulife/internal/gui/panel"
	"gpulife/internal/platform/atomicfile"
	"gpulife/internal/workspace"
	"gpulife/internal/workspace/document"
)

// folder is where the dialogs start.
func (a *app) folder() string {
	return filepath.Dir(cmp.Or(a.status.Source.Target, a.status.Source.Path, a.options.Output))
}

// saving returns the task of a save, which asks for a name if the document has no file that it may write.
// It calls then, if that is not nil, once the work is saved.
func (a *app) saving(then func()) task {
	t := task{name: "Saving", effect: saves, stoppable: true}
	t.then = func(result workspace.Result) {
		if result.Saved == "" {
			a.askSave(a.suggestedPath(), t)
			return
		}
		a.changePlaces(using(result.Saved))
		if then != nil {
			then()
		}
	}
	return t
}

func (a *app) askSave(suggestion string, t task) {
	a.panel.AskSave(suggestion, func(path string) {
		t.name = "Saving " + filepath.Base(path)
		a.do(t, workspace.Save{Path: path})
	})
}

func (a *app) suggestedPath() string {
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
	return path
}

// fileName keeps only characters that every file system accepts.
func fileName(name string) string {
	separates := func(char rune) bool { return !unicode.IsLetter(char) && !unicode.IsDigit(char) && char != '_' }
	words := strings.FieldsFunc(name, separates)
	chars := []rune(strings.Join(words, "-"))
	return cmp.Or(string(chars[:min(len(chars), 48)]), workspace.Untitled)
}

// offerAnotherSave follows a failed save. It suggests a name that is free, or a format that holds the cells.
func (a *app) offerAnotherSave(failure workspace.SaveError, t task) {
	extension := ".lifesnap"
	if a.status.Engines.OnHash && !errors.Is(failure, sparse.ErrCoordinate) {
		extension = ".mc"
	}
	other := filepath.Join(filepath.Dir(failure.Path), document.Stem(failure.Path)+extension)
	text := fmt.Sprintf("Nothing is lost, and you can choose another format or place (%v).", failure)
	if failure.Refused {
		other, text = a.suggestedPath(), fmt.Sprintf("Nothing is lost, but %v.", failure)
	}
	a.panel.Ask("Not saved", text, panel.Answer{Label: "Save as…", Then: func() { a.askSave(other, t) }})
}
