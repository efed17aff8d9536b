//go:build cgo && linux

package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	"gpulife/gpu"
	"gpulife/internal/platform/egl"
	"gpulife/internal/platform/opengl"
	"gpulife/life"
)

type tracer struct {
	thread   *opengl.Thread
	device   *gpu.Device
	messages *messages
}

// trace steps soups, and prints a line for each slow GL call. The totals go to standard error.
func trace(generations int64, sides []int64) (err error) {
	driver, err := egl.New(0)
	if err != nil {
		return err
	}
	var t tracer
	if t.thread, err = opengl.NewThread(timedContext{driver}); err != nil {
		return err
	}
	if t.device, err = gpu.Attach(t.thread); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, t.device.Close()) }()
	if err := t.do(func() { t.messages = listen() }); err != nil {
		return err
	}
	fmt.Println("step\tcall\tsize\thost_began_ns\thost_ended_ns\tgpu_began_ns\tgpu_ended_ns")
	for _, side := range sides {
		torus := life.Universe{Edges: life.Torus, Width: side, Height: side}
		err = errors.Join(err,
			t.traceSoup(fmt.Sprint("torus ", side), torus, torus.Bounds(), generations),
			t.traceSoup(fmt.Sprint("plane ", side), life.Universe{}, torus.Bounds(), generations))
	}
	return err
}

func (t tracer) do(work func()) error {
	return t.thread.Do(func() error {
		work()
		return nil
	})
}

// traceSoup steps the same soup three times. The untraced step shows what tracing costs.
func (t tracer) traceSoup(name string, universe life.Universe, area life.Rect, generations int64) (err error) {
	ctx := context.Background()
	engine, err := t.device.NewEngine(life.Config{Universe: universe, StepSettled: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, engine.Close()) }()
	for _, kind := range []string{"first", "untraced", "warm"} {
		if err := engine.Fill(ctx, universe.Bounds(), life.Soup{}); err != nil {
			return err
		}
		if err := engine.Fill(ctx, area, life.Soup{Seed: 1, Density: 0.5}); err != nil {
			return err
		}
		// A census waits for the fill.
		if _, err := engine.Census(ctx, universe.Bounds()); err != nil {
			return err
		}
		took, calls, err := t.time(kind != "untraced", func() error { return engine.Step(ctx, generations) })
		if err != nil {
			return err
		}
		step := name + " " + kind
		fmt.Fprintf(os.Stderr, "%s: %v, %d KHR_debug messages\n", step, took, t.messages.print(step))
		printCalls(step, took, calls)
	}
	return nil
}

func (t tracer) time(traced bool, work func() error) (took time.Duration, calls []call, err error) {
	var r recording
	if traced {
		if err := t.do(func() { r = startRecording() }); err != nil {
			return 0, nil, err
		}
	}
	began := time.Now()
	err = work()
	took = time.Since(began)
	if traced {
		err = errors.Join(err, t.do(func() { calls = r.stop() }))
	}
	return took, calls, err
}

// total adds up calls.
type total struct {
	count     int
	host, gpu time.Duration
}

func printCalls(step string, took time.Duration, calls []call) {
	totals := map[string]total{}
	for _, c := range calls {
		fmt.Printf("%s\t%s\t%d\t%d\t%d\t%d\t%d\n",
			step, c.name, c.size, c.host.began, c.host.ended, c.gpu.began, c.gpu.ended)
		sum := totals[c.name]
		totals[c.name] = total{sum.count + 1, sum.host + c.host.length(), sum.gpu + c.gpu.length()}
	}
	for _, name := range slices.Sorted(maps.Keys(totals)) {
		sum := totals[name]
		fmt.Fprintf(os.Stderr, "  %-24s %6d calls, host %12v, GPU %12v\n", name, sum.count, sum.host, sum.gpu)
	}
	if len(calls) == mostCalls {
		fmt.Fprintf(os.Stderr, "= %s: only the first %d calls were kept\n", step, mostCalls)
	} else if len(calls) > 0 {
		// A driver may do a dispatch's waiting in the barrier after it.
		busy := totals["DispatchCompute"].gpu + totals["DispatchComputeIndirect"].gpu + totals["MemoryBarrier"].gpu
		fmt.Fprintf(os.Stderr, "= %s: %v, with the GPU in dispatches and barriers for %v\n",
			step, took.Round(time.Microsecond), busy.Round(time.Microsecond))
	}
}
