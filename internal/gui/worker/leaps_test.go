package worker

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"testing"
	"time"

	"gpulife/internal/engine/hashlife"
	"gpulife/internal/machine"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/lifetest"
	"gpulife/internal/workspace"
	"gpulife/internal/workspace/document"
	"gpulife/life"
)

func TestLeapsDoubleEachSecond(t *testing.T) {
	var l leaps
	began := time.Now()
	l.length(began)
	for after, want := range map[time.Duration]int64{0: 1 << 16, 3 * time.Second: 1 << 19, time.Hour: 1 << 62} {
		if got := l.length(began.Add(after)); got != want {
			t.Errorf("after %v a leap is %d, want %d", after, got, want)
		}
	}
}

func startOnPlane(t *testing.T, engine string, cells *life.Bitmap, generation int64) *fixture {
	r := &fixture{t: t, woken: make(chan struct{}, 1)}
	newEngine := machine.Options{Engine: engine}.On(nil).NewEngine
	source := &document.Source{Load: func(ctx context.Context, e life.Engine) error {
		e.SetGeneration(generation)
		return e.Write(ctx, cells)
	}}
	r.Worker = Start(Config{
		Open: func(ctx context.Context) (*document.Document, error) {
			return document.New(ctx, document.Options{NewEngine: newEngine, Budget: 1 << 24}, source)
		},
		Imager: &r.imager, NewScratch: machine.Processor("").NewEngine, Wake: r.wake,
	})
	t.Cleanup(func() { assert.OK(t, r.Stop()) })
	return r
}

func TestARunOnHashLifeStopsAtTheLimitsOf64Bits(t *testing.T) {
	for _, test := range []struct {
		cells      *life.Bitmap
		generation int64
		want       error
	}{
		{lifetest.Glider.At(1<<61-1<<15, 0), 0, hashlife.ErrOverflow},
		{lifetest.Pulsar.At(0, 0), math.MaxInt64 - 200_000, errLastGeneration},
	} {
		r := startOnPlane(t, machine.Hash, test.cells, test.generation)
		r.SetRequest(fullSpeed)
		r.await("a halt", func() bool { return r.halted != nil && !r.status.Running })
		if !errors.Is(r.halted, test.want) || r.status.Generation <= test.generation || !r.status.Engines.OnHash {
			t.Errorf("halted with %v at %+v, want %v", r.halted, r.status, test.want)
		}
	}
}

func TestAGunAtFullSpeedStopsWhileItCanBeSaved(t *testing.T) {
	r := startOnPlane(t, machine.Auto, lifetest.GosperGun.At(0, 0), 0)
	r.Do(doing(workspace.GoTo(1<<62 - 1<<18)))
	r.SetRequest(fullSpeed)
	r.await("a halt", func() bool { return r.halted != nil && !r.status.Running })
	path := filepath.Join(t.TempDir(), "gun.mc")
	r.Do(doing(workspace.Save{Path: path}))
	r.Do(doing(workspace.Open(workspace.File(path))))
	stopped := r.status
	r.await("the save", func() bool { return len(r.outcomes) == 3 })
	for _, outcome := range r.outcomes {
		assert.OK(t, outcome.Err)
	}
	if !errors.Is(r.halted, hashlife.ErrOverflow) || stopped.Generation <= 1<<62-1<<18 {
		t.Errorf("halted with %v at generation %d", r.halted, stopped.Generation)
	}
	if r.status.Census != stopped.Census || r.status.Generation != stopped.Generation {
		t.Errorf("the file holds %+v, want %+v", r.status, stopped)
	}
}
