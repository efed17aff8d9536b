//go:build cgo && (egl || !(windows || darwin))

package devices

import (
	"fmt"

	"gpulife/internal/platform/egl"
	"gpulife/internal/platform/opengl"
)

func openDrawer() (fallbackDrawer, error) {
	thread, err := openDrawingThread()
	if err != nil {
		return nil, fmt.Errorf("%w; on Linux, Mesa's software driver is enough", err)
	}
	return drawingThread{thread}, nil
}

func openDrawingThread() (*opengl.Thread, error) {
	context, err := egl.NewForDrawing(0)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", opengl.ErrCannotDraw, err)
	}
	return opengl.NewDrawingThread(context)
}
