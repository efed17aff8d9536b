package devices

import (
	"cmp"
	"errors"
	"fmt"

	"gpulife/internal/machine"
	"gpulife/internal/view/scene"
)

// Drawer is the part of a machine.Device that draws. It needs only OpenGL 3.3.
type Drawer interface {
	NewImager() scene.Imager
	NewScreen() (scene.Screen, error)
	Close() error
}

// fallbackDrawer is a Drawer that is opened when no GPU can step cells.
type fallbackDrawer interface {
	Drawer
	// checkComputing says what its driver lacks, if anything.
	checkComputing() error
}

// OpenToDraw returns the backend of resolved options and something to draw its
// cells with, with no display. Closing the drawer closes all that was opened.
func OpenToDraw(options machine.Options) (machine.Backend, Drawer, error) {
	device, cause := Open(options)
	if cause == nil {
		return options.On(device), device, nil
	}
	if options.Device != "" {
		return machine.Backend{}, nil, cause
	}
	drawer, err := openDrawer()
	if err != nil {
		return machine.Backend{}, nil, fmt.Errorf("render draws with OpenGL: %w", err)
	}
	b, err := WithoutGPU(options, cmp.Or(drawer.checkComputing(), cause))
	if err != nil {
		return machine.Backend{}, nil, errors.Join(err, drawer.Close())
	}
	return b, drawer, nil
}
