// Package opengl has the OpenGL objects that both stepping and drawing use, and
// the thread that owns a context.
//
// Apart from a Thread's methods, everything here must be called on a thread
// that has a context.
package opengl

import (
	"errors"
	"runtime"
	"sync"

	"gpulife/internal/platform/gpuloss"
)

// ErrClosed is the error of a Thread that has been closed.
var ErrClosed = errors.New("the device is closed")

// Thread makes GL calls for any goroutine.
type Thread struct {
	Context
	// explain adds what the driver says of a GL error.
	explain func(error) error

	turn     sync.Mutex
	requests chan func() error // nil once closed
	results  chan error
}

// NewThread takes a context that has compute shaders, and which no thread may
// have current, until it is closed.
func NewThread(context Context) (*Thread, error) {
	return newThread(context, startComputing, withDriversWords)
}

// NewDrawingThread is NewThread for a context that will only draw.
func NewDrawingThread(context Context) (*Thread, error) {
	return newThread(context, Start, func(err error) error { return err })
}

func newThread(context Context, start func(Context) error, explain func(error) error) (*Thread, error) {
	t := &Thread{Context: context, explain: explain, requests: make(chan func() error), results: make(chan error)}
	go t.serve(t.requests, start)
	if err := <-t.results; err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Thread) serve(requests <-chan func() error, start func(Context) error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	err := start(t.Context)
	if err == nil {
		t.results <- nil
		t.answer(requests)
	}
	t.Release()
	t.results <- err
}

func (t *Thread) answer(requests <-chan func() error) {
	// After a GL error no cell can be trusted, so the error stays.
	var broken error
	for request := range requests {
		var err error
		if broken == nil {
			err = request()
			broken = t.pendingError()
		}
		_, canDraw := errors.AsType[gpuloss.FailedCheck](err)
		if errors.Is(err, ErrLost) && !canDraw {
			broken = err
		}
		if broken != nil {
			err = broken
		}
		t.results <- err
	}
}

func (t *Thread) pendingError() error {
	if err := PendingError(); err != nil {
		return t.explain(err)
	}
	return nil
}

// Do runs work on the thread, and reports any GL error that it caused.
func (t *Thread) Do(work func() error) error {
	t.turn.Lock()
	defer t.turn.Unlock()
	if t.requests == nil {
		return ErrClosed
	}
	t.requests <- work
	return <-t.results
}

// Free runs a function that frees objects, unless they have gone with the context.
func (t *Thread) Free(free func()) error {
	err := t.Do(func() error {
		free()
		return nil
	})
	if errors.Is(err, ErrClosed) {
		return nil
	}
	return err
}

// Close gives up the context. It may be called again.
func (t *Thread) Close() error {
	t.turn.Lock()
	defer t.turn.Unlock()
	if t.requests == nil {
		return nil
	}
	close(t.requests)
	t.requests = nil
	return <-t.results
}
