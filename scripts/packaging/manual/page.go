package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

type release struct{ version, date string }

// documented returns the root and those of its commands that do work of their own.
func documented(root *cobra.Command) []*cobra.Command {
	commands := []*cobra.Command{root}
	for _, command := range root.Commands() {
		if command.IsAvailableCommand() && command.Runnable() && !command.HasSubCommands() {
			commands = append(commands, command)
		}
	}
	return commands
}

func pageName(command *cobra.Command) string {
	return strings.ReplaceAll(command.CommandPath(), " ", "-")
}

// manualPage returns a command's help as roff. Cobra's own generator drops the
// names of the flags' arguments.
func manualPage(command *cobra.Command, r release) string {
	var page strings.Builder
	add := func(format string, args ...any) { fmt.Fprintf(&page, format+"\n", args...) }
	add(".TH %s 1 %s \"gpulife %s\"\n.nh\n.ad l", strings.ToUpper(pageName(command)), r.date, r.version)
	add(".SH NAME\n%s \\- %s", pageName(command), escape(command.Short))
	add(".SH SYNOPSIS\n%s", escape(command.UseLine()))
	add(".SH DESCRIPTION\n%s", strings.ReplaceAll(escape(cmp.Or(command.Long, command.Short+".")), "\n\n", "\n.PP\n"))
	if command.HasSubCommands() {
		add(".SH COMMANDS")
		for _, child := range command.Commands() {
			add(".TP\n.B %s\n%s", child.Name(), escape(child.Short))
		}
	}
	add(".SH OPTIONS")
	command.InitDefaultHelpFlag()
	command.InitDefaultVersionFlag()
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		names := "--" + flag.Name
		if flag.Shorthand != "" {
			names = "-" + flag.Shorthand + ", " + names
		}
		argument, usage := pflag.UnquoteUsage(flag)
		add(".TP\n\\fB%s\\fR \\fI%s\\fR\n%s", escape(names), escape(argument), escape(usage))
	})
	add(".SH EXAMPLES\n.nf\n%s\n.fi", escape(command.Example))
	var others []string
	for _, other := range documented(command.Root()) {
		if other != command {
			others = append(others, `\fB`+escape(pageName(other))+`\fR(1)`)
		}
	}
	add(".SH SEE ALSO\n%s", strings.Join(others, ", "))
	return page.String()
}

var escapes = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "\n.", "\n\\&.")

// escape keeps text from being read as roff, or set in characters that a shell
// would not take.
func escape(text string) string { return escapes.Replace("\n" + text)[1:] }
