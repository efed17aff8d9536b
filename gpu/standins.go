package gpu

import (
	"gpulife/internal/kernel"
	"gpulife/internal/tiles"
)

type standInRecord struct {
	slot, base           uint32
	top, bottom          int32
	firstPatch, endPatch uint32
}

type patchRecord struct {
	to                  tiles.Box
	start, across, down tiles.Step
	from, upright       uint32
}

// standIns plans the spare slots that take the place of neighbours which the
// step kernel cannot read directly: those in another page, and those with
// cells from across a joined edge. That keeps the kernel free of both cases.
type standIns struct {
	pages *pages
	count int
	// bySource has the work for each page that cells come from.
	bySource []stitching
}

type stitching struct {
	standIns []standInRecord
	patches  []patchRecord
}

func (s *standIns) reset(pages *pages) {
	*s = standIns{pages: pages, bySource: make([]stitching, len(pages.list))}
}

// add plans a stand-in for one of a job's nine tiles, and returns its address.
func (s *standIns) add(job *tiles.Job, position int, depth int32) uint32 {
	left, top := int32(position%3-1)*tiles.Size, int32(position/3-1)*tiles.Size
	standIn := standInRecord{
		slot: s.pages.standInAddress(s.count), top: max(-depth-top, 0), bottom: min(tiles.Size+depth-top, tiles.Size),
	}
	s.count++
	if slot := job.Around[position]; slot != tiles.Blank {
		s.addPatch(standIn, tiles.Patch{To: tiles.Whole, From: slot, Across: tiles.Step{X: 1}, Down: tiles.Step{Y: 1}})
	}
	for _, patch := range job.Patches {
		if positionOf(patch) == position {
			patch.To = tiles.Box{Left: patch.To.Left - left, Top: patch.To.Top - top, Right: patch.To.Right - left, Bottom: patch.To.Bottom - top}
			s.addPatch(standIn, patch)
		}
	}
	return standIn.slot
}

func (s *standIns) addPatch(standIn standInRecord, patch tiles.Patch) {
	work := &s.bySource[s.pages.pageOf(patch.From)]
	if last := len(work.standIns) - 1; last < 0 || work.standIns[last].slot != standIn.slot {
		standIn.firstPatch = uint32(len(work.patches))
		work.standIns = append(work.standIns, standIn)
	}
	record := patchRecord{to: patch.To, start: patch.Start, across: patch.Across, down: patch.Down, from: s.pages.address(patch.From)}
	if patch.Upright() {
		record.upright = 1
	}
	work.patches = append(work.patches, record)
	work.standIns[len(work.standIns)-1].endPatch = uint32(len(work.patches))
}

// build makes the planned stand-ins on one side of a page.
func (s *standIns) build(device *Device, page int, side tiles.Side) error {
	const rowsPerGroup = 32
	begun := map[uint32]uint32{}
	for source, work := range s.bySource {
		if len(work.standIns) == 0 {
			continue
		}
		if err := device.programs.useHelper(kernel.Helper{File: "stitch.comp"}); err != nil {
			return err
		}
		for i := range work.standIns {
			standIn := &work.standIns[i]
			standIn.base, begun[standIn.slot] = begun[standIn.slot], standIn.slot
		}
		s.pages.bind(0, source, side)
		s.pages.bind(1, page, side)
		send(&device.scratch.input, 0, work.standIns)
		send(&device.scratch.output, 1, work.patches)
		dispatch(len(work.standIns), tiles.Size/rowsPerGroup)
	}
	return nil
}
