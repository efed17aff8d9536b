package cli

import (
	"errors"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"gpulife/pattern"
)

// imageFlags say how an image's pixels become cells.
type imageFlags struct {
	cellPixels option[int64]
	invert     bool
}

func (f *imageFlags) define(command *cobra.Command) {
	f.cellPixels.define(command, "cell-pixels N", between(1, math.MaxUint16),
		"in an image, the pixels along a cell's side (default 1)")
	command.Flags().BoolVar(&f.invert, "invert", false, "in an image, swap live and dead")
}

// arguments is empty unless one of the flags was given.
func (f *imageFlags) arguments() (arguments []string) {
	if f.cellPixels.given {
		arguments = append(arguments, "--cell-pixels", strconv.FormatInt(f.cellPixels.value, 10))
	}
	if f.invert {
		arguments = append(arguments, "--invert")
	}
	return arguments
}

// check refuses the flags where there is no pattern for them.
func (f *imageFlags) check(sources []string) error {
	if given := f.arguments(); len(given) > 0 && len(sources) == 0 {
		return usagef("%s is for an image, and none is named", given[0])
	}
	return nil
}

// read is readPattern with the flags applied.
func (f *imageFlags) read(command *cobra.Command, source string) (*pattern.Pattern, error) {
	opened, err := readPattern(command, source)
	if err != nil || len(f.arguments()) == 0 {
		return opened, err
	}
	adjusted, err := opened.WithImageOptions(pattern.ImageOptions{CellPixels: f.cellPixels.value, Invert: f.invert})
	if err != nil {
		err = usagef("%s: %v", f.arguments()[0], err)
	}
	return adjusted, errors.Join(err, opened.Close())
}
