package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"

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

// Choice is the backend that the user asked for.
type Choice struct {
	Engine, Kernel, Device string
	// MaxMemory is each rank's budget, or zero for the default.
	MaxMemory int64
}

// Device is what one rank steps its strips on.
type Device struct {
	// Engine names its kind.
	Engine    string
	NewEngine func(life.Config) (life.Engine, error)
}

// Rank is this process's part in a job. Only rank 0 may give orders.
type Rank struct {
	Share Share

	comm   Comm
	host   string
	open   func(Choice) (Device, error)
	device Device
	// strips holds one for each open Engine, by its number.
	strips  map[int]*strip
	engines int
	// answer is set by AnswerWith.
	answer func(question []byte) ([]byte, error)
}

// Join meets the other ranks, which must all call it.
func Join(comm Comm, seat Seat) *Rank {
	seats := broadcast(comm, reduce(comm, []Seat{seat}, func(a, b []Seat) []Seat { return append(a, b...) }))
	return &Rank{Share: shareOf(seats, comm.Rank()), comm: comm, host: seat.Host, strips: map[int]*strip{}}
}

// Leads reports whether this is rank 0.
func (r *Rank) Leads() bool { return r.comm.Rank() == leader }

// Size is the number of ranks in the job.
func (r *Rank) Size() int { return r.comm.Size() }

// Serve carries out the leader's orders until it calls Dismiss.
func (r *Rank) Serve(open func(Choice) (Device, error)) {
	r.open = open
	for {
		o := broadcast(r.comm, order{})
		if o.Verb == dismiss {
			return
		}
		r.carryOut(o, cargo{})
	}
}

// Dismiss ends Serve on the other ranks.
func (r *Rank) Dismiss() { broadcast(r.comm, order{Verb: dismiss}) }

// Equip has every other rank open a device, and gives the leader its own. It
// returns the kind of engine on each rank.
func (r *Rank) Equip(choice Choice, own Device) (engines []string, err error) {
	r.open = func(Choice) (Device, error) { return own, nil }
	answer, err := r.command(order{Verb: equip, Choice: choice}, cargo{})
	return answer.Engines, err
}

type verb int

const (
	dismiss verb = iota + 1
	equip
	create
	discard
	fill
	write
	read
	step
	census
	occupied
	restore
	save
	ask
)

// order has the arguments of every verb.
type order struct {
	Verb   verb
	Engine int

	Choice                  Choice
	Setup                   setup
	Area                    life.Rect
	Soup                    life.Soup
	Renew                   bool
	Generation, Generations int64
	File                    File
	Question                []byte
}

// setup is a life.Config that can be sent.
type setup struct {
	Layout      layout
	Rule        string
	MaxMemory   int64
	StepSettled bool
}

// cargo is the part of an order that stays with the leader.
type cargo struct {
	cells *life.Bitmap
	emit  func(chunk []byte)
}

// reply has the results of every verb.
type reply struct {
	// Failure is that of the lowest rank, and Failures counts all.
	Failure     string
	Failures    int
	OutOfMemory bool
	LostGPU     bool

	Engines  []string
	Census   life.Census
	Occupied []life.Rect
	Answers  [][]byte
	// Unseen says that a rank does not have the leader's File.
	Unseen bool
}

func (a reply) merge(b reply) reply {
	return reply{
		Failure: cmp.Or(a.Failure, b.Failure), Failures: a.Failures + b.Failures,
		OutOfMemory: a.OutOfMemory || b.OutOfMemory, LostGPU: a.LostGPU || b.LostGPU,
		Engines: append(a.Engines, b.Engines...), Census: a.Census.Add(b.Census),
		Occupied: append(a.Occupied, b.Occupied...), Unseen: a.Unseen || b.Unseen,
		Answers: append(a.Answers, b.Answers...),
	}
}

func (r *Rank) command(o order, c cargo) (reply, error) {
	answer := r.carryOut(broadcast(r.comm, o), c)
	if answer.Failures == 0 {
		return answer, nil
	}
	err := errors.New(answer.Failure)
	if answer.Failures > 1 {
		err = fmt.Errorf("%d ranks failed; the first was %w", answer.Failures, err)
	}
	switch {
	case answer.LostGPU:
		err = rankFailure{err, gpuloss.ErrLost}
	case answer.OutOfMemory:
		err = rankFailure{err, ErrOutOfMemory}
	}
	return reply{}, err
}

// carryOut cannot be interrupted, because the ranks must stay in step.
func (r *Rank) carryOut(o order, c cargo) reply {
	answer, err := r.work(context.Background(), o, c)
	memory, outOfMemory := errors.AsType[*life.MemoryError](err)
	if outOfMemory {
		const remedy = "use more hosts or fewer cells, or set each rank's budget with --max-memory"
		err = fmt.Errorf("its strip needs more than its %s of memory, by at least %s; %s",
			humanize.IBytes(uint64(memory.Available)), humanize.IBytes(uint64(memory.Needed-memory.Available)), remedy)
	}
	if err != nil {
		failure := fmt.Sprintf("rank %d on %s: %v", r.comm.Rank(), r.host, err)
		lost := errors.Is(err, gpuloss.ErrLost)
		answer = reply{Failure: failure, Failures: 1, OutOfMemory: outOfMemory, LostGPU: lost}
	}
	return reduce(r.comm, answer, reply.merge)
}

func (r *Rank) work(ctx context.Context, o order, c cargo) (answer reply, err error) {
	s := r.strips[o.Engine]
	switch o.Verb {
	case equip:
		r.device, err = r.open(o.Choice)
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
	rule, _, err := life.ParseRule(s.Rule)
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
