package cli

import (
	"github.com/spf13/cobra"

	"gpulife/pattern"
)

func showWarnings(command *cobra.Command, opened *pattern.Pattern) {
	for _, warning := range opened.Warnings {
		warn(command, "warning: %s", warning)
	}
}

// readPattern reads on another goroutine, so that Ctrl+C ends a wait for input.
func readPattern(command *cobra.Command, source string) (*pattern.Pattern, error) {
	var opened *pattern.Pattern
	options := readingOptions(command)
	done := make(chan error, 1)
	go func() {
		var err error
		if source == standardStream {
			opened, err = options.Read(command.InOrStdin(), "standard input")
		} else {
			opened, err = options.Open(source)
		}
		done <- err
	}()
	select {
	case <-command.Context().Done():
		return nil, command.Context().Err()
	case err := <-done:
		return opened, err
	}
}
