package machine

import (
	"gpulife/internal/cells/ability"
	"gpulife/internal/engine/auto"
	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/engine/hashlife"
	"gpulife/internal/platform/gpus"
	"gpulife/internal/platform/memory"
	"gpulife/life"
)

// mostSmallGridCells are too few to keep a GPU busy.
const mostSmallGridCells = 1 << 23

// switching is what Auto needs to move a pattern between engines.
type switching struct {
	// budget is for the CPU engine and HashLife.
	budget *memory.Budget
	// keepsShader says that the GPU was named or is to be checked, so the CPU engine may not take its place.
	keepsShader bool
	// open is nil unless the GPU is left closed until it is wanted. Then opened is what it returned.
	open   func() Backend
	opened *Backend
}

// Later returns the backend of resolved options for Auto, which calls open once a pattern wants a GPU.
func (o Options) Later(open func() Backend) Backend {
	b := o.On(nil)
	b.switching.open = open
	b.Standby = new(o.On(nil))
	return b
}

// MayStartOnCPU reports whether a pattern under resolved options may never need a GPU.
func (o Options) MayStartOnCPU(config life.Config) bool {
	return o.Engine == Auto && !o.keepsShader() && switches(config)
}

func (o Options) keepsShader() bool { return o.Device != "" || o.UnderTest }

// switches takes a small grid too, if its rule's kernel is slow to compile.
func switches(config life.Config) bool {
	u := config.Universe
	smallGrid := u.Finite() && float64(u.Width)*float64(u.Height) <= mostSmallGridCells
	return !config.StepSettled && (u == life.Universe{} || smallGrid && config.Rule.Family() != life.TwoState)
}

// withGPU returns the backend that was opened later, if one was.
func (b Backend) withGPU() Backend {
	if b.switching != nil && b.switching.opened != nil {
		return *b.switching.opened
	}
	return b
}

type budgeted interface{ Budget() *memory.Budget }

func (b Backend) newAuto(config life.Config) (life.Engine, error) {
	s := b.switching
	budget := s.budget
	options := auto.Options{Config: config}
	if b.Engine != GPU || !s.keepsShader {
		options.NewCPU = func() (life.Engine, error) { return cpusimd.New(config, cpusimd.Options{Budget: budget}) }
	}
	if config.Universe == (life.Universe{}) && hashlife.Runs(config.Rule) {
		options.NewHash = func() (*hashlife.Engine, error) { return hashlife.New(config, budget) }
	}
	if b.Engine == GPU || s.open != nil {
		options.OpenShader = func() *auto.Shader { return b.openShader(config, &budget) }
	}
	engine, err := auto.New(options)
	if err != nil {
		return nil, err
	}
	return engine, nil
}

// openShader replaces the host's budget with the shader's own, if its tiles are in the host's memory too.
func (b Backend) openShader(config life.Config, hostBudget **memory.Budget) *auto.Shader {
	if s := b.switching; s.open != nil && s.opened == nil {
		s.opened = new(s.open())
	}
	gpu := b.withGPU()
	if gpu.Engine != GPU {
		return nil
	}
	software := gpus.KindOf(gpu.DeviceName) == gpus.Software
	return &auto.Shader{Software: software, New: func() (life.Engine, error) {
		engine, err := gpu.Build(config, gpu.Kernel())
		if tiled, ok := engine.(budgeted); ok && err == nil && software {
			*hostBudget = tiled.Budget()
		}
		return engine, err
	}}
}

// WithoutSwitching returns the backend whose engines never move to another.
func (b Backend) WithoutSwitching() Backend {
	b.switching = nil
	return b
}

// Used returns the backend, but named after the engine that has made most of
// the generations of one of its engines.
func (b Backend) Used(engine life.Engine) Backend {
	chooser, ok := ability.Find[auto.Chooser](engine)
	if !ok {
		return b
	}
	switch chooser.MostUsed() {
	case auto.OnHash:
		return b.NamedHash()
	case auto.OnCPU:
		b.Engine, b.DeviceName, b.Kernels = CPU, cpusimd.Describe(), cpusimd.Kernels()
		return b
	}
	return b.withGPU()
}

// NamedHash returns the backend as a report of HashLife's work should name it.
func (b Backend) NamedHash() Backend {
	b.Engine, b.DeviceName, b.Kernels = Hash, cpusimd.Describe(), []string{""}
	return b
}
