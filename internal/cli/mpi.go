//go:build mpi

package cli

import (
	"context"
	"os/signal"
	"syscall"

	"gpulife/internal/cluster"
	"gpulife/internal/mpi"
)

const withMPI = true

func mainOfRank(ctx context.Context, launch cluster.Launch, args []string) int {
	// mpirun passes this signal on. It follows SIGTERM with SIGKILL too soon to save.
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGUSR1)
	defer stop()
	world := mpi.Start()
	defer world.Finish()
	if world.Size() == 1 {
		return refuseLaunch(launch, "Open MPI cannot reach the others; use its own mpirun, or srun --mpi=pmix.")
	}
	return takePart(ctx, world, args)
}
