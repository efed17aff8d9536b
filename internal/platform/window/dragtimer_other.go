//go:build cgo && !egl && !windows

package window

// dragTimer is needed only on Windows.
type dragTimer struct{}

func (*dragTimer) start(func()) {}

func (*dragTimer) stop() {}
