package gpu

import (
	"context"

	"github.com/go-gl/gl/v4.3-core/gl"

	"gpulife/internal/engine/tiles"
	"gpulife/internal/platform/opengl"
	"gpulife/internal/view/density"
	"gpulife/internal/view/draw"
)

var _ draw.Reducer = (*store)(nil)

// reduction is what a store keeps for making pictures.
type reduction struct {
	samples opengl.Buffer
	sizers  [tiles.SizeLog]tiles.BatchSizer // by level
}

func (s *store) Thread() *opengl.Thread { return s.device.thread }

func (s *store) CanReduce(layout density.Layout) bool {
	return layout.Level < tiles.SizeLog && layout.Bytes() > 0 && layout.Bytes() <= s.device.largestStorage
}

func (s *store) Reduce(ctx context.Context, request draw.Reduction) (*opengl.Buffer, error) {
	samples, layout := &s.reduction.samples, request.Layout
	err := s.do(func() error {
		s.device.scratch.zeroed(samples, layout.Bytes())
		return nil
	})
	if err != nil {
		return nil, err
	}
	width, _ := layout.Size()
	work := regionWork{
		shader: s.device.regionShader("density.comp"), side: request.Side,
		describe: func(record *regionRecord, region tiles.Region) {
			column, row := layout.Locate(region.X, region.Y)
			record.offset = tiles.Vector{X: int32(column), Y: int32(row)}
			record.other = s.pages.address(region.Other())
		},
		prepare: func([]int) {
			samples.BindStorage(1)
			gl.Uniform1i(0, int32(width/2))
		},
	}
	work.shader.Level = layout.Level
	work.shader.Rows = 1 << layout.Level
	work.shader.Activity = request.Activity
	_, err = s.reduction.sizers[layout.Level].Run(ctx, len(request.Regions), func(from, to int) error {
		work.regions = request.Regions[from:to]
		return s.runRegions(work)
	})
	return samples, err
}
