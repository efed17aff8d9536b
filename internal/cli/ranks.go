package cli

import (
	"github.com/spf13/cobra"

	"gpulife/internal/engine/cluster"
	"gpulife/internal/engine/start"
	"gpulife/internal/headless/ranks"
	"gpulife/internal/machine"
)

// rankKey is the context key of the *cluster.Rank that leads a job.
type rankKey struct{}

// leaderOf returns nil unless the command runs on several ranks.
func leaderOf(command *cobra.Command) *cluster.Rank {
	rank, _ := command.Context().Value(rankKey{}).(*cluster.Rank)
	return rank
}

// refuseLaunch ends a process that would only repeat its siblings' work. The
// others succeed, or the launcher might kill rank 0 before it has explained.
func refuseLaunch(launch cluster.Launch, remedy string) int {
	if launch.Rank != 0 {
		return 0
	}
	warn(newRoot(), "started as one of %d ranks, but %s\nTo give each rank a job of its own, unset %s.",
		launch.Ranks, remedy, launch.Variable)
	return exitUsage
}

// openFor is openForStart, but on several ranks its engines are divided among them.
func (f *engineFlags) openFor(command *cobra.Command, s *start.Start) (machine.Backend, error) {
	rank := leaderOf(command)
	if rank == nil {
		return f.openForStart(command, s)
	}
	if f.engine.value == machine.Hash {
		return machine.Backend{}, usagef("--engine hash cannot be divided among ranks; run it without MPI")
	}
	if err := cluster.CheckConfig(s.Config, rank.Size()); err != nil {
		return machine.Backend{}, usageError{err}
	}
	return f.openOnRanks(command, rank, notifier(command))
}

// openOnRanks has every rank open a backend, and notifies if their engines differ.
func (f *engineFlags) openOnRanks(
	command *cobra.Command, rank *cluster.Rank, notify func(string),
) (machine.Backend, error) {
	options, err := f.options()
	if err != nil {
		return machine.Backend{}, err
	}
	own, err := ranks.OpenOwn(rank, options)
	if err != nil {
		return machine.Backend{}, err
	}
	warnOfFallback(command, own)
	return ranks.Lead(rank, own, options, notify)
}
