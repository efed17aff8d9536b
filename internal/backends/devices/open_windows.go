//go:build cgo && !egl

package devices

import (
	"errors"
	"runtime"
	"sync"

	"gpulife/internal/backends"
	_ "gpulife/internal/platform/optimus" // Asks for a laptop's discrete GPU.
	"gpulife/internal/platform/window"
)

// windowThread makes and closes the hidden windows. Windows ties each to the thread
// that made it, while a program may open and close a device on any goroutine.
var windowThread = sync.OnceValue(func() chan<- func() {
	requests := make(chan func())
	go func() {
		runtime.LockOSThread()
		for request := range requests {
			request()
		}
	}()
	return requests
})

func onWindowThread(work func()) {
	done := make(chan struct{})
	windowThread() <- func() {
		work()
		close(done)
	}
	<-done
}

// Open opens the device of a hidden window, as Windows has no EGL.
func Open(options backends.Options) (backends.Device, error) {
	var hidden *window.Hidden
	var err error
	onWindowThread(func() { hidden, err = window.OpenHidden() })
	if err != nil {
		return nil, err
	}
	closeWindow := func() { onWindowThread(hidden.Close) }
	device, err := Attach(hidden)
	if err != nil {
		closeWindow()
		return nil, err
	}
	device.closeWindow = closeWindow
	if err := CheckOnly(options.Device, device.Info().Name); err != nil {
		return nil, errors.Join(err, device.Close())
	}
	return device, nil
}
