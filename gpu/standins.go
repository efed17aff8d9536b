package gpu

import (
	"slices"

	"gpulife/internal/engine/tiles"
)

const (
	// stitchRows is the most rows in a stitchRecord, and the height of a band.
	stitchRows   = 16
	bandsPerSlot = tiles.Size / stitchRows
	// mostSourcePages leaves one of OpenGL's eight image units for the target. A
	// stand-in has cells of at most seven tiles, at a corner of a shifted torus.
	mostSourcePages = 7
)

// stitchRecord is the Stitch of shaders/stitch.comp.
type stitchRecord struct {
	to                        tiles.Box
	start, across, down       tiles.Vector
	top, bottom               int32
	slot, base, from          uint32
	owner, baseTile, fromTile tiles.Slot
	source, next              uint32
}

// pageSet is the pages that a stand-in's patches come from.
type pageSet struct {
	pages [mostSourcePages]int32
	count int
}

func (p *pageSet) list() []int32 { return p.pages[:p.count] }

func (p *pageSet) add(page int) {
	if !slices.Contains(p.list(), int32(page)) {
		p.pages[p.count] = int32(page)
		p.count++
	}
}

// standIn is some rows of a slot of its own page, and one or more patches.
type standIn struct {
	address              uint32
	top, bottom          int32
	owner, base          tiles.Slot
	firstPatch, endPatch int
	sources              pageSet
}

func (s *standIn) bands() int { return groupsFor(int(s.bottom-s.top), stitchRows) }

// standIns plans the spare slots that take the place of neighbours which the
// step kernel cannot read directly: those in another page, and those with
// cells from across a joined edge. That keeps the kernel free of both cases.
//
// Of a neighbour above or below, a kernel of short range reads only a band of rows. Those
// stand-ins share slots.
type standIns struct {
	pages *pages
	page  int
	depth int32
	// used counts slots, of which there may be room.
	used, room int
	// shared is the slot that bands go into, and bands counts all of those.
	shared  uint32
	bands   int
	planned []standIn
	patches []tiles.Patch
}

// haveRoom reports whether one more job is sure to fit.
func (s *standIns) haveRoom() bool {
	// That is three whole slots and six bands, or else a slot for every tile within range.
	most := 4
	if s.depth > stitchRows {
		most = 25
	}
	return s.used+most <= s.room
}

func (s *standIns) clear() {
	s.used, s.bands = 0, 0
	s.planned = s.planned[:0]
	s.patches = s.patches[:0]
}

func (s *standIns) nextSlot() uint32 {
	s.used++
	return s.pages.standInAddress(s.page, s.used-1)
}

// allocate returns an address for a neighbour in the given row, counted from the tile's own.
func (s *standIns) allocate(row int32) uint32 {
	if row == 0 || s.depth > stitchRows {
		return s.nextSlot()
	}
	if s.bands%bandsPerSlot == 0 {
		s.shared = s.nextSlot()
	}
	band := s.shared + rowOffset(s.bands%bandsPerSlot*stitchRows)
	s.bands++
	if row < 0 {
		// This is the address of a tile whose last rows would lie in the band.
		return band - rowOffset(tiles.Size-stitchRows)
	}
	return band
}

// rowOffset is what texelOf in shaders/tiles.glsl adds to an address.
func rowOffset(row int) uint32 { return uint32(row%32*2 + row/32<<16) }

// add plans a stand-in for one of the tiles around a job, and returns its address.
func (s *standIns) add(job *tiles.Job, offset tiles.Vector, base tiles.Slot) uint32 {
	left, top := offset.X*tiles.Size, offset.Y*tiles.Size
	next := standIn{
		address: s.allocate(offset.Y), top: max(-s.depth-top, 0), bottom: min(tiles.Size+s.depth-top, tiles.Size),
		owner: job.Target, base: base, firstPatch: len(s.patches),
	}
	if !s.pages.holds(s.page, next.base) {
		whole := tiles.Patch{To: tiles.Whole, From: next.base, Across: tiles.Vector{X: 1}, Down: tiles.Vector{Y: 1}}
		s.patches = append(s.patches, whole)
		next.base = tiles.Blank
	}
	for _, patch := range job.Patches {
		if landingOf(patch) == offset {
			patch.To.Left -= left
			patch.To.Right -= left
			patch.To.Top -= top
			patch.To.Bottom -= top
			s.patches = append(s.patches, patch)
		}
	}
	next.endPatch = len(s.patches)
	for _, patch := range s.patches[next.firstPatch:] {
		next.sources.add(s.pages.pageOf(patch.From))
	}
	s.planned = append(s.planned, next)
	return next.address
}
