//go:build cgo && !egl

package app

import (
	"gpulife/internal/gui/panel"
	"gpulife/pattern"
)

func (a *app) startBrowsing(settings) {
	a.state.Files = panel.Files{Open: a.open, Stamp: a.stampFile}
}

func (a *app) stampFile(path string) {
	a.startPaste(path, func() (*pattern.Pattern, error) { return pattern.Open(path) })
}
