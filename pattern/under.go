package pattern

import (
	"context"
	"slices"

	"gpulife/internal/cells/frozen"
	"gpulife/internal/cells/quadtree"
	"gpulife/life"
)

// Under returns the pattern with another rule. From History or Super to any other rule
// only the live cells stay, and the same from Generations to those two, with a warning.
// Other cells keep their states, and one that the rule lacks is an error.
//
// The result shares p's cells. Close only one of the two patterns.
func (p *Pattern) Under(ctx context.Context, rule life.Rule) (*Pattern, error) {
	if rule == p.Rule {
		return p, nil
	}
	whole := p.On(life.Universe{})
	var cells life.Reader = whole
	if tree, isTree := whole.tree(); isTree {
		cells = tree
	}
	cells, changed, err := frozen.Convert(ctx, cells, p.Rule, rule)
	if err != nil {
		return nil, fileError{p.name, err}
	}
	if !changed {
		result := *p
		result.Rule = rule
		return &result, nil
	}
	return p.converted(rule, cells)
}

func (p *Pattern) converted(rule life.Rule, cells life.Reader) (*Pattern, error) {
	result := *p.On(life.Universe{})
	result.Rule = rule
	result.Warnings = slices.Clone(result.Warnings)
	result.warn("%s lacks the marks or the dying cells of %s, so only the live cells were kept", rule, p.Rule)
	result.leaveUnread("its marked or dying cells")
	var changed store = withPieces{cells, result.pieces}
	if tree, isTree := cells.(quadtree.Tree); isTree {
		changed = tree
	}
	err := result.measure(changed)
	if err == nil && p.cropped != nil {
		err = result.fitOwnGrid()
	}
	return &result, err
}

// withPieces makes a store of a reader.
type withPieces struct {
	life.Reader
	pieces func() []life.Rect
}

func (w withPieces) Pieces() []life.Rect { return w.pieces() }
