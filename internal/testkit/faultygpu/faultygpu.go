// Package faultygpu imitates a GPU that goes wrong at a chosen call.
package faultygpu

import (
	"context"
	"errors"

	"gpulife/internal/machine"
	"gpulife/internal/platform/gpuloss"
	"gpulife/life"
)

// Name is the device's.
const Name = "Faulty GPU"

// GPU fails the call numbered FailAt, from 1, and all after it. If that call is a step, it
// spoils the cells in silence, and the failure shows only at the next call of another kind.
type GPU struct {
	FailAt int
	calls  int
}

// Failed reports whether the call has come.
func (g *GPU) Failed() bool { return g.FailAt > 0 && g.calls >= g.FailAt }

// FailNow makes the next call the one that fails.
func (g *GPU) FailNow() { g.FailAt = g.calls + 1 }

// Call counts one, and fails if it is time to.
func (g *GPU) Call() error {
	g.calls++
	if g.Failed() {
		return gpuloss.FailedCheck{Finding: "a tile is wrong"}
	}
	return nil
}

// Backend has the CPU engine for its Standby.
func (g *GPU) Backend() machine.Backend {
	return machine.Backend{
		Engine: machine.GPU, DeviceName: Name, Kernels: []string{""}, Standby: new(machine.Processor("")),
		Build: func(config life.Config, _ string) (life.Engine, error) {
			inner, err := machine.Processor("").NewEngine(config)
			return engine{inner, g}, err
		},
	}
}

type engine struct {
	life.Engine
	gpu *GPU
}

func (e engine) Step(ctx context.Context, generations int64) error {
	if e.gpu.Call() != nil {
		junk := life.Soup{Seed: uint64(e.gpu.calls), Density: 0.5}
		if err := e.Engine.Fill(context.WithoutCancel(ctx), life.Rect{Width: 5, Height: 5}, junk); err != nil {
			return err
		}
	}
	return e.Engine.Step(ctx, generations)
}

func (e engine) Fill(ctx context.Context, area life.Rect, soup life.Soup) error {
	return errors.Join(e.gpu.Call(), e.Engine.Fill(ctx, area, soup))
}

func (e engine) Write(ctx context.Context, cells *life.Bitmap) error {
	return errors.Join(e.gpu.Call(), e.Engine.Write(ctx, cells))
}

func (e engine) Read(ctx context.Context, area life.Rect) (*life.Bitmap, error) {
	if err := e.gpu.Call(); err != nil {
		return nil, err
	}
	return e.Engine.Read(ctx, area)
}

func (e engine) Census(ctx context.Context, area life.Rect) (life.Census, error) {
	if err := e.gpu.Call(); err != nil {
		return life.Census{}, err
	}
	return e.Engine.Census(ctx, area)
}

func (e engine) Occupied(ctx context.Context) ([]life.Rect, error) {
	if err := e.gpu.Call(); err != nil {
		return nil, err
	}
	return e.Engine.Occupied(ctx)
}

func (e engine) Close() error { return errors.Join(e.gpu.Call(), e.Engine.Close()) }

// Unchecked returns an engine's cells, spoilt or not, with no call to its GPU.
func Unchecked(cells life.Engine) life.Engine {
	if faulty, ok := cells.(engine); ok {
		return faulty.Engine
	}
	return cells
}
