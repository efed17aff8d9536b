//go:build cgo

// Package lossydriver makes a real OpenGL driver lose one call.
//
// The gl package loads one driver per process, so a test binary that uses this
// one can use no other.
package lossydriver

// #include "driver.h"
import "C"

import (
	"slices"
	"unsafe"

	"gpulife/internal/platform/opengl"
)

// Functions are those whose calls can be lost.
var Functions = [C.MOST_FUNCTIONS]string{
	"glDispatchCompute", "glDispatchComputeIndirect", "glUniform1uiv", "glUseProgram",
	"glBufferData", "glCopyBufferSubData", "glGetBufferSubData", "glTexSubImage2D", "glCopyImageSubData",
	"glBindBuffer", "glBindBufferBase", "glBindImageTexture",
}

// Context wraps a real one.
type Context struct{ opengl.Context }

// ProcAddress implements gpu.Context.
func (c Context) ProcAddress(name string) unsafe.Pointer {
	address := c.Context.ProcAddress(name)
	if number := slices.Index(Functions[:], name); number >= 0 {
		return C.wrap(C.int(number), address)
	}
	return address
}

// Lose starts counting again, and will lose a function's nth call from 1. With 0, it loses none.
func Lose(function, nth int) {
	for i := range C.functions {
		C.functions[i].calls = 0
		C.functions[i].lost = 0
	}
	C.functions[function].lost = C.long(nth)
}

// Calls counts those of each function since Lose.
func Calls() (calls [len(Functions)]int) {
	for i := range calls {
		calls[i] = int(C.functions[i].calls)
	}
	return calls
}
