package gpu

import (
	"context"

	"gpulife/internal/engine/tiles"
)

// store is a tiles.Store in textures, and a tiles.Scheduler.
type store struct {
	device *Device
	// rule has the tree or the segments of a rule that needs them.
	rule      buffer
	pages     pages
	kernels   kernels
	plan      plan
	schedule  schedule
	reduction reduction
	checks    checks
	usage     tiles.Usage
	// onThread says that the caller is already on the device's thread.
	onThread bool
	// hostSchedules keeps the device from scheduling, so that tests can compare the two.
	hostSchedules bool
}

func (s *store) LongestPass() int { return s.kernels.shape.Generations }

func (s *store) PassLength(limit, tileCount int, left int64) int {
	return s.kernels.passLength(limit, tileCount, left)
}

func (s *store) Usage() tiles.Usage {
	usage := s.usage
	usage.Kernel = s.kernels.latest.String()
	return usage
}

func (s *store) do(work func() error) error {
	if s.onThread {
		return s.device.noteFailure(work())
	}
	return s.device.do(work)
}

// Reserve goes a page at a time, since a driver may take a while to clear one.
func (s *store) Reserve(ctx context.Context, count, most int) error {
	for index := max(len(s.pages.list)-1, 0); index*s.pages.tiles < count; index++ {
		if s.pages.hasRoom(index, count) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		err := s.do(func() error {
			s.pages.reserve(index, count, most)
			// The page's stand-ins have moved.
			if index < len(s.schedule.tables) {
				s.schedule.tables[index].upToDate = false
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *store) Finish() error { return s.device.do(s.device.fences.wait) }

func (s *store) Release() error {
	return s.device.thread.Free(func() {
		s.pages.free()
		s.rule.free()
		s.schedule.free()
		s.reduction.samples.free()
		s.reduction.inks.free()
	})
}
