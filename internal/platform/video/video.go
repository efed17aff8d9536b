// Package video writes pictures one at a time, in constant memory: as an MP4 or
// a WebM through ffmpeg, or as numbered PNGs.
package video

import (
	"errors"
	"fmt"
	"image"
)

// MaxSide is the most pixels that a side of an MP4 or a WebM may have.
const MaxSide = 8192

var errFinished = errors.New("the video is already finished")

// format is one way to store the frames.
type format interface {
	check() error
	start(size image.Point, framesPerSecond int) error
	add(picture *image.RGBA) error
	finish(path string) error
	abandon()
}

// formatOf returns nil for a name that is not a video's.
func formatOf(path string) format {
	if movie, ok := newMovie(path); ok {
		return movie
	}
	if frames, ok := newNumbered(path); ok {
		return frames
	}
	return nil
}

// Supports reports whether a name ends in .mp4 or .webm, or is one such as frames/%05d.png.
func Supports(path string) bool { return formatOf(path) != nil }

// IsMovie reports whether a name ends in .mp4 or .webm.
func IsMovie(path string) bool {
	_, ok := newMovie(path)
	return ok
}

// Check reports why Open would fail whatever the size. It leaves nothing behind.
func Check(path string) error {
	to := formatOf(path)
	if to == nil {
		return fmt.Errorf("cannot save %q: a video's name ends in .mp4 or .webm, or is like frames/%%05d.png", path)
	}
	return to.check()
}

// Writer is a video that is being written. One goroutine at a time may use it.
type Writer struct {
	// to is nil once the video is finished or abandoned.
	to     format
	path   string
	size   image.Point
	frames int64
}

// Open starts a video of opaque pictures of one size. It waits for a trial run of
// ffmpeg. Players need even sides, so a movie repeats an odd last row or column.
// Numbered PNGs count from 0, and their folder is made if it is missing.
func Open(path string, size image.Point, framesPerSecond int) (*Writer, error) {
	if size.X < 1 || size.Y < 1 || framesPerSecond < 1 {
		return nil, fmt.Errorf("a video cannot have %dx%d pixels and %d frames per second",
			size.X, size.Y, framesPerSecond)
	}
	if err := Check(path); err != nil {
		return nil, err
	}
	to := formatOf(path)
	if err := to.start(size, framesPerSecond); err != nil {
		return nil, err
	}
	return &Writer{to: to, path: path, size: size}, nil
}

// Add appends a picture, which the caller may then reuse. It waits while the encoder is behind.
func (w *Writer) Add(picture *image.RGBA) error {
	if w.to == nil {
		return errFinished
	}
	if size := picture.Rect.Size(); size != w.size {
		return fmt.Errorf("a frame of %dx%d does not fit a video of %dx%d", size.X, size.Y, w.size.X, w.size.Y)
	}
	if err := w.to.add(picture); err != nil {
		return err
	}
	w.frames++
	return nil
}

// Frames is the number of pictures added.
func (w *Writer) Frames() int64 { return w.frames }

// Close finishes the video. Only then does a movie replace an older file.
// If it cannot, it is kept under a name that the error gives.
func (w *Writer) Close() error { return w.CloseAs(w.path) }

// CloseAs is Close with another name for a movie.
func (w *Writer) CloseAs(path string) error {
	if w.to == nil {
		return errFinished
	}
	defer w.Abandon()
	if w.frames == 0 {
		return fmt.Errorf("cannot save %q: the video has no frames", w.path)
	}
	return w.to.finish(path)
}

// Abandon drops an unfinished movie; numbered PNGs stay. After Close it does nothing.
func (w *Writer) Abandon() {
	if w.to != nil {
		w.to.abandon()
		w.to = nil
	}
}

// Discard is Abandon that also removes numbered PNGs.
func (w *Writer) Discard() error {
	defer w.Abandon()
	if frames, ok := w.to.(*numbered); ok {
		return frames.remove()
	}
	return nil
}
