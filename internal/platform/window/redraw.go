//go:build cgo && !egl

package window

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// redrawGap is the least time between frames that are drawn from a callback, so
// that a burst of events makes one frame.
const redrawGap = 8 * time.Millisecond

// dragState is what drawing from a callback needs, while the system keeps the main thread.
type dragState struct {
	// due is zero unless the main thread is taking events. GLFW's other calls can
	// also make callbacks, in the middle of a frame.
	due   time.Time
	timer dragTimer
}

func (d *dragState) begin() { d.due = time.Now().Add(redrawGap) }

func (d *dragState) end() {
	d.due = time.Time{}
	d.timer.stop()
}

func (w *Window) poll() {
	w.drag.begin()
	w.drag.timer.start(w.redraw)
	glfw.PollEvents()
	w.drag.end()
}

func (w *Window) onRefresh() {
	w.exposed = true
	if !w.drag.due.IsZero() {
		w.drag.timer.start(w.redraw)
		w.redraw()
	}
}

func (w *Window) redraw() {
	if w.Redraw == nil || w.drag.due.IsZero() || time.Now().Before(w.drag.due) {
		return
	}
	w.drag.due = time.Time{}
	defer w.drag.begin()
	// Wake must stay out of GLFW meanwhile. The event that led here ends the wait anyway.
	w.mutex.Lock()
	w.waiting = false
	w.mutex.Unlock()
	w.exposed = true
	w.measure()
	w.Redraw()
}
