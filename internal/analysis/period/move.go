package period

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"gpulife/internal/cells/ability"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/tiles"
	"gpulife/life"
)

// move carries the cells as far as they go in so many periods. If they cannot be
// held there, they stay where they are, and the error is sparse.ErrTooLarge.
func (r *Result) move(ctx context.Context, engine life.Engine, repeats, mostBytes int64) error {
	present, err := Capture(ctx, engine, mostBytes)
	if err != nil {
		return err
	}
	box := present.bounds
	xAxis, yAxis := axesOf(engine)
	dx, fitsAcross := xAxis.travel(r.DX, repeats, box.X, box.Right()-1)
	dy, fitsDown := yAxis.travel(r.DY, repeats, box.Y, box.Bottom()-1)
	if !fitsAcross || !fitsDown {
		return sparse.ErrTooLarge
	}
	err = present.place(ctx, engine, dx, dy)
	if _, full := errors.AsType[*life.MemoryError](err); !full {
		return err
	}
	if limited, ok := ability.Find[tiles.OverBudget](engine); ok {
		limited.AllowOverBudget(true)
		defer limited.AllowOverBudget(false)
	}
	if err := present.place(ctx, engine, 0, 0); err != nil {
		// A MemoryError would promise a whole generation, so it is not wrapped.
		return fmt.Errorf("the cells were lost in skipping periods: %s", err.Error())
	}
	return sparse.ErrTooLarge
}

// travel returns the displacement after so many moves, and whether the cells from
// first to last still have coordinates then.
func (a axis) travel(move, repeats, first, last int64) (int64, bool) {
	total := new(big.Int).Mul(big.NewInt(move), big.NewInt(repeats))
	if a.around != 0 {
		return total.Mod(total, big.NewInt(a.around)).Int64(), true
	}
	if total.CmpAbs(big.NewInt(2*life.MaxCoordinate)) > 0 {
		return 0, false
	}
	return total.Int64(), sparse.InRange(first+total.Int64()) && sparse.InRange(last+total.Int64())
}
