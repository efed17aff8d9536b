package document

import (
	"context"
	"errors"

	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/circuit"
	"gpulife/internal/engine/cpusimd"
	"gpulife/life"
)

// NextPhase returns what some cells become in a generation, alone in a universe
// under the document's rule. The result's area is the bounds of its live cells.
func (d *Document) NextPhase(ctx context.Context, cells *sparse.Cells, in life.Universe) (_ *sparse.Cells, err error) {
	if circuit.Blinks(d.config.Rule) {
		return nil, errors.New("this rule's background flashes, so a part cannot advance without the rest")
	}
	scratch, err := cpusimd.New(life.Config{Rule: d.config.Rule, Universe: in}, cpusimd.Options{Threads: 1})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, scratch.Close()) }()
	if err := sparse.Copy(ctx, scratch, cells); err != nil {
		return nil, err
	}
	if err := scratch.Step(ctx, 1); err != nil {
		return nil, err
	}
	next, _, err := Capture(ctx, scratch, in.Bounds(), d.CopyLimit())
	return next, err
}
