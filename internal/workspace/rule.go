package workspace

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"gpulife/internal/platform/printable"
	"gpulife/life"
	"gpulife/pattern"
)

// SetRule keeps the generation, and the cells that fit the universe and the rule.
type SetRule struct {
	Rule     life.Rule
	Universe life.Universe
}

func (c SetRule) apply(_ context.Context, w *Workspace) error {
	from := w.doc.Config().Rule
	loss, err := w.doc.Reconfigure(c.Rule, c.Universe)
	if loss.Outside {
		w.warn("The cells outside the new grid were dropped. Undo brings them back.")
	}
	if loss.States {
		w.warn(describeConversion(from, c.Rule) + " Undo brings them back.")
	}
	return err
}

// describeConversion says what frozen.Reduce has done.
func describeConversion(from, to life.Rule) string {
	switch {
	case from.OnlyMarks():
		return fmt.Sprintf("The marks and trails that %.40s lacks were dropped.", to)
	case to.OnlyMarks() && from.Family() != life.Table:
		return "The dying cells were dropped."
	}
	return fmt.Sprintf("The states of %.40s end at %d, so cells in higher ones were dropped.", to, to.States()-1)
}

// useRule keeps the universe.
func (w *Workspace) useRule(ctx context.Context, rule life.Rule) error {
	w.result.Done = fmt.Sprintf("The rule is now %.40s.", rule)
	return SetRule{rule, w.doc.Config().Universe}.apply(ctx, w)
}

// SwitchHistory gives a two-state rule its History form, or takes History or Super off.
type SwitchHistory struct{}

func (SwitchHistory) apply(ctx context.Context, w *Workspace) error {
	rule := w.doc.Config().Rule
	if rule.OnlyMarks() {
		return w.useRule(ctx, rule.Base())
	}
	if rule.Family() != life.TwoState {
		return fmt.Errorf("a %s rule has no History form", rule.Family())
	}
	history, err := rule.WithHistory()
	if err != nil {
		return err
	}
	return w.useRule(ctx, history)
}

// IsRuleFile goes by the name.
func IsRuleFile(path string) bool { return strings.EqualFold(filepath.Ext(path), ".rule") }

// OpenRule changes to the rule in the file at a path.
type OpenRule string

func (c OpenRule) apply(ctx context.Context, w *Workspace) error {
	if err := CheckRegular(string(c)); err != nil {
		return err
	}
	rule, _, err := pattern.RuleSearch{}.Parse(string(c))
	if err != nil {
		return err
	}
	return w.useRule(ctx, rule)
}

// IsRuleText reports whether some text is a rule file, and no pattern.
func IsRuleText(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "@RULE") }

// PasteRule changes to the rule whose file has this text.
type PasteRule string

func (c PasteRule) apply(ctx context.Context, w *Workspace) error {
	rule, err := life.ParseRuleFile(printable.Lines(strings.ReplaceAll(string(c), "\r\n", "\n")))
	if err != nil {
		return fmt.Errorf("the rule on the clipboard: %w", err)
	}
	return w.useRule(ctx, rule)
}
