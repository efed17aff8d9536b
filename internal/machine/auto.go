package machine

import (
	"time"

	"gpulife/internal/cells/ability"
	"gpulife/internal/engine/auto"
	"gpulife/internal/engine/hashlife"
	"gpulife/internal/platform/memory"
	"gpulife/life"
)

// About what one generation of one tile takes each kind of engine.
const (
	softwareTileTime  = time.Microsecond
	hardwareTileTime  = 10 * time.Nanosecond
	processorTileTime = 450 * time.Nanosecond
)

// switching is what Auto needs to move a pattern between tiles and HashLife.
type switching struct {
	tileTime time.Duration
	// budget is nil where the tiles are in the host's memory, and HashLife shares theirs.
	budget *memory.Budget
}

// switchingOn is for the shader on a device, or for the CPU engine if that is nil.
func (o Options) switchingOn(device Device) *switching {
	switch {
	case device == nil:
		return &switching{tileTime: processorTileTime}
	case device.Describe().Software:
		return &switching{tileTime: softwareTileTime}
	}
	return &switching{tileTime: hardwareTileTime, budget: memory.NewBudget(o.hostBudget())}
}

type budgeted interface{ Budget() *memory.Budget }

func (b Backend) newAuto(config life.Config) (life.Engine, error) {
	budget := b.switching.budget
	engine, err := auto.New(auto.Options{
		TileTime: b.switching.tileTime,
		NewTiles: func() (life.Engine, error) {
			engine, err := b.Build(config, b.Kernel())
			if tiled, ok := engine.(budgeted); ok && err == nil && b.switching.budget == nil {
				budget = tiled.Budget()
			}
			return engine, err
		},
		NewHash: func() (*hashlife.Engine, error) { return hashlife.New(config, budget) },
	})
	if err != nil {
		return nil, err
	}
	return engine, nil
}

// WithoutSwitching returns the backend whose engines never move to HashLife.
func (b Backend) WithoutSwitching() Backend {
	b.switching = nil
	return b
}

// Used returns the backend, but named after the engine that has made most of
// the generations of one of its engines.
func (b Backend) Used(engine life.Engine) Backend {
	if chooser, ok := ability.Find[auto.Chooser](engine); ok && chooser.MostlyOnHash() {
		return b.NamedHash()
	}
	return b
}

// NamedHash returns the backend as a report of HashLife's work should name it.
func (b Backend) NamedHash() Backend {
	b.Engine, b.DeviceName, b.Kernels = Hash, oneCore, []string{""}
	return b
}
