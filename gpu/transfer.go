package gpu

import (
	"slices"

	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/tiles"
)

// Tiles go to and from the textures through a shader, so that the ledger covers them.

// moveRecord is the Move of shaders/transfer.comp.
type moveRecord struct{ address, place uint32 }

type transferArguments struct{ toPage uint32 }

// moves has a list for each page.
type moves [][]moveRecord

func (s *store) movesOf(slots []tiles.Slot) moves {
	byPage := make(moves, len(s.pages.list))
	for place, slot := range slots {
		if slot != tiles.Blank {
			page := s.pages.pageOf(slot)
			byPage[page] = append(byPage[page], moveRecord{s.pages.address(slot), uint32(place)})
		}
	}
	return byPage
}

// tileOf returns the planes of one tile of a list.
func (s *store) tileOf(cells []tiles.Cells, index int) []tiles.Cells {
	return cells[index*s.pages.planes:][:s.pages.planes]
}

func (s *store) newTiles(count int) []tiles.Cells { return make([]tiles.Cells, count*s.pages.planes) }

func (s *store) Upload(side tiles.Side, slots []tiles.Slot, cells []tiles.Cells) error {
	return s.do(func() error { return s.upload(side, s.movesOf(slots), cells) })
}

func (s *store) Download(side tiles.Side, slots []tiles.Slot, cells []tiles.Cells) error {
	// A write of whole tiles reads none.
	var err error
	if slices.ContainsFunc(slots, func(slot tiles.Slot) bool { return slot != tiles.Blank }) {
		err = s.do(func() error { return s.download(side, s.movesOf(slots), cells) })
	}
	for i, slot := range slots {
		if slot == tiles.Blank {
			clear(s.tileOf(cells, i))
		}
	}
	return err
}

func (s *store) upload(side tiles.Side, byPage moves, cells []tiles.Cells) error {
	scratch := &s.device.scratch
	send(scratch, &scratch.uploaded, forOneUse, cells, 0)
	if err := s.transfer(side, byPage, &scratch.uploaded, transferArguments{toPage: 1}); err != nil {
		return err
	}
	return s.device.fences.endBatch(len(cells))
}

func (s *store) download(side tiles.Side, byPage moves, cells []tiles.Cells) error {
	scratch := &s.device.scratch
	if size := len(cells) * sparse.TileBytes; size > scratch.downloaded.size {
		scratch.sendZeros(&scratch.downloaded, size)
	}
	if err := s.transfer(side, byPage, &scratch.downloaded, transferArguments{}); err != nil {
		return err
	}
	return read(s.device, &scratch.downloaded, cells)
}

func (s *store) transfer(side tiles.Side, byPage moves, texels *buffer, direction transferArguments) error {
	const texelsBinding = 1
	d := s.device
	shader := s.onCells(d.profile.regions, "transfer.comp")
	program, err := d.programs.helper(shader)
	if err != nil {
		return err
	}
	beginStage()
	for page, records := range byPage {
		if len(records) == 0 {
			continue
		}
		send(&d.scratch, &d.scratch.input, forOneUse, records, 0)
		inputs := d.scratch.input.bind(tableBinding) + texels.bind(texelsBinding) + s.pages.bind(0, page, side)
		w := work[transferArguments]{program, inputs, len(records), direction}
		w.dispatch(&d.ledger, groupsFor(len(records)*tiles.Size/shader.Rows, shader.GroupSize))
	}
	endStages()
	return nil
}
