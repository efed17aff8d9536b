package gpu

import "gpulife/internal/tiles"

// stitchRows is the most rows in a stitchRecord.
const stitchRows = 16

type stitchRecord struct {
	to                        tiles.Box
	start, across, down       tiles.Step
	top, bottom               int32
	slot, base, from, upright uint32
}

// standIns plans the spare slots that take the place of neighbours which the
// step kernel cannot read directly: those in another page, and those with
// cells from across a joined edge. That keeps the kernel free of both cases.
type standIns struct {
	pages       *pages
	page, count int
	// waves[n] adds the nth patch of each stand-in, by the page that it comes from.
	waves [][][]stitchRecord
}

func (s *standIns) reset(pages *pages, page int) { *s = standIns{pages: pages, page: page} }

// add plans a stand-in for one of a job's nine tiles, and returns its address.
func (s *standIns) add(job *tiles.Job, position int, depth int32) uint32 {
	left, top := int32(position%3-1)*tiles.Size, int32(position/3-1)*tiles.Size
	// The first wave writes every row that the kernel needs, and the rest add to them.
	record := stitchRecord{
		slot: s.pages.standInAddress(s.count), top: max(-depth-top, 0), bottom: min(tiles.Size+depth-top, tiles.Size),
	}
	s.count++
	wave := 0
	stitch := func(patch tiles.Patch) {
		if wave > 0 {
			record.base, record.top, record.bottom = record.slot, patch.To.Top, patch.To.Bottom
		}
		s.addStitches(wave, record, patch)
		wave++
	}
	if slot := job.Around[position]; s.pages.holds(s.page, slot) {
		record.base = s.pages.address(slot)
	} else {
		stitch(tiles.Patch{To: tiles.Whole, From: slot, Across: tiles.Step{X: 1}, Down: tiles.Step{Y: 1}})
	}
	for _, patch := range job.Patches {
		if to := patch.To; positionOf(patch) == position {
			patch.To = tiles.Box{Left: to.Left - left, Top: to.Top - top, Right: to.Right - left, Bottom: to.Bottom - top}
			stitch(patch)
		}
	}
	return record.slot
}

func (s *standIns) addStitches(wave int, record stitchRecord, patch tiles.Patch) {
	if wave == len(s.waves) {
		s.waves = append(s.waves, make([][]stitchRecord, len(s.pages.list)))
	}
	record.to, record.start, record.across, record.down = patch.To, patch.Start, patch.Across, patch.Down
	if record.from = s.pages.address(patch.From); patch.Upright() {
		record.upright = 1
	}
	records := &s.waves[wave][s.pages.pageOf(patch.From)]
	for ; record.top < record.bottom; record.top += stitchRows {
		*records = append(*records, record)
	}
}

// build makes the planned stand-ins on one side of the page.
func (s *standIns) build(device *Device, side tiles.Side) error {
	shader := device.regionShader("stitch.comp")
	shader.Rows = min(shader.Rows, stitchRows)
	for _, wave := range s.waves {
		for source, records := range wave {
			if len(records) == 0 {
				continue
			}
			if err := device.programs.useHelper(shader); err != nil {
				return err
			}
			s.pages.bind(0, source, side)
			s.pages.bind(1, s.page, side)
			send(&device.scratch.input, 0, records)
			dispatch(groupsFor(len(records)*stitchRows/shader.Rows, shader.GroupSize), 1)
		}
	}
	return nil
}
