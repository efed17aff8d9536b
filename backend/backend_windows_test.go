//go:build cgo

package backend_test

import (
	"testing"

	"gpulife/backend"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
)

// The gpu package's own tests open their device through EGL, which Windows lacks.
func TestTheShaderConformsInAHiddenWindow(t *testing.T) {
	first, err := backend.Open(backend.Options{Engine: "gpu"})
	assert.OK(t, err)
	second := open(t, backend.Options{Engine: "gpu"})
	// One device must outlive another.
	assert.OK(t, first.Close())
	lifetest.Run(t, second.NewEngine, lifetest.Options{Cases: 20, Rules: 3, Seed: 1})
}
