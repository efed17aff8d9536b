//go:build cgo && !egl

package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"time"

	"gpulife/gpu"
	"gpulife/internal/backends"
	"gpulife/internal/backends/devices"
	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/engine/start"
	"gpulife/internal/engine/tiles"
	"gpulife/internal/gui/document"
	"gpulife/internal/gui/worker"
	"gpulife/internal/platform/memory"
	"gpulife/internal/platform/shaderthreads"
	"gpulife/internal/platform/window"
	"gpulife/internal/view/draw"
	"gpulife/internal/view/scene"
	"gpulife/life"
)

// Run opens the window and returns when it has closed. It must be called on
// the locked main thread. If the context ends, so does Run, with its error and
// a report.
func Run(ctx context.Context, options Options) (report Report, err error) {
	remembered := loadSettings()
	win, err := window.Open(cmp.Or(options.Window, remembered.size()))
	if errors.Is(err, window.ErrNoOpenGL) {
		return report, fmt.Errorf("%w: %w", gpu.ErrUnavailable, err)
	} else if err != nil {
		return report, err
	}
	defer win.Close()
	screen, err := draw.NewScreen(win.Context)
	if err != nil {
		return report, err
	}
	defer func() { err = errors.Join(err, screen.Close()) }()
	device, sampler, err := openDevice(win, options.Backend)
	if err != nil {
		return report, err
	}
	defer func() { err = errors.Join(err, device.Close()) }()
	defer func() { err = errors.Join(err, sampler.Close()) }()

	a := newApp(options, win, screen, remembered)
	a.state.LargestSide = device.Info().LargestSide
	if budget := options.Backend.MaxMemory; budget > 0 {
		a.state.LargestSide = tiles.LargestSide(budget)
	}
	a.backend = options.Backend.On(device)
	a.worker = a.startWorker(a.backend, sampler)
	defer func() { err = cmp.Or(a.worker.Stop(), err) }()
	defer func() { err = errors.Join(err, a.finishRecording()) }()
	a.identifier.NewEngine, a.identifier.Wake = a.newScratchToIdentify, win.Wake
	defer a.identifier.Cancel()
	defer context.AfterFunc(ctx, win.Wake)()

	atStart := a.settings()
	err = a.loop(ctx)
	remembered.update(atStart, a.settings())
	report = a.report()
	report.Engine, report.Device = a.backend.Engine, a.backend.DeviceName
	report.GLObjects = device.LiveObjects()
	return report, err
}

// openDevice shares the window's textures, unless a device is named or the driver
// is a software one. Then it opens a separate device if it can: in Mesa 22.3 a
// context reads the others' lists of textures with no lock, and now and then
// crashes while one draws.
func openDevice(win *window.Window, options backends.Options) (devices.OpenGL, scene.Sampler, error) {
	shared, err := devices.Attach(win.Shared)
	if err != nil {
		return devices.OpenGL{}, nil, err
	}
	if !shared.Info().Software && options.Device == "" {
		return shared, shared.NewSampler(), nil
	}
	var apart devices.OpenGL
	stepping := shaderthreads.StartedBy(func() { apart, err = devices.OpenEGL(options) })
	if err != nil {
		if errors.Is(err, gpu.ErrUnavailable) {
			// Without EGL, the window's device is the only one.
			err = devices.CheckOnly(options.Device, shared.Info().Name)
		}
		if err != nil {
			return devices.OpenGL{}, nil, errors.Join(err, shared.Close())
		}
		return shared, shared.NewSampler(), nil
	}
	if err := shared.Close(); err != nil {
		return devices.OpenGL{}, nil, errors.Join(err, apart.Close())
	}
	if apart.Info().Software {
		stepping.LowerPriority()
	}
	return apart, draw.NewSampler(nil), nil
}

func (a *app) startWorker(backend backends.Backend, sampler scene.Sampler) *worker.Worker {
	const roomyHistory = 512 << 20
	history := document.Options{
		NewEngine:      backend.NewEngine,
		Budget:         min(roomyHistory, memory.Available()/16, cmp.Or(backend.MaxMemory, math.MaxInt64)/2),
		CheckpointTime: 400 * time.Millisecond,
	}
	return worker.Start(worker.Config{
		Open: func(lifetime context.Context) (*document.Document, error) {
			return document.New(lifetime, history, a.options.source())
		},
		NewScratch: func(config life.Config) (life.Engine, error) {
			return cpusimd.New(config, cpusimd.Options{Threads: 1})
		},
		Sampler: sampler, CloseUpSampler: draw.NewSampler(nil), Keeper: &a.keeper, Wake: a.window.Wake,
	})
}

// source describes the cells to start with.
func (o Options) source() *document.Source {
	source := soupSource(o.Config, o.SoupArea, o.Soup)
	if o.Pattern != nil {
		source = &document.Source{Config: o.Config, Info: o.Pattern.Info, Seed: o.Seed()}
	}
	// Several engines may load at once, and a pattern has one reader at a time.
	var lock sync.Mutex
	source.Load = func(ctx context.Context, engine life.Engine) error {
		lock.Lock()
		defer lock.Unlock()
		return o.Load(ctx, engine)
	}
	source.Name = cmp.Or(start.NameOf(o.Source), source.Name)
	if path := o.Path(); path != "" {
		source.Name, source.Path = document.Stem(path), path
	}
	return source
}
