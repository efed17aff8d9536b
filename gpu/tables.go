package gpu

import (
	"slices"

	"gpulife/internal/engine/tiles"
)

// linksRecord is the Links of shaders/schedule.comp.
type linksRecord struct {
	around                 [9]tiles.Slot
	firstAcross, endAcross uint32
	flags                  uint32
}

// launchRecord is the Launch of shaders/schedule.glsl.
type launchRecord struct{ groupsX, groupsY, groupsZ, count uint32 }

const launchBytes, entryBytes = 16, 4

var clearLaunches = slices.Repeat([]launchRecord{{0, 1, 1, 0}}, 4)

// table is what the device needs to schedule and step one page. It stays there
// until a tile of the page gains or loses a neighbour.
type table struct {
	upToDate                      bool
	jobs, links, across, stitches buffer
	sections                      []section
	// queue has four launches, and two lists of so many jobs. launch is the first of the two last filled.
	queue              buffer
	listLength, launch int
	// lists says which of the two step kernels its jobs need.
	lists [2]bool
}

func (t *table) free() {
	for _, b := range []*buffer{&t.jobs, &t.links, &t.across, &t.stitches, &t.queue} {
		b.free()
	}
}

// Relink marks a page's table to be made again when it is next needed.
func (s *store) Relink(slot tiles.Slot) {
	d := &s.schedule
	d.slots = max(d.slots, int(slot)+1)
	page := s.pages.pageOf(slot)
	for len(d.tables) <= page {
		d.tables = append(d.tables, table{})
	}
	d.tables[page].upToDate = false
}

// tableOf returns a page's table, brought up to date.
func (s *store) tableOf(page int) *table {
	d := &s.schedule
	t := &d.tables[page]
	if t.upToDate {
		return t
	}
	s.plan.begin(&s.pages, page, s.kernels.halo(), mostStandIns)
	d.links = d.links[:0]
	// A buffer that is bound may not be empty.
	d.across = append(d.across[:0], 0)
	t.lists = [2]bool{}
	for slot := page * s.pages.tiles; slot < min((page+1)*s.pages.tiles, d.slots); slot++ {
		d.describe(tiles.Slot(slot), &d.job)
		list := s.kernels.listOf(d.job.Grid)
		t.lists[list] = true
		standIns := s.plan.add(&d.job, slot, list)
		d.addLinks(standIns | uint32(list)<<len(d.job.Around))
	}
	s.plan.end()
	scratch := &s.device.scratch
	send(scratch, &t.jobs, forManyUses, s.plan.jobs, 0)
	send(scratch, &t.links, forManyUses, d.links, 0)
	send(scratch, &t.across, forManyUses, d.across, 0)
	if len(s.plan.stitches) > 0 {
		send(scratch, &t.stitches, forManyUses, s.plan.stitches, 0)
	}
	if room := s.pages.list[page].tiles; room > t.listLength {
		t.listLength = room
		send(scratch, &t.queue, forResults, clearLaunches, 2*room*entryBytes)
	}
	t.sections = s.plan.sections
	t.upToDate = true
	return t
}

// addLinks lists the tiles that the job just described reads.
func (d *schedule) addLinks(flags uint32) {
	first := len(d.across)
	for _, patch := range d.job.Patches {
		if !slices.Contains(d.across[first:], int32(patch.From)) {
			d.across = append(d.across, int32(patch.From))
		}
	}
	d.links = append(d.links, linksRecord{
		around: d.job.Around, firstAcross: uint32(first), endAcross: uint32(len(d.across)), flags: flags,
	})
}
