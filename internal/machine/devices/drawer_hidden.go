//go:build cgo && !egl && (windows || darwin)

package devices

import (
	"gpulife/internal/platform/opengl"
	"gpulife/internal/platform/window"
)

// hiddenDrawer draws with the context of a hidden window, on systems that have no EGL.
type hiddenDrawer struct {
	drawingThread
	hidden *window.Hidden
}

func openDrawer() (fallbackDrawer, error) {
	hidden, err := window.OpenHidden()
	if err != nil {
		return nil, err
	}
	thread, err := opengl.NewDrawingThread(hidden)
	if err != nil {
		hidden.Close()
		return nil, err
	}
	return hiddenDrawer{drawingThread{thread}, hidden}, nil
}

func (d hiddenDrawer) Close() error {
	defer d.hidden.Close()
	return d.drawingThread.Close()
}
