//go:build cgo

package devices

import (
	"gpulife/internal/platform/opengl"
	"gpulife/internal/view/draw"
	"gpulife/internal/view/scene"
)

// drawingThread is the Drawer of a context that has no compute shaders.
type drawingThread struct{ *opengl.Thread }

func (d drawingThread) NewImager() scene.Imager { return draw.NewImager(nil) }

func (d drawingThread) NewScreen() (scene.Screen, error) { return draw.NewOffscreen(d.Thread), nil }

func (d drawingThread) checkComputing() error { return d.Do(opengl.CheckComputing) }
