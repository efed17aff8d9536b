//go:build cgo && linux

package main

/*
#include <stdlib.h>
#include "calls.h"
*/
import "C"

import (
	"time"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"

	"gpulife/internal/platform/opengl"
)

// timedContext is a context whose slow calls can be recorded.
type timedContext struct{ opengl.Context }

func (c timedContext) ProcAddress(name string) unsafe.Pointer {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	return C.wrap(text, c.Context.ProcAddress(name))
}

// span counts from the start of the recording.
type span struct{ began, ended time.Duration }

func (s span) length() time.Duration { return s.ended - s.began }

type call struct {
	name      string
	size      int64
	host, gpu span
}

const mostCalls = C.MOST_CALLS

// recording holds the two clocks' readings at one moment. Use it on the context's thread.
type recording struct{ hostStart, gpuStart int64 }

func startRecording() (r recording) {
	if C.queries[0] == 0 {
		gl.GenQueries(int32(len(C.queries)), (*uint32)(&C.queries[0]))
	}
	gl.GetInteger64v(gl.TIMESTAMP, &r.gpuStart)
	r.hostStart = int64(C.hostTime())
	C.callCount, C.recording = 0, 1
	return r
}

func (r recording) stop() (calls []call) {
	C.recording = 0
	onHost := func(reading C.int64_t) time.Duration { return time.Duration(int64(reading) - r.hostStart) }
	onGPU := func(query C.unsigned) time.Duration {
		var reading int64
		gl.GetQueryObjecti64v(uint32(query), gl.QUERY_RESULT, &reading)
		return time.Duration(reading - r.gpuStart)
	}
	for i, c := range C.calls[:C.callCount] {
		calls = append(calls, call{
			name: C.GoString(c.name), size: int64(c.size),
			host: span{onHost(c.began), onHost(c.ended)},
			gpu:  span{onGPU(C.queries[2*i]), onGPU(C.queries[2*i+1])},
		})
	}
	return calls
}
