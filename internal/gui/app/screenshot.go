//go:build cgo && !egl

package app

import (
	"context"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"

	"gpulife/internal/platform/atomicfile"
	"gpulife/internal/platform/pngchunk"
	"gpulife/internal/workspace"
)

// screenshot saves the cells in view, without the interface, under a new name.
func (a *app) screenshot() {
	picture, err := a.capture(a.camera.Area().Size())
	if err != nil {
		a.panel.Warn(err.Error())
		return
	}
	folder, name := a.folder(), a.pictureName()
	t := task{name: "Saving the screenshot", effect: saves}
	a.submit(t, func(context.Context, *workspace.Workspace) (func(), error) {
		path, err := picturePath(folder, name, ".png")
		if err == nil {
			err = atomicfile.Write(path, func(file io.Writer) error {
				return png.Encode(pngchunk.WithoutCells(file), picture)
			})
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
