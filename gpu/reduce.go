package gpu

import (
	"context"

	"gpulife/internal/engine/tiles"
	"gpulife/internal/platform/opengl"
	"gpulife/internal/view/density"
	"gpulife/internal/view/draw"
)

var _ draw.Reducer = (*store)(nil)

type densityArguments struct{ pairsPerRow uint32 }

// blendRows is how many an invocation takes where a whole tile is blended.
const blendRows = 32

// reduction is what a store keeps for making pictures.
type reduction struct {
	samples, inks buffer
	sizers        [tiles.SizeLog + 1]tiles.BatchSizer // by level
}

func (s *store) Thread() *opengl.Thread { return s.device.thread }

func (s *store) CanReduce(layout density.Layout) bool {
	if layout.Level >= tiles.SizeLog {
		return layout.NeedsBlends(s.pages.planes)
	}
	return layout.Bytes() > 0 && headerBytes+layout.Bytes() <= s.device.largestStorage
}

func (s *store) Reduce(ctx context.Context, request draw.Reduction) (draw.Samples, error) {
	samples, layout := &s.reduction.samples, request.Layout
	work, size := s.sampling(request), layout.Bytes()
	if layout.Level >= tiles.SizeLog {
		size = len(request.Regions) * density.BlendBytes
		blendWholeTiles(&work, request.Regions)
	}
	err := s.do(func() error {
		s.device.scratch.sendZeros(samples, size)
		if layout.Inks != nil {
			send(&s.device.scratch, &s.reduction.inks, forOneUse, layout.Inks.ByState[:], 0)
		}
		return nil
	})
	if err != nil {
		return draw.Samples{}, err
	}
	_, err = s.reduction.sizers[work.shader.Level].Run(ctx, len(request.Regions), func(from, to int) error {
		work.regions = request.Regions[from:to]
		return work.run(s)
	})
	return draw.Samples{Buffer: &samples.Buffer, Offset: headerBytes}, err
}

// sampling returns the work for samples that are smaller than a tile, without its regions.
func (s *store) sampling(request draw.Reduction) regionWork[densityArguments] {
	const samplesBinding, inksBinding = 1, 2
	layout := request.Layout
	width, _ := layout.Size()
	work := regionWork[densityArguments]{
		shader: s.onCells(s.device.profile.regions, "density.comp"), side: request.Side,
		arguments: densityArguments{pairsPerRow: uint32(width / 2)},
		describe: func(record *regionRecord, region tiles.Region) {
			column, row := layout.Locate(region.X, region.Y)
			record.offset = tiles.Vector{X: int32(column), Y: int32(row)}
			record.other = s.pages.address(region.Other())
		},
		prepare: func(page, _ int) stamp {
			if layout.Inks != nil {
				return s.reduction.samples.bind(samplesBinding) + s.reduction.inks.bind(inksBinding)
			}
			return s.reduction.samples.bind(samplesBinding) + s.pages.bind(1, page, request.Side.Other())
		},
	}
	if layout.Inks != nil {
		work.shader.File = "colours.comp"
	}
	work.shader.Level = layout.Level
	work.shader.Rows = 1 << layout.Level
	work.shader.Activity = request.Activity
	return work
}

// blendWholeTiles changes the work so that each region gets one blend, in their order.
func blendWholeTiles(work *regionWork[densityArguments], regions []tiles.Region) {
	indexes := make(map[tiles.Slot]int32, len(regions))
	for i, region := range regions {
		indexes[region.Slot] = int32(i)
	}
	work.describe = func(record *regionRecord, region tiles.Region) { record.offset.X = indexes[region.Slot] }
	work.shader.Level = tiles.SizeLog
	work.shader.Rows = blendRows
}

func (s *store) ReadSamples(into []byte) error {
	return s.device.noteFailure(read(s.device, &s.reduction.samples, into))
}
