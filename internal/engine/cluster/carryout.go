package cluster

import (
	"context"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"

	"gpulife/internal/cells/frozen"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/platform/gpuloss"
	"gpulife/life"
)

// ErrOutOfMemory is in the chain of an error when some rank's strip did not fit.
var ErrOutOfMemory = errors.New("a rank ran out of memory")

// rankFailure is a known kind of error in the words of the rank.
type rankFailure struct {
	error
	kind error
}

func (f rankFailure) Unwrap() error { return f.kind }

// command has every rank carry out an order, and returns their merged reply.
func (r *Rank) command(o order, c leaderData) (reply, error) {
	answer := r.carryOut(broadcast(r.comm, o), c)
	if answer.Failures == 0 {
		return answer, nil
	}
	err := errors.New(answer.Failure)
	if answer.Failures > 1 {
		err = fmt.Errorf("%d ranks failed; the first was %w", answer.Failures, err)
	}
	switch {
	case answer.FailedCheck:
		err = rankFailure{err, gpuloss.OnDevice{Err: gpuloss.FailedCheck{}}}
	case answer.LostGPU:
		err = rankFailure{err, gpuloss.OnDevice{Err: gpuloss.ErrLost}}
	case answer.OutOfMemory:
		err = rankFailure{err, ErrOutOfMemory}
	}
	return reply{}, err
}

// carryOut cannot be interrupted, because the ranks must stay in step.
func (r *Rank) carryOut(o order, c leaderData) reply {
	answer, err := r.work(context.Background(), o, c)
	memory, outOfMemory := errors.AsType[*life.MemoryError](err)
	if outOfMemory {
		const remedy = "use more hosts or fewer cells, or set each rank's budget with --max-memory"
		err = fmt.Errorf("its strip needs more than its %s of memory, by at least %s; %s",
			humanize.IBytes(uint64(memory.Available)), humanize.IBytes(uint64(memory.Needed-memory.Available)), remedy)
	}
	if err != nil {
		failure := fmt.Sprintf("rank %d on %s: %v", r.comm.Rank(), r.host, gpuloss.Blame(r.device.Name, err))
		lost := errors.Is(err, gpuloss.ErrLost)
		_, failedCheck := errors.AsType[gpuloss.FailedCheck](err)
		answer = reply{Failure: failure, Failures: 1, OutOfMemory: outOfMemory, LostGPU: lost, FailedCheck: failedCheck}
	}
	return reduce(r.comm, answer, reply.merge)
}

func (r *Rank) work(ctx context.Context, o order, c leaderData) (answer reply, err error) {
	s := r.strips[o.Engine]
	switch o.Action {
	case openDevice:
		r.device, err = r.open(o.Question)
		answer.Engines = []string{r.device.Engine}
	case create:
		err = r.create(o.Engine, o.Setup)
	case discard:
		delete(r.strips, o.Engine)
		if s != nil {
			err = s.engine.Close()
		}
	case fill:
		err = s.engine.Fill(ctx, o.Area, o.Soup)
	case write:
		err = s.write(ctx, o.Area, c.cells)
	case read:
		err = s.read(ctx, o.Area, c.cells)
	case step:
		err = s.step(ctx, o)
	case census:
		answer.Census, err = s.engine.Census(ctx, o.Area.Intersect(s.own))
	case countStates:
		answer.States = make([][life.MaxStates]int64, 1)
		answer.States[0], err = frozen.CountStatesIn(ctx, s.engine, s.own)
	case occupied:
		answer.Occupied, err = s.engine.Occupied(ctx)
		answer.Occupied = sparse.Within(answer.Occupied, s.own)
	case restore:
		answer.Unseen, err = s.restore(ctx, o.File)
	case save:
		err = s.save(ctx, c.emit)
	case ask:
		answer.Answers = make([][]byte, 1)
		answer.Answers[0], err = r.answer(o.Question)
	}
	return answer, err
}

func (r *Rank) create(number int, s setup) error {
	rule, err := s.rule()
	if err != nil {
		return err
	}
	rank := r.comm.Rank()
	config := life.Config{Rule: rule, Universe: s.Layout.band(rank), MaxMemory: s.MaxMemory, StepSettled: s.StepSettled}
	engine, err := r.device.NewEngine(config)
	if err == nil {
		r.strips[number] = &strip{r.comm, s.Layout, s.Layout.strip(rank), engine}
	}
	return err
}
