//go:build !cgo

package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"gpulife/internal/engine/start"
	"gpulife/internal/machine"
	"gpulife/internal/machine/devices"
)

const buildKind = "headless"

func (f *windowFlags) show(*cobra.Command, *start.Start, machine.Options) (windowReport, error) {
	return windowReport{}, fmt.Errorf("%w; the window needs a build with CGO_ENABLED=1\n%s",
		devices.ErrHeadless, withoutWindow)
}
