//go:build cgo && (egl || !(windows || darwin))

package devices

import (
	"fmt"

	"gpulife/internal/platform/egl"
	"gpulife/internal/platform/opengl"
)

func openDrawer() (fallbackDrawer, error) {
	context, err := egl.NewForDrawing(0)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", opengl.ErrCannotDraw, err)
	}
	thread, err := opengl.NewDrawingThread(context)
	if err != nil {
		return nil, err
	}
	return drawingThread{thread}, nil
}
