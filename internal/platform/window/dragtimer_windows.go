//go:build cgo && !egl

package window

import "syscall"

var (
	user32    = syscall.NewLazyDLL("user32.dll")
	setTimer  = user32.NewProc("SetTimer")
	killTimer = user32.NewProc("KillTimer")
)

// onTimer is what the one timer calls. A process can make only so many callbacks, so there is one.
var (
	onTimer       func()
	timerCallback = syscall.NewCallback(func(_, _, _, _ uintptr) uintptr {
		onTimer()
		return 0
	})
)

// dragTimer ticks inside Windows' own loop, which asks for no refresh while a
// window is only moved or held.
type dragTimer struct{ id uintptr }

// start does nothing if it fails, and the picture then stands still during a drag.
func (t *dragTimer) start(tick func()) {
	const milliseconds = 10
	if t.id == 0 {
		onTimer = tick
		t.id, _, _ = setTimer.Call(0, 0, milliseconds, timerCallback)
	}
}

func (t *dragTimer) stop() {
	if t.id != 0 {
		_, _, _ = killTimer.Call(0, t.id)
		t.id = 0
	}
}
