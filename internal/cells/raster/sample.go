package raster

import (
	"context"
	"slices"

	"gpulife/internal/cells/quota"
	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// The warnings that name these flags are answered by [Cells.Sampled].
const CellPixelsFlag, InvertFlag = "--cell-pixels", "--invert"

// Sampled takes the middle pixel of each square, which misses any grid lines.
func (r Cells) Sampled(side int64, invert bool) (Cells, error) {
	live := r.Blocks.Survey().Bounds
	columns, left := samplesAlong(r.Area.Width, live.X-r.Area.X, side)
	rows, top := samplesAlong(r.Area.Height, live.Y-r.Area.Y, side)
	result := newCells(&quota.Meter{Bytes: columns * rows}, columns, rows)
	if side == 1 {
		result.Left, result.Top = r.Left, r.Top
	}
	var band *life.Bitmap
	err := result.readRows(func(column, row, count int64) (word uint64, err error) {
		y := r.Area.Y + top + row*side
		if band == nil || y >= band.Area().Bottom() {
			if band, err = r.band(y); err != nil {
				return 0, err
			}
		}
		for i := range count {
			if band.Get(r.Area.X+left+(column+i)*side, y) != invert {
				word |= 1 << i
			}
		}
		return word, nil
	})
	return result, err
}

// samplesAlong lines the cells up with the first live pixel, if the image was cut between their edges.
func samplesAlong(pixels, firstLive, side int64) (count, first int64) {
	first = side / 2
	if pixels%side != 0 {
		first = (max(firstLive, 0) + (side-1)/2) % side
	}
	return (pixels - first + side - 1) / side, first
}

// band returns some whole rows, from y down.
func (r Cells) band(y int64) (*life.Bitmap, error) {
	rows := life.Rect{X: r.Area.X, Y: y, Width: r.Area.Width, Height: sparse.TileSide}
	return r.Blocks.Read(context.Background(), rows.Intersect(r.Area))
}

// mostOfBorder is the share of an image's border that shows what its background is.
const mostOfBorder = 0.85

// borderShare is how much of the border is alive. It is 0 if there is nothing but border.
func (r Cells) borderShare() (float64, error) {
	a := r.Area
	if min(a.Width, a.Height) < 3 {
		return 0, nil
	}
	var alive, all int64
	for _, side := range []life.Rect{
		{X: a.X, Y: a.Y, Width: a.Width, Height: 1}, {X: a.X, Y: a.Bottom() - 1, Width: a.Width, Height: 1},
		{X: a.X, Y: a.Y + 1, Width: 1, Height: a.Height - 2},
		{X: a.Right() - 1, Y: a.Y + 1, Width: 1, Height: a.Height - 2},
	} {
		cells, err := r.Blocks.Read(context.Background(), side)
		if err != nil {
			return 0, err
		}
		alive += cells.Census(life.Universe{}).Population
		all += side.Width * side.Height
	}
	return float64(alive) / float64(all), nil
}

// setDrawing is for another program's image, whose page may have the tone that is usually alive.
func (f *File) setDrawing(cells Cells, liveTone string) error {
	share, err := cells.borderShare()
	if err != nil {
		return err
	}
	if share >= mostOfBorder {
		f.warn("%s covers the border, so it is the dead background; %s makes it alive", liveTone, InvertFlag)
		if cells, err = cells.Sampled(1, true); err != nil {
			return err
		}
	}
	return f.setPixels(cells)
}

// setPixels is for an image that does not say how large its cells are.
func (f *File) setPixels(cells Cells) error {
	side, err := cells.commonSide()
	if err != nil {
		return err
	}
	if side > 1 {
		f.warn("each pixel is a cell, but the image is made of %dx%[1]d squares; if those are the cells, add %s %[1]d",
			side, CellPixelsFlag)
	}
	f.Cells = cells
	return nil
}

// commonSide is that of the largest squares that the live pixels are made of, or 1 for a lone square.
func (r Cells) commonSide() (int64, error) {
	live := r.Blocks.Survey().Bounds
	side, shaped := commonDivisor(live.Width, live.Height), false
	var above []uint64
	for y := live.Y; y < live.Bottom() && side > 1; {
		band, err := r.band(y)
		if err != nil {
			return 0, err
		}
		for ; y < min(band.Area().Bottom(), live.Bottom()); y++ {
			if slices.Equal(band.Row(y), above) {
				continue
			}
			above = band.Row(y)
			side = commonDivisor(side, y-live.Y)
			shaped = shaped || y > live.Y
			for x, length := range band.Runs(y) {
				side = commonDivisor(side, commonDivisor(x-live.X, length))
				shaped = shaped || length < live.Width
			}
		}
	}
	if !shaped && live.Width == live.Height {
		return 1, nil
	}
	return side, nil
}

func commonDivisor(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
