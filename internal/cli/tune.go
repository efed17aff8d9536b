package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"gpulife/internal/bench"
	"gpulife/shaders"
)

const (
	// A real GPU needs the larger grid to be kept busy.
	softwareTuningSide, hardwareTuningSide = 4096, 16384
	tuningGenerations                      = 240
	// finalists are timed again with every repeat, as one run each is noisy.
	finalists = 4
)

func (f *benchFlags) runTuning(command *cobra.Command, d device) error {
	info, b := d.describe(), f.newBench()
	task := bench.Task{Side: hardwareTuningSide, Generations: f.generations.or(tuningGenerations)}
	if info.Software {
		task.Side = softwareTuningSide
	}
	task.Side = f.sides.or([]int64{min(task.Side, info.LargestSide)})[0]
	race := func(kernels []string, repeats int) (bench.Report, error) {
		b.Repeats = repeats
		var heats []heat
		for _, kernel := range kernels {
			heats = append(heats, heat{entrant{gpuEngine, kernel, func(ctx context.Context, task bench.Task) (bench.Timing, error) {
				return b.Engine(ctx, gpuBackend(d, kernel).newEngine, task)
			}}, task})
		}
		report, err := measure(command, d, heats)
		slices.SortStableFunc(report.Rows, fastestFirst)
		return report, err
	}
	all, err := race(shapeNames(), 1)
	if err != nil {
		return err
	}
	// The default always reaches the final, so that one slow run cannot unseat it.
	seeded := slices.IndexFunc(all.Rows, func(row bench.Row) bool { return row.Kernel == info.defaultKernel() })
	all.Rows = slices.Concat(all.Rows[seeded:seeded+1], all.Rows[:seeded], all.Rows[seeded+1:])
	var best []string
	for _, row := range all.Rows[:min(finalists, len(all.Rows))] {
		best = append(best, row.Kernel)
	}
	final, err := race(best, int(f.repeats.or(defaultRepeats)))
	if err != nil {
		return err
	}
	copy(all.Rows, final.Rows)
	return f.crown(command, d, all)
}

func fastestFirst(a, b bench.Row) int {
	rate := func(row bench.Row) float64 {
		if row.Err != nil {
			return 0
		}
		return row.Rate()
	}
	return cmp.Compare(rate(b), rate(a))
}

// crown verifies and remembers the kernel of the first row.
func (f *benchFlags) crown(command *cobra.Command, d device, report bench.Report) error {
	winner := report.Rows[0]
	if winner.Err != nil {
		return fmt.Errorf("no shape worked on this device: %w", winner.Err)
	}
	b := gpuBackend(d, winner.Kernel)
	b.kernels = b.kernels[:1]
	if err := checkSuite(command, b, newSeed(), defaultVerifyTime, &verifyReport{}); err != nil {
		return fmt.Errorf("the fastest shape, %s, was not kept: %w", winner.Kernel, err)
	}
	path, err := rememberKernel(d.describe(), winner.Kernel)
	if err != nil {
		return fmt.Errorf("the fastest shape, %s, could not be remembered; pass it as --kernel: %w", winner.Kernel, err)
	}
	result := forJSON(report)
	result.Tuned = winner.Kernel
	text := fmt.Sprintf("%s\n%s is the fastest, and agrees with the reference.\nEvery command will use it on this device. To undo that, delete %s\n", report.Table(), winner.Kernel, path)
	return errors.Join(printResult(command.OutOrStdout(), f.json, result, text), report.Err())
}

func shapeNames() (names []string) {
	for _, shape := range shaders.Shapes() {
		names = append(names, shape.String())
	}
	return names
}

// readKernels returns the file of tuned kernels and what it holds, by device
// and driver. A missing or damaged file holds nothing.
func readKernels() (path string, kernels map[string]string, err error) {
	folder, err := os.UserConfigDir()
	if err != nil {
		return "", nil, err
	}
	path = filepath.Join(folder, "gpulife", "kernels.json")
	if text, err := os.ReadFile(path); err != nil || json.Unmarshal(text, &kernels) != nil || kernels == nil {
		kernels = map[string]string{}
	}
	return path, kernels, nil
}

// rememberedKernel is empty for a device that has not been tuned.
func rememberedKernel(info deviceInfo) string {
	_, kernels, _ := readKernels()
	shape, err := shaders.ParseShape(kernels[info.title()])
	if err != nil {
		return ""
	}
	return shape.String()
}

func rememberKernel(info deviceInfo, kernel string) (path string, err error) {
	path, kernels, err := readKernels()
	if err != nil {
		return "", err
	}
	kernels[info.title()] = kernel
	text, err := json.MarshalIndent(kernels, "", "  ")
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	return path, writeText(path, string(text)+"\n")
}
