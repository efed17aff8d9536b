package cli

import (
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"gpulife/life"
	"gpulife/pattern"
)

// ruleAndGrid is a rule with the universe of its suffix, if it has one.
type ruleAndGrid struct {
	// rule is set by findRule, since a rule file may be in a pattern or a folder that is named later.
	rule life.Rule
	grid life.Universe
	// suffix is as typed, since :P0,0 asks for the plane and no suffix does not.
	suffix string
}

func parseRule(text string) (ruleAndGrid, error) {
	name, suffix := pattern.CutRuleSuffix(text)
	rule, grid, err := life.ParseRule(text)
	fault, failed := errors.AsType[*life.RuleError](err)
	if failed && (fault.Name != "" || strings.HasSuffix(strings.ToLower(name), ".rule")) {
		_, grid, err = life.ParseRule("Life" + suffix)
	}
	return ruleAndGrid{rule, grid, suffix}, err
}

// findRule completes a --rule, if one was given.
func findRule(flag *option[ruleAndGrid], search pattern.RuleSearch) (err error) {
	if !flag.given {
		return nil
	}
	flag.value.rule, _, err = search.Parse(flag.text)
	if _, unknown := errors.AsType[*life.RuleError](err); unknown {
		return usageError{err}
	}
	return err
}

// underRule gives a pattern the rule of a --rule, if one was given. After an error the pattern is closed.
func underRule(command *cobra.Command, flag *option[ruleAndGrid], opened *pattern.Pattern) (*pattern.Pattern, error) {
	if !flag.given {
		return opened, nil
	}
	if err := findRule(flag, opened.Rules()); err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	converted, err := opened.Under(command.Context(), flag.value.rule)
	if err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	return converted, nil
}

func readingOptions(command *cobra.Command) (options pattern.Options) {
	if flag := command.Flags().Lookup("rule"); flag != nil {
		options.Rule = flag.Value.String()
	}
	return options
}

// defineRuleFolders adds --rules, which may be repeated, and returns where it lists the folders.
func defineRuleFolders(command *cobra.Command) *[]string {
	var folders []string
	add := func(folder string) error {
		if stat, err := os.Stat(folder); err != nil || !stat.IsDir() {
			return errors.New("expected a folder of .rule files")
		}
		folders = append(folders, folder)
		pattern.SetRuleFolders(folders...)
		return nil
	}
	command.Flags().Func("rules", "also look for .rule files in this `DIR`", add)
	cobra.CheckErr(command.MarkFlagDirname("rules"))
	return &folders
}
