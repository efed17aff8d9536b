package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"gpulife/internal/platform/atomicfile"
	"gpulife/life"
)

// This file tells the installed bgolly what a rule is.

var errGollyRefuses = errors.New(gollyProgram + " cannot run this")

// gollyIsOld reports a version before 4, which has no Super algorithm, and takes History from a rule file.
var gollyIsOld = sync.OnceValue(func() bool {
	banner, _ := exec.CommandContext(context.Background(), gollyProgram).CombinedOutput() // it fails, with no pattern
	return regexp.MustCompile(`bgolly [23]\.`).Match(banner)
})

// algorithmFor names Golly's own for a rule. For two states, one that is hashing is HashLife.
func algorithmFor(rule life.Rule, hashing bool) string {
	switch family := rule.Family(); {
	case family == life.TwoState && hashing:
		return "HashLife"
	case family == life.TwoState:
		return "QuickLife"
	case family == life.Generations || family == life.LargerThanLife:
		return family.String()
	case rule.OnlyMarks() && !gollyIsOld():
		return "Super"
	case rule.Definition() == "" && regexp.MustCompile(`^(JvN29|Nobili32|Hutton32)$`).MatchString(rule.String()):
		return "JvN"
	}
	return "RuleLoader"
}

var singleIntervals = regexp.MustCompile(`^(R\d+,C\d+),S(\d+)(?:-(\d+))?,B(\d+)(?:-(\d+))?(?:,N([NC]))?$`)

// oldestSpelling avoids HROT's notation where it can, which Golly 3 does not read.
func oldestSpelling(rule life.Rule) string {
	part := singleIntervals.FindStringSubmatch(rule.String())
	if part == nil {
		return rule.String()
	}
	return fmt.Sprintf("%s,M0,S%s..%s,B%s..%s,N%s",
		part[1], part[2], cmp.Or(part[3], part[2]), part[4], cmp.Or(part[5], part[4]), cmp.Or(part[6], "M"))
}

// explainRule respells the rule in a saved start, or puts the rule's file beside it.
func explainRule(rule life.Rule, start string) error {
	if rule.Definition() != "" {
		name := filepath.Base(rule.String()) + ".rule"
		return atomicfile.WriteText(filepath.Join(filepath.Dir(start), name), rule.Definition())
	}
	if oldestSpelling(rule) == rule.String() {
		return nil
	}
	text, err := os.ReadFile(start)
	if err != nil {
		return err
	}
	return atomicfile.WriteText(start, strings.Replace(string(text), rule.String(), oldestSpelling(rule), 1))
}

// runGolly runs bgolly on files in the folder of a start, and returns what it prints.
func runGolly(ctx context.Context, rule life.Rule, hashing bool, start string, arguments ...string) (string, error) {
	rules := filepath.Dir(start)
	if program, err := exec.LookPath(gollyProgram); err == nil && rule.Definition() == "" {
		rules = filepath.Join(filepath.Dir(program), "..", "share", "golly", "Rules")
	}
	options := []string{"-a", algorithmFor(rule, hashing), "-s", rules + string(filepath.Separator)}
	printed, err := exec.CommandContext(ctx, gollyProgram, append(options, arguments...)...).CombinedOutput()
	_, reason, refused := strings.Cut(string(printed), "Fatal error:")
	switch {
	case refused && rule.Family() != life.TwoState:
		return "", fmt.Errorf("%w: %s", errGollyRefuses, strings.Join(strings.Fields(reason), " "))
	case err != nil:
		return "", fmt.Errorf("%s: %w", gollyProgram, err)
	}
	return string(printed), nil
}
