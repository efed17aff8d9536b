//go:build cgo && !egl

package app

import (
	"context"
	"errors"
	"time"

	"gpulife/internal/cells/frozen"
	"gpulife/internal/gui/worker"
	"gpulife/internal/platform/opengl"
	"gpulife/internal/workspace"
	"gpulife/life"
)

// Report describes the window's last state and how smoothly it ran.
type Report struct {
	Frames int
	// FrameP50 and FrameP99 are from one presented frame to the next, leaving
	// out the first second and the waits of an idle window.
	FrameP50, FrameP99 time.Duration
	// Elapsed is how long the window was open.
	Elapsed    time.Duration
	Generation int64
	Census     life.Census
	// States counts the cells of each from 1 up, if the rule has more than two and a checksum was asked for.
	States   []int64
	Rule     life.Rule
	Universe life.Universe
	// Seed is nil unless the last cells started from a soup.
	Seed *uint64
	// Engine and Device name what stepped the cells.
	Engine, Device string
	// GLObjects is how many OpenGL objects the engine and the pictures held.
	GLObjects int
}

// stopRun stops a run and waits for its last census, for the report. A worker
// that is busy with a task is not waited for.
func (a *app) stopRun(ctx context.Context) error {
	a.state.Running = false
	a.worker.SetRequest(worker.Request{})
	if len(a.tasks) > 0 || a.rebuilding {
		return nil
	}
	a.tasks = append(a.tasks, task{name: "Counting the cells"})
	backend := a.backend
	a.worker.Do(func(_ context.Context, space *workspace.Workspace) (reply func(), err error) {
		doc := space.Document()
		engine := doc.Engine()
		used := backend.Used(engine)
		nameEngine := func() { a.backend = used }
		if !a.options.Checksum || !doc.Engines().OnHash && engine.Rule().States() == 2 {
			return nameEngine, nil
		}
		census, censusErr := engine.Census(ctx, engine.Universe().Bounds())
		states, statesErr := frozen.ListStates(ctx, engine)
		return func() {
			nameEngine()
			a.status.Census, a.lastStates = census, states
		}, errors.Join(censusErr, statesErr)
	})
	for len(a.tasks) > 0 && !a.rebuilding {
		a.window.Wait(time.Time{})
		a.window.Events()
		if _, err := a.applyUpdate(a.worker.Collect()); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) report() Report {
	return Report{
		Frames: a.frames.count, FrameP50: a.frames.percentile(50), FrameP99: a.frames.percentile(99),
		Elapsed: time.Since(a.frames.opened), Seed: a.status.Source.Seed,
		Generation: a.status.Counted, Census: a.status.Census, States: a.lastStates,
		Rule: a.state.Config.Rule, Universe: a.state.Config.Universe,
		Engine: a.backend.Engine, Device: a.backend.DeviceName, GLObjects: opengl.LiveObjects(),
	}
}
