//go:build cgo && (!windows || egl)

package devices

import "gpulife/internal/platform/egl"

// List opens each device in turn, best first, as only an open one tells its name.
func List() []Listed {
	// Without EGL there are none, and Open says why.
	count, _ := egl.Count()
	list := make([]Listed, count)
	for number := range list {
		list[number] = inspect(attachEGL(egl.NewOn(number)))
	}
	return list
}
