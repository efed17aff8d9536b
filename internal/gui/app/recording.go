//go:build cgo && !egl

package app

import (
	"fmt"
	"image"
	"time"

	"gpulife/internal/gui/worker"
	"gpulife/internal/view/scene"
)

func (a *app) switchRecording() {
	switch {
	case a.state.Recording:
		a.stopRecording()
	case a.recorder != nil:
		a.panel.Note("The last video is still being saved.")
	default:
		path, err := picturePath(a.folder(), a.pictureName(), ".mp4")
		if err != nil {
			a.panel.Warn(err.Error())
			return
		}
		a.recorder = startRecorder(path, a.camera.Area().Size(), a.window.Wake)
		a.state.Recording = true
		a.recordFrame()
	}
}

func (a *app) stopRecording() {
	if a.state.Recording {
		a.state.Recording = false
		close(a.recorder.frames)
	}
}

// recordFrame adds the cells in view to the video, if it wants a frame.
func (a *app) recordFrame() {
	now := time.Now()
	if !a.state.Recording || !a.recorder.wants(now) {
		return
	}
	frame, err := a.capture(a.recorder.size)
	if err != nil {
		a.panel.Warn("Recording stopped: " + err.Error())
		a.stopRecording()
		return
	}
	a.recorder.add(frame, now)
	a.state.Recorded = time.Duration(a.recorder.added) * time.Second / videoRate
}

// capture draws the cells in view without the interface, scaled to cover a size.
func (a *app) capture(size image.Point) (*image.RGBA, error) {
	through := a.camera
	if area := through.Area(); area.Size() != size {
		growth := max(float64(size.X)/float64(area.Dx()), float64(size.Y)/float64(area.Dy()))
		through.Resize(image.Rectangle{Max: size}, a.window.Scale()*max(growth, 1))
		through.ZoomAbout(through.Middle(), a.camera.Zoom()*growth)
	}
	item := a.layer(worker.Cells, &through)
	item.Layer.At = image.Point{}
	return a.screen.Capture(scene.Frame{Width: size.X, Height: size.Y, Items: []scene.Item{item}})
}

// collectRecording tells the user of a video that has been finished or has failed, and reports whether one has.
func (a *app) collectRecording() bool {
	if a.recorder == nil || len(a.recorder.result) == 0 {
		return false
	}
	path := a.recorder.path
	if err := a.finishRecording(); err != nil {
		a.panel.Warn(err.Error())
	} else {
		a.panel.Tell("Saved " + path)
	}
	return true
}

// finishRecording waits for the file of any video.
func (a *app) finishRecording() error {
	if a.recorder == nil {
		return nil
	}
	a.stopRecording()
	a.recorder.running.Wait()
	err := <-a.recorder.result
	a.recorder = nil
	if err != nil {
		return fmt.Errorf("not recorded: %w", err)
	}
	return nil
}
