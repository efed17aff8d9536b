package cluster

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"

	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/cpusimd"
	"gpulife/life"
)

// pipes is a Comm between goroutines. Like MPI's synchronous sends it buffers
// nothing, so whatever would hang there hangs here.
type pipes struct {
	rank int
	// links are indexed by sender and then receiver.
	links [][]chan []byte
}

func (p pipes) Rank() int { return p.rank }
func (p pipes) Size() int { return len(p.links) }

func (p pipes) Exchange(to int, message []byte, from int) []byte {
	var sending sync.WaitGroup
	defer sending.Wait()
	if to >= 0 {
		sending.Go(func() { p.links[p.rank][to] <- slices.Clone(message) })
	}
	if from < 0 {
		return nil
	}
	return <-p.links[from][p.rank]
}

// constructor makes the engine for one rank's band.
type constructor func(rank int, config life.Config) (life.Engine, error)

func fastEngine(_ int, config life.Config) (life.Engine, error) {
	return cpusimd.New(config, cpusimd.Options{Threads: 1})
}

// startJob returns the leader. The test ends only once every rank has left.
func startJob(t testing.TB, ranks int, newEngine constructor) *Rank {
	links := make([][]chan []byte, ranks)
	for from := range links {
		for range ranks {
			links[from] = append(links[from], make(chan []byte))
		}
	}
	device := func(rank int) Device {
		return Device{NewEngine: func(config life.Config) (life.Engine, error) { return newEngine(rank, config) }}
	}
	var followers sync.WaitGroup
	for rank := 1; rank < ranks; rank++ {
		followers.Go(func() {
			follower := Join(pipes{rank, links}, Location{Host: "here"})
			Serve(follower, func(string) (Device, error) { return device(rank), nil })
		})
	}
	lead := Join(pipes{leader, links}, Location{Host: "here"})
	t.Cleanup(func() {
		lead.Finish()
		followers.Wait()
	})
	_, err := OpenDevices(lead, "any device", device(leader))
	must(t, err)
	return lead
}

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func divided(t testing.TB, ranks int, newEngine constructor, config life.Config) *Engine {
	t.Helper()
	engine, err := startJob(t, ranks, newEngine).NewEngine(config)
	must(t, err)
	t.Cleanup(func() { must(t, engine.Close()) })
	return engine
}

func undivided(t testing.TB, config life.Config) life.Engine {
	t.Helper()
	engine, err := fastEngine(0, config)
	must(t, err)
	t.Cleanup(func() { must(t, engine.Close()) })
	return engine
}

func evolveSoup(ctx context.Context, engine life.Engine, generations int64) error {
	if err := engine.Fill(ctx, engine.Universe().Bounds(), life.Soup{Seed: 1, Density: 0.4}); err != nil {
		return err
	}
	return engine.Step(ctx, generations)
}

func same(t *testing.T, got, want life.Engine) {
	t.Helper()
	wrong, diffErr := sparse.Diff(t.Context(), got, want)
	gotCensus, gotErr := got.Census(t.Context(), want.Universe().Bounds())
	wantCensus, wantErr := want.Census(t.Context(), want.Universe().Bounds())
	must(t, diffErr, gotErr, wantErr)
	if wrong != nil || gotCensus != wantCensus || got.Generation() != want.Generation() || wantCensus.Population == 0 {
		t.Fatalf("%v; generation %d with %+v, want %d with %+v",
			wrong, got.Generation(), gotCensus, want.Generation(), wantCensus)
	}
}

// hooked is an engine that asks a function whether each of some methods fails.
type hooked struct {
	life.Engine
	before func(method string) error
}

func hooking(before func(rank int, method string) error) constructor {
	return func(rank int, config life.Config) (life.Engine, error) {
		if err := before(rank, "New"); err != nil {
			return nil, err
		}
		engine, err := fastEngine(rank, config)
		return hooked{engine, func(method string) error { return before(rank, method) }}, err
	}
}

func (h hooked) Step(ctx context.Context, generations int64) error {
	return errors.Join(h.before("Step"), h.Engine.Step(ctx, generations))
}

func (h hooked) Write(ctx context.Context, cells *life.Bitmap) error {
	return errors.Join(h.before("Write"), h.Engine.Write(ctx, cells))
}

func (h hooked) Read(ctx context.Context, area life.Rect) (*life.Bitmap, error) {
	if err := h.before("Read"); err != nil {
		return nil, err
	}
	return h.Engine.Read(ctx, area)
}
