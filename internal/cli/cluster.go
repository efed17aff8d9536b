package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"gpulife/internal/cluster"
	"gpulife/internal/memory"
	"gpulife/life"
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
	warn(newRoot(), "started as one of %d ranks, but %s\nTo give each rank a job of its own, unset %s.", launch.Ranks, remedy, launch.Variable)
	return exitUsage
}

// takePart is Main for one of several ranks. Only rank 0 reads the command
// line, prints or fails.
func takePart(ctx context.Context, comm cluster.Comm, args []string) int {
	rank := cluster.Join(comm, cluster.OwnSeat())
	root := newRoot()
	if err := shareHost(rank.Share); err != nil {
		return fail(root, err)
	}
	if !rank.Leads() {
		return follow(root, rank)
	}
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		if slices.Contains([]string{"run", "info", "patterns", "help"}, command.Name()) {
			return nil
		}
		return usagef("only 'gpulife run' can be divided among ranks; start '%s' without mpirun", command.CommandPath())
	}
	status := execute(context.WithValue(ctx, rankKey{}, rank), root, args)
	rank.Dismiss()
	return status
}

// shareHost keeps a rank to its part of the cores, unless the user has chosen.
func shareHost(share cluster.Share) error {
	// Halos are garbage at once, and would by default pile up to the strip's size.
	debug.SetGCPercent(10)
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0)/share.OnCores, 1))
	}
	const softwareDriverThreads = "LP_NUM_THREADS"
	if os.Getenv(softwareDriverThreads) != "" {
		return nil
	}
	return os.Setenv(softwareDriverThreads, strconv.Itoa(runtime.GOMAXPROCS(0)))
}

func follow(root *cobra.Command, rank *cluster.Rank) int {
	var b backend
	rank.Serve(func(choice cluster.Choice) (_ cluster.Device, err error) {
		flags := engineFlags{gpuOrdinal: rank.Share.Ordinal}
		flags.engine.value, flags.engine.given = choice.Engine, true
		flags.kernel.value, flags.kernel.given = choice.Kernel, choice.Kernel != ""
		quiet := &cobra.Command{}
		quiet.SetErr(io.Discard)
		if b, err = flags.open(quiet); err != nil {
			return cluster.Device{}, err
		}
		return b.shared(rank.Share), nil
	})
	if err := b.Close(); err != nil {
		return fail(root, err)
	}
	return 0
}

// shared returns the backend as one rank's device. Cells in the host's memory
// get that rank's part of it.
func (b backend) shared(share cluster.Share) cluster.Device {
	inHostMemory := b.gpu == nil || b.gpu.describe().Software
	return cluster.Device{Engine: b.engine, NewEngine: func(config life.Config) (life.Engine, error) {
		if config.MaxMemory == 0 && inHostMemory {
			config.MaxMemory = max(memory.Budget()/int64(share.OnHost), 1)
		}
		return b.newEngine(config)
	}}
}

// openFor is open, but on several ranks its engines are divided among them.
func (f *engineFlags) openFor(command *cobra.Command, universe life.Universe) (backend, error) {
	rank := leaderOf(command)
	if rank == nil {
		return f.open(command)
	}
	if err := cluster.CheckUniverse(universe, rank.Size()); err != nil {
		return backend{}, usageError{err}
	}
	b, err := f.open(command)
	if err != nil {
		return backend{}, err
	}
	engines, err := rank.Equip(cluster.Choice{Engine: f.engine.or(autoEngine), Kernel: f.kernel.value}, b.shared(rank.Share))
	if err != nil {
		return backend{}, errors.Join(err, b.Close())
	}
	if odd := slices.IndexFunc(engines, func(engine string) bool { return engine != b.engine }); odd >= 0 {
		warn(command, "rank %d uses the %s engine and rank 0 the %s engine; the slowest sets the pace", odd, engines[odd], b.engine)
	}
	b.build = func(config life.Config, _ string) (life.Engine, error) {
		engine, err := rank.NewEngine(config)
		if err != nil {
			return nil, err
		}
		return engine, nil
	}
	return b, nil
}
