package cli

import "github.com/spf13/cobra"

// Commands returns the tree of commands, to make manual pages and completions from.
func Commands() *cobra.Command { return newRoot() }
