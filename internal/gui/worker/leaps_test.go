package worker

import (
	"context"
	"errors"
	"math"
	"testing"
	"time"

	"gpulife/internal/engine/hashlife"
	"gpulife/internal/testkit/lifetest"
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

func TestARunOnHashLifeStopsAtTheLimitsOf64Bits(t *testing.T) {
	for _, test := range []struct {
		cells      *life.Bitmap
		generation int64
		want       error
	}{
		{lifetest.Glider.At(1<<61-1<<15, 0), 0, hashlife.ErrOverflow},
		{lifetest.Pulsar.At(0, 0), math.MaxInt64 - 200_000, errLastGeneration},
	} {
		r := &fixture{t: t, woken: make(chan struct{}, 1)}
		newEngine := func(config life.Config) (life.Engine, error) { return hashlife.New(config, nil) }
		source := &document.Source{Load: func(ctx context.Context, e life.Engine) error {
			e.SetGeneration(test.generation)
			return e.Write(ctx, test.cells)
		}}
		r.Worker = Start(Config{
			Open: func(ctx context.Context) (*document.Document, error) {
				return document.New(ctx, document.Options{NewEngine: newEngine, Budget: 1 << 24}, source)
			},
			Imager: &r.imager, NewScratch: newEngine, Wake: r.wake,
		})
		r.SetRequest(fullSpeed)
		r.await("a halt", func() bool { return r.halted != nil && !r.status.Running })
		if !errors.Is(r.halted, test.want) || r.status.Generation <= test.generation || !r.status.Engines.OnHash {
			t.Errorf("halted with %v at %+v, want %v", r.halted, r.status, test.want)
		}
		if err := r.Stop(); err != nil {
			t.Error(err)
		}
	}
}
