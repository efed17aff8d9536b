package gpu

import "gpulife/internal/engine/tiles"

// schedule is the part of a store that lets the device choose the tiles of each
// pass. shaders/schedule.comp makes the choice.
type schedule struct {
	states, populations, totals buffer
	// bound says that the first two are bound, which they stay until the batch ends or a kernel is tried.
	bound bool
	// awake is about how many tiles the next pass will step.
	awake int

	slots    int
	tables   []table
	describe func(tiles.Slot, *tiles.Job)
	// These are working space, for making a table and for sending a slice.
	job    tiles.Job
	links  []linksRecord
	across []int32
	ranges []jobRange

	batches batches
}

func (d *schedule) free() {
	d.states.free()
	d.populations.free()
	d.totals.free()
	for i := range d.tables {
		d.tables[i].free()
	}
	d.batches.free()
	*d = schedule{}
}

func (d *schedule) bind() {
	if d.bound {
		return
	}
	d.bound = true
	d.states.bind(statesBinding)
	d.populations.bind(populationsBinding)
}

// stamps is for what bind binds.
func (d *schedule) stamps() stamp { return d.states.stamp + d.populations.stamp }

func (d *schedule) inputsOf(page int) passInputs {
	t := &d.tables[page]
	return passInputs{
		jobs: &t.jobs, stitches: &t.stitches, queue: &t.queue, states: d.states.stamp, populations: d.populations.stamp,
	}
}

const stateBytes = 4

// Prefers leaves a universe that is nearly all asleep to the host, whose list
// costs nothing per sleeping tile. The device looks at every slot in every pass.
func (s *store) Prefers(slots, awake int, counting bool) bool {
	// The schedule must fit in one buffer, with room to grow.
	bytes := 2 * (2*slots + 1024) * stateBytes
	if counting {
		bytes *= s.LongestPass()
	}
	p := &s.device.profile
	isBusy := awake > 0 && slots <= awake*p.slotsPerAwake+p.freeSlots
	return !s.hostSchedules && isBusy && headerBytes+bytes <= s.device.largestStorage
}

// RepaysWatching goes by an H200, on which comparing makes a tile cost three quarters more.
// A tile that rests might yet be spared for a while without it, so the share is cautious.
func (s *store) RepaysWatching(awake, resting int) bool {
	least := s.device.profile.leastSparedTiles
	return least == 0 || awake < least || 4*resting > awake
}

func (s *store) RunsAhead() bool { return s.device.profile.runsAhead }

func (s *store) OnThread(work func() error) error {
	return s.device.do(func() error {
		s.onThread = true
		defer func() { s.onThread = false }()
		return work()
	})
}

func (s *store) Prepare(describe func(tiles.Slot, *tiles.Job)) {
	s.schedule.describe = describe
	for page := range s.schedule.tables {
		s.tableOf(page)
	}
}

func (s *store) Begin(start tiles.Schedule, room int, describe func(tiles.Slot, *tiles.Job)) {
	d, scratch := &s.schedule, &s.device.scratch
	d.describe = describe
	d.awake = start.Awake
	// The slots that may yet be added are blank.
	spareBytes := (2*room - len(start.States)) * stateBytes
	send(scratch, &d.states, forResults, start.States, spareBytes)
	d.batches.counts = [2]uint32{}
	if start.Populations == nil {
		// The shaders name this buffer even when they do not use it.
		scratch.sendZeros(&d.populations, stateBytes)
		return
	}
	spareBytes = (2*room*s.LongestPass() - len(start.Populations)) * stateBytes
	send(scratch, &d.populations, forResults, start.Populations, spareBytes)
	scratch.sendZeros(&d.totals, mostTotals*totalBytes)
	d.batches.sums = make([]int64, mostTotals)
}

func (s *store) ReadSchedule(into tiles.Schedule) error {
	err := read(s.device, &s.schedule.states, into.States)
	if err != nil || into.Populations == nil {
		return err
	}
	return read(s.device, &s.schedule.populations, into.Populations)
}
