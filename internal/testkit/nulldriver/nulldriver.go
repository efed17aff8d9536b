//go:build cgo

// Package nulldriver is an OpenGL driver that does no work and counts what it is
// asked, for measuring and testing the host's share of stepping. It passes for a
// real GPU on which no tile ever sleeps or spreads. Every cell that it gives back
// is dead, so it passes the engine's checks only under a rule in which all die.
//
// The gl package loads one driver per process, so a test binary that uses this
// one can use no other.
package nulldriver

/*
#include <stdlib.h>
#include "driver.h"
*/
import "C"

import "unsafe"

// Context is a gpu.Context. Only one may be in use at a time.
type Context struct{}

// MakeCurrent does nothing.
func (Context) MakeCurrent() error { return nil }

// Release does nothing.
func (Context) Release() {}

// ProcAddress has an answer for every name.
func (Context) ProcAddress(name string) unsafe.Pointer {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	return C.addressOf(text)
}

// SetModelled makes each wait last until an H200 might have done the work, by the model in driver.c.
func SetModelled(modelled bool) {
	C.modelled = 0
	if modelled {
		C.modelled = 1
	}
}

// Counts is what the driver has been asked.
type Counts struct {
	Calls, Dispatches, Barriers, Uploads, ReadBacks, Waits int
	// Stalls are the waits and read-backs that leave a GPU with nothing to do.
	Stalls int
	// Requests counts the calls to the device's thread, each of which ends in glGetError.
	Requests int
	// MissingBarriers and Overruns are faults: uses that might not see what a
	// shader wrote or that might overtake a copy, and reaching past the end of a buffer.
	MissingBarriers, Overruns int
	// DirectReads are of a buffer that shaders use, which a driver may then move off the GPU.
	DirectReads int
}

// TakeCounts returns the counts since it was last called.
func TakeCounts() Counts {
	c := C.counts
	C.counts = C.Counts{}
	return Counts{
		Calls: int(c.calls), Dispatches: int(c.dispatches), Uploads: int(c.uploads), ReadBacks: int(c.readBacks),
		Barriers: int(c.barriers), Waits: int(c.waits), Stalls: int(c.stalls), Requests: int(c.requests),
		MissingBarriers: int(c.missingBarriers), Overruns: int(c.overruns), DirectReads: int(c.directReads),
	}
}
