package cli

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"gpulife/internal/engine/start"
	"gpulife/internal/machine"
	"gpulife/internal/machine/devices"
)

// engineFlags choose a backend.
type engineFlags struct {
	engine, kernel, device option[string]
	maxMemory              option[int64]
	// underTest says that the kernel is to be checked, so it must really run.
	underTest bool
}

func (f *engineFlags) define(command *cobra.Command) {
	f.maxMemory.define(command, "max-memory SIZE", parseBytes,
		"the budget for cells, such as 2GiB (default: from what is free)")
	defineChoice(command, &f.engine, "engine", machine.Engines,
		"what steps the cells (default auto: gpu for soups and grids, cpu for small patterns, hash where faster)")
	f.kernel.define(command, "kernel NAME", machine.ParseKernel,
		"a shader shape or CPU kernel, as bench --tune and info name them")
	defineDevice(command, &f.device)
}

func defineDevice(command *cobra.Command, device *option[string]) {
	device.define(command, "device N|TEXT", parseDevice,
		"a GPU by its number in info, or by part of its name (default: the best one)")
}

func parseDevice(text string) (string, error) {
	if text == "" {
		return "", errors.New("expected a GPU's number or part of its name")
	}
	return text, nil
}

// options fails if the flags contradict each other.
func (f *engineFlags) options() (machine.Options, error) {
	options, err := machine.Options{
		Engine: f.engine.value, Kernel: f.kernel.value, Device: f.device.value,
		MaxMemory: f.maxMemory.value, UnderTest: f.underTest,
	}.Resolve()
	if err != nil {
		return options, usageError{err}
	}
	return options, nil
}

// open returns the chosen backend, with no display.
func (f *engineFlags) open(command *cobra.Command) (machine.Backend, error) {
	options, err := f.options()
	if err != nil {
		return machine.Backend{}, err
	}
	b, err := devices.OpenBackend(options)
	warnOfFallback(command, b)
	return b, err
}

// openForStart is open, but leaves the GPU closed for as long as a pattern does better without it.
func (f *engineFlags) openForStart(command *cobra.Command, s *start.Start) (machine.Backend, error) {
	options, err := f.options()
	if err != nil || s.Seed() != nil || !options.MayStartOnCPU(s.Config) {
		return f.open(command)
	}
	return options.Later(func() machine.Backend {
		b, _ := f.open(command) // auto falls back, and says so
		return b
	}), nil
}

func warnOfFallback(command *cobra.Command, b machine.Backend) {
	if b.Fallback != nil {
		warn(command, "using the CPU engine: %s", oneLine(b.Fallback))
	}
}

func oneLine(err error) string { return strings.ReplaceAll(err.Error(), "\n", "; ") }

// closingBackend is closing that also names the device in the error of a lost GPU.
func closingBackend(err *error, b machine.Backend) {
	*err = errors.Join(b.Blame(*err), b.Close())
}

// closing is deferred to add the error of a Close to a function's own.
func closing(err *error, closer io.Closer) {
	*err = errors.Join(*err, closer.Close())
}
