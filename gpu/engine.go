package gpu

import (
	"cmp"
	"fmt"

	"gpulife/internal/engine/shaderspec"
	"gpulife/internal/engine/tiles"
	"gpulife/life"
	"gpulife/shaders"
)

// Tuning chooses an engine's kernel.
type Tuning struct {
	// Shape is that of the step kernel. Zero picks one for the device and rule.
	Shape shaders.Shape
	// Thrifty lets the engine depart from Shape where that is quicker. A software
	// driver steps small jobs a generation at a time, rather than wait for Shape to
	// compile, and a GPU gives some passes fewer rows. The zero Shape always may.
	Thrifty bool
	Test    shaderspec.Test
}

// NewEngine returns an empty universe that the compute shader steps.
func (d *Device) NewEngine(config life.Config) (life.Engine, error) {
	return d.NewTunedEngine(config, Tuning{})
}

// NewTunedEngine is NewEngine with a choice of kernel.
func (d *Device) NewTunedEngine(config life.Config, tuning Tuning) (life.Engine, error) {
	if tuning.Shape != (shaders.Shape{}) {
		if err := tuning.Shape.Validate(); err != nil {
			return nil, err
		}
	}
	side := min(cmp.Or(tuning.Test.MaxTextureSide, d.info.MaxTextureSide), d.info.MaxTextureSide)
	if side < smallestTextureSide {
		return nil, fmt.Errorf("a texture side of %d is too small: the least is %d", side, smallestTextureSide)
	}
	rule, err := compileRule(config, &d.profile)
	if err != nil {
		return nil, err
	}
	cells := &store{device: d, kernels: newKernels(config, rule, tuning, &d.profile)}
	cells.pages = newPages(side, d.info.MaxTextureSide, rule.Machine.Stored)
	cells.checks = checks{oracle: oracle{config: config}, trusting: tuning.Test.TrustKernels}
	engine, err := tiles.New(config, cells, &d.budget)
	if err != nil {
		return nil, err
	}
	return engine, nil
}
