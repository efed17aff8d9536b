package gpu

import (
	"slices"

	"gpulife/internal/kernel"
	"gpulife/internal/tiles"
)

// mostGroups is what OpenGL guarantees along one axis of a dispatch.
const mostGroups = 65535

type jobRecord struct {
	grid             tiles.Box
	around           [9]uint32
	target, previous uint32
	_                uint32
}

// batch is the jobs of one dispatch, all on one page.
type batch struct {
	page     int
	members  []int
	jobs     []jobRecord
	standIns standIns
}

func (s *store) Step(pass tiles.Pass, from tiles.Side, jobs []tiles.Job, outcomes []tiles.Outcome) error {
	groups := s.pages.group(len(jobs), func(i int) tiles.Slot { return jobs[i].Target })
	run := func(page int, members []int, deadEdges bool) error {
		for len(members) > 0 {
			program := s.kernels.program(variant{pass: pass, watch: outcomes != nil, deadEdges: deadEdges})
			mostJobs := mostGroups * program.GroupSize / program.PerTile
			s.plan(page, jobs, members[:min(len(members), mostJobs)], int32(pass.Generations))
			if err := s.runBatch(program, from, outcomes); err != nil {
				return err
			}
			members = members[len(s.batch.members):]
		}
		return nil
	}
	return s.device.do(func() error {
		for page, members := range groups {
			inner, rim := s.kernels.byRim(jobs, members)
			if err := run(page, inner, false); err != nil {
				return err
			}
			if err := run(page, rim, true); err != nil {
				return err
			}
		}
		return s.device.fences.endBatch(len(jobs))
	})
}

// plan fills the batch with as many of the members as it has stand-ins for.
func (s *store) plan(page int, jobs []tiles.Job, members []int, depth int32) {
	b := &s.batch
	b.page, b.jobs = page, b.jobs[:0]
	b.standIns.reset(&s.pages, page)
	for _, member := range members {
		job := &jobs[member]
		if b.standIns.count+len(job.Around) > s.pages.standIns {
			break
		}
		record := jobRecord{
			grid: job.Grid, target: s.pages.address(job.Target), previous: s.pages.addressUnless(job.TargetBlank, job.Target),
		}
		for position, slot := range job.Around {
			if s.pages.holds(page, slot) && !patched(job, position) {
				record.around[position] = s.pages.address(slot)
			} else {
				record.around[position] = b.standIns.add(job, position, depth)
			}
		}
		b.jobs = append(b.jobs, record)
	}
	b.members = members[:len(b.jobs)]
}

func (s *store) runBatch(program kernel.Program, from tiles.Side, outcomes []tiles.Outcome) error {
	b, scratch := &s.batch, &s.device.scratch
	if err := b.standIns.build(s.device, from); err != nil {
		return err
	}
	if err := s.device.programs.use(program.Source); err != nil {
		return err
	}
	s.pages.bind(0, b.page, from)
	s.pages.bind(1, b.page, from.Other())
	send(&scratch.input, 0, b.jobs)
	var flags []uint32
	if outcomes != nil {
		flags = make([]uint32, len(b.jobs))
		send(&scratch.output, 1, flags)
	}
	dispatch(groupsFor(len(b.jobs)*program.PerTile, program.GroupSize), 1)
	if outcomes != nil {
		fetch(&scratch.output, flags)
		for i, member := range b.members {
			outcomes[member] = tiles.Outcome{Live: tiles.Parts(flags[i]), Changed: tiles.Parts(flags[i] >> 8)}
		}
	}
	return nil
}

func patched(job *tiles.Job, position int) bool {
	return slices.ContainsFunc(job.Patches, func(patch tiles.Patch) bool { return positionOf(patch) == position })
}

// positionOf returns which of a job's nine tiles a patch lands in.
func positionOf(patch tiles.Patch) int {
	return int((patch.To.Top+tiles.Size)/tiles.Size*3 + (patch.To.Left+tiles.Size)/tiles.Size)
}
