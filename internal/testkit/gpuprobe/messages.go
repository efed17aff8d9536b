//go:build cgo && linux

package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"sync"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"
)

// messages counts what the driver says through KHR_debug, from any of its threads.
type messages struct {
	lock   sync.Mutex
	counts map[string]int
}

// listen must be called on the context's thread.
func listen() *messages {
	m := &messages{counts: map[string]int{}}
	gl.Enable(gl.DEBUG_OUTPUT)
	gl.DebugMessageControl(gl.DONT_CARE, gl.DONT_CARE, gl.DONT_CARE, 0, nil, true)
	gl.DebugMessageCallback(func(_, kind, _, severity uint32, _ int32, text string, _ unsafe.Pointer) {
		m.lock.Lock()
		defer m.lock.Unlock()
		m.counts[fmt.Sprintf("type %#x, severity %#x: %s", kind, severity, text)]++
	}, nil)
	// A driver may keep silent outside a debug context. A mistake on purpose shows whether this one does.
	gl.Enable(0)
	gl.GetError()
	if m.print("a mistake on purpose") == 0 {
		fmt.Fprintln(os.Stderr, "= this driver sends no KHR_debug messages")
	}
	return m
}

// print returns how many different messages have come since it was last called.
func (m *messages) print(during string) int {
	m.lock.Lock()
	defer m.lock.Unlock()
	texts := slices.Sorted(maps.Keys(m.counts))
	for _, text := range texts {
		fmt.Fprintf(os.Stderr, "  KHR_debug, %d times in %s: %s\n", m.counts[text], during, text)
	}
	clear(m.counts)
	return len(texts)
}
