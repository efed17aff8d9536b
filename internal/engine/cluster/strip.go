package cluster

import (
	"cmp"
	"context"

	"gpulife/life"
)

// haloColumns is how much of a halo goes in one message, which is usually 1 MiB for each plane.
const haloColumns = 1 << 16

// strip is one rank's part of a grid.
type strip struct {
	comm   Comm
	layout layout
	own    life.Rect
	engine life.Engine
}

// step first renews the halos if told to.
func (s *strip) step(ctx context.Context, o order) error {
	if o.Renew {
		if err := s.renewHalos(ctx); err != nil {
			return err
		}
	}
	s.engine.SetGeneration(o.Generation)
	return s.engine.Step(ctx, o.Generations)
}

// renewHalos goes through every exchange, even after a failure.
func (s *strip) renewHalos(ctx context.Context) (err error) {
	above, below := s.layout.neighbours(s.comm.Rank())
	depth := s.layout.Halo
	for x := s.own.X; x < s.own.Right(); x += haloColumns {
		top := life.Rect{X: x, Y: s.own.Y, Width: min(haloColumns, s.own.Right()-x), Height: depth}
		bottom := top.Translate(0, s.own.Height-depth)
		upward := s.exchange(ctx, above, top, below, bottom.Translate(0, depth))
		downward := s.exchange(ctx, below, bottom, above, top.Translate(0, -depth))
		err = cmp.Or(err, upward, downward)
	}
	return err
}

// exchange sends the cells of one area to a rank, and fills another from a rank.
func (s *strip) exchange(ctx context.Context, to int, out life.Rect, from int, in life.Rect) (err error) {
	var message []byte
	if to != nobody {
		message, err = s.pack(ctx, out)
	}
	message = s.comm.Exchange(to, message, from)
	if err != nil || from == nobody {
		return err
	}
	return s.unpack(ctx, in, message)
}

func (s *strip) pack(ctx context.Context, area life.Rect) ([]byte, error) {
	cells, err := s.engine.Read(ctx, area)
	if err != nil {
		return nil, err
	}
	return cells.AppendRows(nil, area), nil
}

func (s *strip) unpack(ctx context.Context, area life.Rect, message []byte) error {
	cells, err := life.NewBitmap(area)
	if err != nil {
		return err
	}
	cells.SetRows(area, message)
	return s.engine.Write(ctx, cells)
}

// read gathers an area into the leader's bitmap. A rank that fails to read
// its part sends an empty message.
func (s *strip) read(ctx context.Context, area life.Rect, whole *life.Bitmap) (err error) {
	var message []byte
	part := s.layout.part(s.comm.Rank(), area)
	if !part.Empty() {
		message, err = s.pack(ctx, part)
	}
	if s.comm.Rank() == leader {
		whole.SetRows(part, message)
		for rank, part := range s.layout.followersIn(area) {
			whole.SetRows(part, receive(s.comm, rank))
		}
	} else if !part.Empty() {
		send(s.comm, leader, message)
	}
	return err
}

// write sends each rank its part of the leader's bitmap. What lands in a halo is soon replaced.
func (s *strip) write(ctx context.Context, area life.Rect, whole *life.Bitmap) error {
	if s.comm.Rank() == leader {
		for rank, part := range s.layout.followersIn(area) {
			send(s.comm, rank, whole.AppendRows(nil, part))
		}
		return s.engine.Write(ctx, whole)
	}
	if part := s.layout.part(s.comm.Rank(), area); !part.Empty() {
		return s.unpack(ctx, part, receive(s.comm, leader))
	}
	return nil
}
