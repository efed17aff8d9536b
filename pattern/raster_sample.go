package pattern

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// ImageOptions say how the pixels of an image or an array become cells.
type ImageOptions struct {
	// CellPixels is the side of a cell. Zero means one pixel, or what a [Picture] says.
	CellPixels int64
	// Invert swaps live and dead, and for [Pattern.ImageSoup] light and dark.
	Invert bool
}

// The warnings that name these flags are answered by [ImageOptions].
const cellPixelsFlag, invertFlag = "--cell-pixels", "--invert"

// WithImageOptions returns the cells of an image or an array, as it was opened,
// with other options. It does not change p.
func (p *Pattern) WithImageOptions(options ImageOptions) (*Pattern, error) {
	source, side := p.raster, max(options.CellPixels, 1)
	result := &Pattern{Header: p.Header, Unread: p.Unread, name: p.name, stat: p.stat, image: p.image}
	switch {
	case source == nil:
		return result.result(errors.New("only an image or an array has pixels to join or invert"))
	case source.cellPixels == side:
		side = 1
	case source.cellPixels != 0 && options.CellPixels != 0:
		return result.result(fmt.Errorf("the picture says that a cell has %d pixels, not %d", source.cellPixels, side))
	case side > min(source.area.Width, source.area.Height):
		return result.result(fmt.Errorf("a cell of %d pixels is larger than the %dx%d image",
			side, source.area.Width, source.area.Height))
	}
	cells, err := source.sampled(side, options.Invert)
	if err != nil {
		return result.result(err)
	}
	if side > 1 {
		result.leaveUnread("the rest of its pixels")
	}
	result.Warnings = slices.DeleteFunc(slices.Clone(p.Warnings), func(warning string) bool {
		return options.CellPixels != 0 && strings.Contains(warning, cellPixelsFlag) ||
			options.Invert && strings.Contains(warning, invertFlag)
	})
	if p.image != nil && options.CellPixels != 0 {
		result.image = p.image.shrunkTo(cells.area.Width, cells.area.Height)
	}
	if p.image != nil && options.Invert {
		result.image = result.image.negative()
	}
	return result.result(result.setRaster(cells))
}

// sampled takes the middle pixel of each square, which misses any grid lines.
func (r raster) sampled(side int64, invert bool) (raster, error) {
	live := r.blocks.Survey().Bounds
	columns, left := samplesAlong(r.area.Width, live.X-r.area.X, side)
	rows, top := samplesAlong(r.area.Height, live.Y-r.area.Y, side)
	result := newRaster(&byteCounter{bytes: columns * rows}, columns, rows)
	if side == 1 {
		result.corner = r.corner
	}
	var band *life.Bitmap
	err := result.readRows(func(column, row, count int64) (word uint64, err error) {
		y := r.area.Y + top + row*side
		if band == nil || y >= band.Area().Bottom() {
			if band, err = r.band(y); err != nil {
				return 0, err
			}
		}
		for i := range count {
			if band.Get(r.area.X+left+(column+i)*side, y) != invert {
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
func (r raster) band(y int64) (*life.Bitmap, error) {
	rows := life.Rect{X: r.area.X, Y: y, Width: r.area.Width, Height: sparse.TileSide}
	return r.blocks.Read(context.Background(), rows.Intersect(r.area))
}

// mostOfBorder is the share of an image's border that shows what its background is.
const mostOfBorder = 0.85

// borderShare is how much of the border is alive. It is 0 if there is nothing but border.
func (r raster) borderShare() (float64, error) {
	a := r.area
	if min(a.Width, a.Height) < 3 {
		return 0, nil
	}
	var alive, all int64
	for _, side := range []life.Rect{
		{X: a.X, Y: a.Y, Width: a.Width, Height: 1}, {X: a.X, Y: a.Bottom() - 1, Width: a.Width, Height: 1},
		{X: a.X, Y: a.Y + 1, Width: 1, Height: a.Height - 2},
		{X: a.Right() - 1, Y: a.Y + 1, Width: 1, Height: a.Height - 2},
	} {
		cells, err := r.blocks.Read(context.Background(), side)
		if err != nil {
			return 0, err
		}
		alive += cells.Census(life.Universe{}).Population
		all += side.Width * side.Height
	}
	return float64(alive) / float64(all), nil
}

// setDrawing is setRaster for another program's image, whose page may have the tone that is usually alive.
func (p *Pattern) setDrawing(cells raster, liveTone string) error {
	share, err := cells.borderShare()
	if err != nil {
		return err
	}
	if share >= mostOfBorder {
		p.warn("%s covers the border, so it is the dead background; %s makes it alive", liveTone, invertFlag)
		if cells, err = cells.sampled(1, true); err != nil {
			return err
		}
	}
	return p.setPixels(cells)
}

// setPixels is setRaster for an image that does not say how large its cells are.
func (p *Pattern) setPixels(cells raster) error {
	side, err := cells.commonSide()
	if err != nil {
		return err
	}
	if side > 1 {
		p.warn("each pixel is a cell, but the image is made of %dx%[1]d squares; if those are the cells, add %s %[1]d",
			side, cellPixelsFlag)
	}
	return p.setRaster(cells)
}

// commonSide is that of the largest squares that the live pixels are made of, or 1 for a lone square.
func (r raster) commonSide() (int64, error) {
	live := r.blocks.Survey().Bounds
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
