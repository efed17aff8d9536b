//go:build !linux || !cgo

// Package egl makes an OpenGL context with no display, on Linux.
package egl

import (
	"errors"
	"runtime"
	"unsafe"
)

// Context is never made on this system.
type Context interface {
	MakeCurrent() error
	Release()
	ProcAddress(name string) unsafe.Pointer
}

var errNotLinux = func() error {
	if runtime.GOOS == "darwin" {
		return errors.New("macOS has no compute shaders")
	}
	return errors.New("only Linux has OpenGL without a window")
}()

// New always fails on this system.
func New(int) (Context, error) { return nil, errNotLinux }

// Count always fails on this system.
func Count() (int, error) { return 0, errNotLinux }

// NewOn always fails on this system.
func NewOn(int) (Context, error) { return nil, errNotLinux }

// NewForDrawing always fails on this system.
func NewForDrawing(int) (Context, error) { return nil, errNotLinux }
