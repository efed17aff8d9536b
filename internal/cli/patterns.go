package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"gpulife/pattern"
)

// patternEntry is pattern.Entry with the names that it has in JSON.
type patternEntry struct {
	Name        string `json:"name"`
	Kind        string `json:"kind"`
	Discoverer  string `json:"discoverer,omitempty"`
	Year        int    `json:"year,omitempty"`
	Description string `json:"description"`
}

type patternsReport struct {
	Patterns []patternEntry `json:"patterns"`
}

func newPatternsCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:     "patterns",
		Short:   "List the built-in patterns",
		Example: "  gpulife patterns\n  gpulife run pulsar --gens 0 -o pulsar.rle",
		Args:    maxArgs(0),
		RunE: func(command *cobra.Command, _ []string) error {
			var report patternsReport
			for _, entry := range pattern.Library() {
				report.Patterns = append(report.Patterns, patternEntry(entry))
			}
			return printResult(command.OutOrStdout(), asJSON, report, report.describe())
		},
	}
	addJSONFlag(command, &asJSON)
	return command
}

func (r patternsReport) describe() string {
	var text strings.Builder
	width, kind := 0, ""
	for _, entry := range r.Patterns {
		width = max(width, len(entry.Name))
	}
	for _, entry := range r.Patterns {
		if entry.Kind != kind {
			kind = entry.Kind
			fmt.Fprintf(&text, "\n%s\n", kind)
		}
		fmt.Fprintf(&text, "  %-*s  %s%s\n", width, entry.Name, entry.Description, entry.credit())
	}
	return strings.TrimPrefix(text.String(), "\n")
}

func (e patternEntry) credit() string {
	var parts []string
	if e.Discoverer != "" {
		parts = append(parts, e.Discoverer)
	}
	if e.Year != 0 {
		parts = append(parts, fmt.Sprint(e.Year))
	}
	if len(parts) == 0 {
		return ""
	}
	return " (" + strings.Join(parts, ", ") + ")"
}

func builtinNames() (names []string) {
	for _, entry := range pattern.Library() {
		names = append(names, entry.Name)
	}
	return names
}

// completePattern offers the built-in names. Shells fall back to files when
// none matches.
func completePattern(_ *cobra.Command, args []string, typed string) (names []string, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	for _, name := range builtinNames() {
		if strings.HasPrefix(name, typed) {
			names = append(names, name)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
