//go:build !cgo

package devices

import (
	"errors"

	"gpulife/internal/machine"
)

// ErrHeadless is why a build without cgo has no device.
var ErrHeadless = errors.New("this is a headless build, with no OpenGL")

// Open always fails in this build.
func Open(machine.Options) (machine.Device, error) { return nil, ErrHeadless }
