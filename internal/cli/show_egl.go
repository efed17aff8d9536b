//go:build cgo && egl

package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"gpulife/internal/engine/start"
	"gpulife/internal/machine"
)

const buildKind = "EGL"

func (f *windowFlags) show(*cobra.Command, *start.Start, machine.Options) (windowReport, error) {
	return windowReport{}, fmt.Errorf("this build is for servers; the window needs one without -tags egl\n%s",
		withoutWindow)
}
