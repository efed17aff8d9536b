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

// reduction is what a store keeps for making pictures.
type reduction struct {
	samples buffer
	sizers  [tiles.SizeLog]tiles.BatchSizer // by level
}

func (s *store) Thread() *opengl.Thread { return s.device.thread }

func (s *store) CanReduce(layout density.Layout) bool {
	return layout.Level < tiles.SizeLog && layout.Bytes() > 0 && headerBytes+layout.Bytes() <= s.device.largestStorage
}

func (s *store) Reduce(ctx context.Context, request draw.Reduction) (draw.Samples, error) {
	const samplesBinding = 1
	samples, layout := &s.reduction.samples, request.Layout
	err := s.do(func() error {
		s.device.scratch.sendZeros(samples, layout.Bytes())
		return nil
	})
	if err != nil {
		return draw.Samples{}, err
	}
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
			return samples.bind(samplesBinding) + s.pages.bind(1, page, request.Side.Other())
		},
	}
	work.shader.Level = layout.Level
	work.shader.Rows = 1 << layout.Level
	work.shader.Activity = request.Activity
	_, err = s.reduction.sizers[layout.Level].Run(ctx, len(request.Regions), func(from, to int) error {
		work.regions = request.Regions[from:to]
		return work.run(s)
	})
	return draw.Samples{Buffer: &samples.Buffer, Offset: headerBytes}, err
}

func (s *store) ReadSamples(into []byte) error {
	return s.device.noteFailure(read(s.device, &s.reduction.samples, into))
}
