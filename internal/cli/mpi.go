//go:build mpi

package cli

import (
	"context"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"gpulife/internal/engine/cluster"
	"gpulife/internal/headless/ranks"
	"gpulife/internal/platform/mpi"
)

const withMPI = true

func mainOfRank(ctx context.Context, launch cluster.Launch, args []string) int {
	// mpirun passes this signal on. It follows SIGTERM with SIGKILL too soon to save.
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGUSR1)
	defer stop()
	world, err := mpi.Start()
	if err != nil {
		return fail(newRoot(), err)
	}
	defer world.Finish()
	if world.Size() == 1 {
		return refuseLaunch(launch, "Open MPI cannot reach the others; use its own mpirun, or srun --mpi=pmix.")
	}
	return takePart(ctx, world, args)
}

// takePart is Main for one of several ranks. Only rank 0 reads the command
// line, prints or fails.
func takePart(ctx context.Context, comm cluster.Comm, args []string) int {
	rank := cluster.Join(comm, cluster.OwnLocation())
	root := newRoot()
	if err := ranks.ShareHost(rank.Share); err != nil {
		return fail(root, err)
	}
	if !rank.Leads() {
		if err := ranks.Follow(rank); err != nil {
			return fail(root, err)
		}
		return 0
	}
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		if slices.Contains([]string{"run", "search", "info", "patterns", "help"}, command.Name()) {
			return nil
		}
		return usagef("ranks can share only run and search; start '%s' without mpirun", command.CommandPath())
	}
	status := execute(context.WithValue(ctx, rankKey{}, rank), root, args)
	rank.Finish()
	return status
}
