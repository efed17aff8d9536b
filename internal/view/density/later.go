package density

import (
	"context"
	"errors"

	"gpulife/internal/cells/ability"
	"gpulife/internal/cells/quadtree"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/engine/tiles"
	"gpulife/life"
)

// activityGenerations is how far ahead a cell is compared. Still lifes and
// oscillators of period 2 are the same then, and so count as settled.
const activityGenerations = 2

// Later says where the cells of two generations later are. With the zero value,
// no cell is changing.
type Later struct {
	// OnOtherSide says that a tiled engine holds them itself.
	OnOtherSide bool
	Copy        life.Engine
	// Tree is in the same table as the present.
	Tree quadtree.Tree
}

// treeStepper is an engine that can give a later tree and stay at the present.
type treeStepper interface {
	TreeAfter(ctx context.Context, generations int64) (quadtree.Tree, error)
}

// LookAhead finds the later cells of an area, if the cells are an engine. Close the result.
func LookAhead(ctx context.Context, cells life.Reader, area life.Rect) (Later, error) {
	if engine, tiled := ability.Find[tiles.Tiled](cells); tiled {
		if done, err := engine.LookAhead(ctx, area, activityGenerations); done || err != nil {
			return Later{OnOtherSide: done}, err
		}
	}
	if stepper, ok := ability.Find[treeStepper](cells); ok {
		tree, err := stepper.TreeAfter(ctx, activityGenerations)
		return Later{Tree: tree}, err
	}
	engine, steps := cells.(life.Engine)
	if !steps {
		return Later{}, nil
	}
	copied, err := cpusimd.New(life.Config{Rule: engine.Rule(), Universe: engine.Universe()}, cpusimd.Options{})
	if err != nil {
		return Later{}, err
	}
	// Only its parity matters, and that keeps the count far from overflow.
	copied.SetGeneration(engine.Generation() & 1)
	if err = copyAround(ctx, copied, engine, area); err == nil {
		err = copied.Step(ctx, activityGenerations)
	}
	if err != nil {
		return Later{}, errors.Join(err, copied.Close())
	}
	return Later{Copy: copied}, nil
}

// copyAround copies the cells that can reach an area. Over joined edges, any may.
func copyAround(ctx context.Context, to, from life.Engine, area life.Rect) error {
	pieces, err := sparse.Pieces(ctx, from)
	if err != nil {
		return err
	}
	if from.Universe().Edges == life.Dead {
		pieces = sparse.Within(pieces, area.Grow(from.Rule().Distance(activityGenerations)))
	}
	return sparse.Transfer{Read: from.Read, Pieces: pieces}.To(ctx, to)
}

// Close frees the copy, if there is one.
func (l Later) Close() error {
	if l.Copy == nil {
		return nil
	}
	return l.Copy.Close()
}
