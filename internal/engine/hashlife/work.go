package hashlife

import (
	"context"
	"errors"
	"sync/atomic"
)

var errWorkLimit = errors.New("the limit of work is reached")

// work counts the different results that are computed. Unlike time, that is the same in every run of a whole leap.
type work struct {
	results atomic.Int64
	// limit is zero for none.
	limit int64
}

func (w *work) check() error {
	if w.limit > 0 && w.results.Load() > w.limit {
		return errWorkLimit
	}
	return nil
}

// StepCounting is Step, and returns about how many results it computed. It stops once
// that is over a positive limit, which is no error. The next step goes on from there.
func (e *Engine) StepCounting(ctx context.Context, generations, mostResults int64) (results int64, err error) {
	e.work.results.Store(0)
	e.work.limit = mostResults
	err = e.Step(ctx, generations)
	e.work.limit = 0
	if errors.Is(err, errWorkLimit) {
		err = nil
	}
	return e.work.results.Load(), err
}
