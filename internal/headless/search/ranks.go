package search

import (
	"context"
	"errors"

	"gpulife/internal/backends"
	"gpulife/internal/cells/apgsoup"
	"gpulife/internal/engine/cluster"
	"gpulife/internal/engine/soups"
	"gpulife/life"
)

// OpenStepper returns a backend's stepper, or nil if it is the CPU engine.
func OpenStepper(b backends.Backend, rule life.Rule) (soups.Stepper, error) {
	device, onGPU := b.Owned.(interface {
		NewSoupStepper(life.Rule) (soups.Stepper, error)
	})
	if !onGPU {
		return nil, nil
	}
	return device.NewSoupStepper(rule)
}

// order is the leader's question to all ranks. It holds the job, so that the first can start them.
type order struct {
	Root, Rule string
	Symmetry   apgsoup.Symmetry
	Grants     []run
	Least      int64
}

// RunOnRanks is Run for the leader of ranks that Follow.
func RunOnRanks(ctx context.Context, config Config, leader *cluster.Rank) (_ *Census, err error) {
	own := startCrew(config.Job, config.Stepper)
	defer func() { err = errors.Join(err, own.stop()) }()
	cluster.AnswerWith(leader, func(_ int, o order) (report, error) { return own.exchange(o.Grants[0], o.Least) })
	rule := config.Rule.String()
	return lead(ctx, config, leader.Size(), func(grants []run, least int64) ([]report, error) {
		return cluster.Ask[order, report](leader, order{config.Root, rule, config.Symmetry, grants, least})
	})
}

// Follower is a rank's part in a search, should the leader start one.
type Follower struct{ crew *crew }

// Follow readies a rank to search. The backend must be open by the time that it does.
func Follow(rank *cluster.Rank, own *backends.Backend) *Follower {
	f := &Follower{}
	cluster.AnswerWith(rank, func(number int, o order) (report, error) {
		if f.crew == nil {
			if err := f.start(o, *own); err != nil {
				return report{}, err
			}
		}
		return f.crew.exchange(o.Grants[number], o.Least)
	})
	return f
}

func (f *Follower) start(o order, own backends.Backend) error {
	rule, _, err := life.ParseRule(o.Rule)
	if err != nil {
		return err
	}
	stepper, err := OpenStepper(own, rule)
	if err != nil {
		return err
	}
	f.crew = startCrew(Job{o.Root, o.Symmetry, rule}, stepper)
	return nil
}

// Close stops the rank's work, and must come before its backend's Close.
func (f *Follower) Close() error {
	if f.crew == nil {
		return nil
	}
	return f.crew.stop()
}
