package machine

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"gpulife/internal/platform/gpuloss"
)

// standbyFor is nil if the user has asked for the GPU.
func (o Options) standbyFor(b Backend) *Backend {
	if b.Engine != GPU || o.Engine != Auto || o.Device != "" {
		return nil
	}
	return new(o.On(nil))
}

// CanOutlive reports whether a job that has ended with an error should go on, on Standby.
func (b Backend) CanOutlive(ctx context.Context, err error) bool {
	return b.Standby != nil && errors.Is(err, gpuloss.ErrLost) && ctx.Err() == nil
}

// DescribeTakeover says in one line why Standby takes over, and from where.
func (b Backend) DescribeTakeover(cause error, from string) string {
	// The other lines only repeat it, for each thing that was closed.
	reason, _, _ := strings.Cut(b.Blame(cause).Error(), "\n")
	return fmt.Sprintf("%s; going on from %s on the CPU engine", reason, from)
}

// Redo does a job, and if the GPU is lost, does it again from the start on Standby.
func (b Backend) Redo(ctx context.Context, notify func(string), job func(Backend) error) error {
	err := job(b)
	if !b.CanOutlive(ctx, err) {
		return err
	}
	notify(b.DescribeTakeover(err, "the start"))
	return job(*b.Standby)
}

// Blame is gpuloss.Blame, if the backend steps on a GPU.
func (b Backend) Blame(err error) error {
	b = b.withGPU()
	if b.Engine != GPU {
		return err
	}
	return gpuloss.Blame(b.DeviceName, err)
}
