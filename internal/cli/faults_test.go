//go:build cgo

package cli

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"gpulife/gpu"
	"gpulife/internal/engine/shaderspec"
	"gpulife/internal/machine"
	"gpulife/internal/machine/devices"
	"gpulife/life"
	"gpulife/shaders"
)

// faultyDevice rewrites its step kernel.
type faultyDevice struct {
	machine.Device
	t           *testing.T
	right       *regexp.Regexp
	replacement string
	// sparesLife steps Life on the CPU engine, so that its kernels need not be compiled.
	sparesLife bool
}

func (d faultyDevice) NewShapedEngine(config life.Config, shape shaders.Shape, _ bool) (life.Engine, error) {
	if d.sparesLife && config.Rule == (life.Rule{}) {
		return machine.Processor("").NewEngine(config)
	}
	edit := func(glsl string) string {
		if !d.right.MatchString(glsl) {
			d.t.Errorf("the kernel no longer holds %v", d.right)
		}
		return d.right.ReplaceAllString(glsl, d.replacement)
	}
	// The engine's own checks would find the fault before verify could.
	test := shaderspec.Test{EditSource: edit, TrustKernels: true}
	return d.Device.(devices.OpenGL).NewTunedEngine(config, gpu.Tuning{Shape: shape, Test: test})
}

// verifyOn runs a `gpulife verify` command line on a backend, and returns the mismatch.
func verifyOn(t *testing.T, b machine.Backend, line string) *mismatch {
	t.Helper()
	var f verifyFlags
	command := &cobra.Command{}
	command.SetContext(t.Context())
	f.define(command)
	if err := command.ParseFlags(strings.Fields(strings.ReplaceAll(line, "'", ""))[2:]); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	command.SetOut(&out)
	command.SetErr(&out)
	f.json = true
	err := f.check(command, nil, b)
	found, ok := errors.AsType[*mismatch](err)
	if !ok || found.Cell == nil {
		t.Fatalf("%s gave %v", line, err)
	}
	contains(t, out.String(), `"ok":false`, `"cell":[`)
	contains(t, err.Error(), "generation", "cell (", b.DeviceName, "gpulife verify --")
	if status := fail(command, err); status != exitFailed {
		t.Errorf("a mismatch exits with %d", status)
	}
	return found
}

// flipping inverts one cell whenever a step reaches or passes a generation.
type flipping struct {
	life.Engine
	generation int64
	cell       life.Rect
}

func (f flipping) Step(ctx context.Context, generations int64) error {
	before := f.generation - f.Generation()
	if before <= 0 || before > generations {
		return f.Engine.Step(ctx, generations)
	}
	if err := f.Engine.Step(ctx, before); err != nil {
		return err
	}
	steady := context.WithoutCancel(ctx)
	cells, err := f.Read(steady, f.cell)
	if err != nil {
		return err
	}
	cells.Set(f.cell.X, f.cell.Y, !cells.Get(f.cell.X, f.cell.Y))
	return errors.Join(f.Write(steady, cells), f.Engine.Step(ctx, generations-before))
}

// flippingBackend claims to be a GPU, so that the CPU engine checks it.
func flippingBackend(generation, x, y int64) machine.Backend {
	b := machine.Processor("")
	b.Engine, b.Kernels = machine.GPU, []string{""}
	b.Build = func(config life.Config, _ string) (life.Engine, error) {
		engine, err := machine.Processor("").NewEngine(config)
		return flipping{engine, generation, life.Rect{X: x, Y: y, Width: 1, Height: 1}}, err
	}
	return b
}

func TestTheCPUEngineCatchesWhatTheReferenceSkips(t *testing.T) {
	// This is past the first patches of a long run, and past the suite's short cases.
	const generation = 66
	b := flippingBackend(generation, 101, -77)
	for _, line := range []string{
		"gpulife verify --size 500 --rule B1357/S1357 --seed 1 --gens 1e5", "gpulife verify --seed 1 --time 1ms",
	} {
		got := verifyOn(t, b, line)
		if got.Generation != generation || *got.Cell != [2]int64{101, -77} || got.Against != machine.CPU {
			t.Errorf("%s: %v", line, got)
		}
		// The repeat ends at the fault, so it is short enough for the reference.
		again := verifyOn(t, b, got.Command)
		if again.Generation != got.Generation || *again.Cell != *got.Cell || again.Against != machine.Ref {
			t.Errorf("%v\nwas repeated as\n%v", got, again)
		}
	}
}

func TestTheCommandThatRepeatsAMismatchKeepsTheDevice(t *testing.T) {
	got := verifyOn(t, flippingBackend(2, 0, 0), "gpulife verify --size 8 --seed 1 --device 1")
	contains(t, got.Command, " --device 1")
}

func TestVerifyCatchesAndLocatesPlantedFaults(t *testing.T) {
	t.Setenv(configVariable, t.TempDir())
	d, err := devices.Open(machine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := d.Close(); err != nil {
			t.Error(err)
		}
	})
	const top = -256
	for name, fault := range map[string]struct {
		right, wrong string
		// pass is the kernel's longest. A short one is much quicker to compile.
		pass int
		// located knows where the fault first shows on a 512x512 torus.
		located func(generation, x, y int64) bool
	}{
		"a wrong gate": {
			`(void advance0[^^]*)\^`, "$1|", 2,
			func(generation, _, _ int64) bool { return generation == 1 },
		},
		"a halo one cell short": {
			`west & 0xffff0000u`, "west & ~firstBits(33 - HALO)", shaders.SoftwareShape.Generations,
			func(generation, x, _ int64) bool {
				return generation == int64(shaders.SoftwareShape.Generations) && x%256 == 0
			},
		},
		"a wrong wrap": {
			`y < 0 \? slotsAbove`, "y < 0 ? (slotsAbove.y > slotsBeside.y ? slotsBeside : slotsAbove)", 2,
			func(generation, _, y int64) bool { return generation == 1 && y == top },
		},
	} {
		t.Run(name, func(t *testing.T) {
			// Life seldom shows a fault at the far end of a long pass, so the suite must find it without.
			sparesLife := fault.pass == shaders.SoftwareShape.Generations
			faulty := faultyDevice{d, t, regexp.MustCompile(fault.right), fault.wrong, sparesLife}
			shape := shaders.SoftwareShape
			shape.Generations = fault.pass
			b := machine.Options{Kernel: shape.String()}.On(faulty)
			first := verifyOn(t, b, "gpulife verify --seed 1 --time 1ms")
			again := verifyOn(t, b, first.Command)
			if again.Generation != first.Generation || *again.Cell != *first.Cell {
				t.Errorf("%v\nwas repeated as\n%v", first, again)
			}
			// The longer run is checked in patches, and by the CPU engine.
			for _, generations := range []string{"100", "1e5"} {
				got := verifyOn(t, b, "gpulife verify --size 512 --rule B1357/S1357 --seed 1 --gens "+generations)
				if !fault.located(got.Generation, got.Cell[0], got.Cell[1]) {
					t.Errorf("not where it was planted: %v", got)
				}
			}
		})
	}
}
