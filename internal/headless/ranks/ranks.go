// Package ranks gives each of a cluster's processes its backend and its part of the host.
package ranks

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"

	"gpulife/internal/engine/cluster"
	"gpulife/internal/headless/search"
	"gpulife/internal/machine"
	"gpulife/internal/machine/devices"
	"gpulife/life"
)

// ShareHost keeps a rank to its part of the cores, unless the user has chosen.
func ShareHost(share cluster.Share) error {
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

// OpenOwn opens the backend that a rank steps its own strips on.
func OpenOwn(rank *cluster.Rank, options machine.Options) (machine.Backend, error) {
	options.Ordinal = rank.Share.Ordinal
	options.Processes = rank.Share.OnHost
	own, err := devices.OpenBackend(options)
	// One rank on the CPU would hold back all the others.
	own.Standby = nil
	return own.WithoutSwitching(), err
}

func deviceOf(b machine.Backend) cluster.Device {
	return cluster.Device{Engine: b.Engine, Name: b.DeviceName, NewEngine: b.NewEngine}
}

// Lead has every other rank open a backend with the same options. It returns one
// whose engines are divided among them all. Closing that closes own.
func Lead(
	rank *cluster.Rank, own machine.Backend, options machine.Options, notify func(string),
) (machine.Backend, error) {
	engines, err := cluster.OpenDevices(rank, options, deviceOf(own))
	if err != nil {
		return machine.Backend{}, errors.Join(err, own.Close())
	}
	if other := slices.IndexFunc(engines, func(engine string) bool { return engine != own.Engine }); other >= 0 {
		notify(fmt.Sprintf("rank %d uses the %s engine and rank 0 the %s engine; the slowest sets the pace",
			other, engines[other], own.Engine))
	}
	divided := own
	divided.Build = func(config life.Config, _ string) (life.Engine, error) {
		engine, err := rank.NewEngine(config)
		if err != nil {
			return nil, err
		}
		return engine, nil
	}
	return divided, nil
}

// Follow carries out the leader's orders until the job ends.
func Follow(rank *cluster.Rank) error {
	var own machine.Backend
	follower := search.Follow(rank, &own)
	cluster.Serve(rank, func(options machine.Options) (_ cluster.Device, err error) {
		own, err = OpenOwn(rank, options)
		return deviceOf(own), err
	})
	return errors.Join(follower.Close(), own.Close())
}
