//go:build cgo && !egl

package app

import (
	"context"

	"gpulife/internal/gui/catalog"
	"gpulife/internal/gui/panel"
	"gpulife/internal/workspace/document"
	"gpulife/pattern"
)

func (a *app) startBrowsing() {
	a.state.Files = panel.Files{
		Places: catalog.LoadPlaces(), ChangePlaces: a.changePlaces,
		Open: a.open, Stamp: a.stampFile, OpenBuiltIn: a.openBuiltIn, Describe: a.setInfo,
	}
	if path := a.options.Path(); path != "" && catalog.CheckRegular(path) == nil {
		a.recordUse(path)()
	}
}

func (a *app) changePlaces(change func(*catalog.Places)) {
	change(&a.state.Files.Places)
	t := task{name: "Saving the settings", effect: saves}
	a.submit(t, func(context.Context, *document.Document) (func(), error) {
		catalog.ChangePlaces(change)
		return nil, nil
	})
}

// recordUse makes a file recent on the disk, from any goroutine. The main one then calls show.
func (a *app) recordUse(path string) (show func()) {
	catalog.ChangePlaces(func(places *catalog.Places) { places.Use(path) })
	return func() { a.state.Files.Places.Use(path) }
}

func openFile(path string) (*pattern.Pattern, error) {
	if err := catalog.CheckRegular(path); err != nil {
		return nil, err
	}
	return pattern.Open(path)
}

func (a *app) stampFile(path string) {
	a.startPaste(path, func() (*pattern.Pattern, error) { return openFile(path) })
}

func (a *app) openBuiltIn(entry pattern.Entry) { a.openPattern(entry.Name, "", entry.Open) }

func (a *app) setInfo(info pattern.Info) {
	a.change("Changing the details", func(doc *document.Document) error { return doc.Describe(info) })
}
