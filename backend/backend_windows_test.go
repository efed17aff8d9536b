//go:build cgo

package backend_test

import (
	"runtime"
	"testing"

	"gpulife/backend"
	"gpulife/internal/testkit/lifetest"
)

// The gpu package's own tests open their device through EGL, which Windows lacks.
func TestTheShaderConformsInAHiddenWindow(t *testing.T) {
	// The window ends with the thread that made it.
	runtime.LockOSThread()
	lifetest.Run(t, open(t, backend.Options{Engine: "gpu"}).NewEngine, lifetest.Options{Cases: 20, Rules: 3, Seed: 1})
}
