package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gpulife/internal/engine/hashlife"
	"gpulife/internal/headless/progress"
	"gpulife/internal/headless/render"
	"gpulife/internal/platform/gpuloss"
	"gpulife/internal/platform/memory"
	"gpulife/life"
)

// The exit statuses.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// usageError is a mistake in the command line itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// isUsageError also knows the mistakes that show only once the work has begun.
func isUsageError(err error) bool {
	_, inFlags := errors.AsType[usageError](err)
	_, inLength := errors.AsType[progress.OverflowError](err)
	_, inShot := errors.AsType[render.ShotError](err)
	inEngine := errors.Is(err, hashlife.ErrBounded) || errors.Is(err, hashlife.ErrRange)
	return inFlags || inLength || inShot || inEngine
}

// fail explains an error and returns its exit status.
func fail(command *cobra.Command, err error) int {
	if errors.Is(err, context.Canceled) && !errors.Is(err, gpuloss.ErrLost) {
		if _, explained := errors.AsType[progress.Interruption](err); !explained {
			err = errors.New("interrupted")
		}
		warn(command, "%v", err)
		return exitInterrupted
	}
	warn(command, "%s", withoutRepeats(err))
	if isUsageError(err) {
		command.PrintErrf("See '%s --help'.\n", command.CommandPath())
		return exitUsage
	}
	if _, ok := errors.AsType[*life.MemoryError](err); ok {
		remedy := "set the budget with --max-memory"
		if memory.AddressLimited() {
			remedy = "raise the limit on address space (ulimit -v), which also bounds --max-memory"
		}
		command.PrintErrf("Use fewer cells, or %s.\n", remedy)
	}
	if _, ok := errors.AsType[gpuloss.OnDevice](err); ok {
		command.PrintErrln(lostGPURemedy(command))
	}
	return exitFailed
}

func lostGPURemedy(command *cobra.Command) string {
	const driver = "Update the graphics driver, and test it with 'gpulife verify'."
	if command.Name() == "run" {
		return "Go on from the last checkpoint or the start, with --engine cpu. " + driver
	}
	return "Use --engine cpu. " + driver
}

// withoutRepeats says once what a broken device says again as each thing on it is closed.
func withoutRepeats(err error) string {
	var lines []string
	for line := range strings.SplitSeq(err.Error(), "\n") {
		if !slices.ContainsFunc(lines, func(earlier string) bool { return strings.HasSuffix(earlier, line) }) {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// maxArgs is cobra's MaximumNArgs with a usage error.
func maxArgs(most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		switch {
		case len(args) <= most:
			return nil
		case most == 0:
			return usagef("%s takes no argument, but got %q", command.Name(), args[0])
		}
		return usagef("only one pattern can be opened, but got %q and %q", args[0], args[1])
	}
}

// checkCommandName catches a mistyped command, which would otherwise be taken
// for a pattern to open in the window.
func checkCommandName(root *cobra.Command, args []string) error {
	startsWithWord := len(args) > 0 && args[0] != "" && !strings.HasPrefix(args[0], "-")
	if !startsWithWord || slices.Contains(builtinNames(), args[0]) {
		return nil
	}
	if command, _, err := root.Find(args[:1]); err != nil || command != root {
		return nil
	}
	if args[0] == "version" {
		return usagef("there is no command %q; did you mean --version?", args[0])
	}
	near := root.SuggestionsFor(args[0])
	if _, err := os.Stat(args[0]); err == nil || len(near) == 0 {
		return nil
	}
	return usagef("there is no command or pattern %q; did you mean %s?", args[0], strings.Join(near, " or "))
}

// checkHelpTopic refuses what is not a command, which would otherwise get the
// help of another.
func checkHelpTopic(help *cobra.Command, args []string) error {
	parent, rest, err := help.Root().Find(args)
	// A command that takes a pattern has only one page, whatever follows.
	if err != nil || len(rest) == 0 || !parent.HasSubCommands() {
		return err
	}
	near := parent.SuggestionsFor(rest[0])
	if len(near) > 0 {
		return usagef("there is no command %q; did you mean %s?", rest[0], strings.Join(near, " or "))
	}
	var names []string
	for _, command := range parent.Commands() {
		if command.IsAvailableCommand() {
			names = append(names, command.Name())
		}
	}
	return usagef("there is no command %q; choose from %s", rest[0], strings.Join(names, ", "))
}

func explainFlagError(command *cobra.Command, err error) error {
	if rule, ok := errors.AsType[*life.RuleError](err); ok {
		return usageError{rule}
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return usagef("--%s %q: %w", invalid.GetFlag().Name, invalid.GetValue(), invalid.Unwrap())
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return usageError{err}
	}
	name := unknown.GetSpecifiedName()
	if letters := unknown.GetSpecifiedShortnames(); letters != "" {
		name = letters
	}
	if near := nearestFlag(command, name); near != "" {
		return usagef("%w; did you mean --%s?", err, near)
	}
	for _, other := range append(command.Root().Commands(), command.Root()) {
		if other.Flags().Lookup(name) != nil {
			return usagef("%w; it belongs to '%s'", err, other.CommandPath())
		}
	}
	return usageError{err}
}

func nearestFlag(command *cobra.Command, name string) (nearest string) {
	limit := len(name)/4 + 2
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		distance := levenshtein.ComputeDistance(name, flag.Name)
		if len(name) > 2 && strings.HasPrefix(flag.Name, name) {
			distance = min(distance, 1)
		}
		if distance < min(limit, len(name)/2+1) {
			nearest, limit = flag.Name, distance
		}
	})
	return nearest
}
