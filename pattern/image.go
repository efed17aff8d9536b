package pattern

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gpulife/internal/cells/quadtree"
	"gpulife/internal/cells/quota"
	"gpulife/internal/cells/raster"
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

// WithImageOptions returns the cells of an image or an array, as it was opened,
// with other options. It does not change p.
func (p *Pattern) WithImageOptions(options ImageOptions) (*Pattern, error) {
	source, side := p.raster, max(options.CellPixels, 1)
	result := &Pattern{Header: p.Header, Unread: p.Unread, name: p.name, rules: p.rules, stat: p.stat, image: p.image}
	switch {
	case p.Rule.States() > 2 && (source == nil || source.HighestState > 1):
		return result.result(errors.New("cells with more than two states cannot be joined or inverted"))
	case source == nil:
		return result.result(errors.New("only an image or an array has pixels to join or invert"))
	case source.CellPixels == side:
		side = 1
	case source.CellPixels != 0 && options.CellPixels != 0:
		return result.result(fmt.Errorf("the picture says that a cell has %d pixels, not %d", source.CellPixels, side))
	case side > min(source.Area.Width, source.Area.Height):
		return result.result(fmt.Errorf("a cell of %d pixels is larger than the %dx%d image",
			side, source.Area.Width, source.Area.Height))
	}
	cells, err := source.Sampled(side, options.Invert)
	if err != nil {
		return result.result(err)
	}
	if side > 1 {
		result.leaveUnread("the rest of its pixels")
	}
	result.Warnings = slices.DeleteFunc(slices.Clone(p.Warnings), func(warning string) bool {
		answersSize := options.CellPixels != 0 && strings.Contains(warning, raster.CellPixelsFlag)
		answersTone := options.Invert && strings.Contains(warning, raster.InvertFlag)
		return answersSize || answersTone
	})
	if p.image != nil && options.CellPixels != 0 {
		result.image = p.image.ShrunkTo(cells.Area.Width, cells.Area.Height)
	}
	if p.image != nil && options.Invert {
		result.image = result.image.Negative()
	}
	return result.result(result.setRaster(cells))
}

// ImageSize returns the pixels of a PNG or JPEG image, and zeros for any other pattern.
func (p *Pattern) ImageSize() (width, height int64) {
	if p.image == nil {
		return 0, 0
	}
	return p.image.Width, p.image.Height
}

// ImageSoup returns a soup that follows a PNG or JPEG image, stretched over an
// area. A cell's chance of life is the soup's density times the lightness there,
// from 0 for black to 1 for white. The cells are made as they are read.
func (p *Pattern) ImageSoup(area life.Rect, soup life.Soup) (*Pattern, error) {
	result := &Pattern{name: p.name, positioned: true}
	tilesAlong := func(side int64) float64 { return math.Ceil(float64(side) / sparse.TileSide) }
	switch {
	case p.image == nil:
		return result.result(errors.New("only a PNG or JPEG image can set a soup's density"))
	case !(soup.Density >= 0 && soup.Density <= 1):
		return result.result(fmt.Errorf("the density %v is not between 0 and 1", soup.Density))
	case area.Empty() || area.Intersect(sparse.Range) != area:
		return result.result(ErrOutside)
	case tilesAlong(area.Width)*tilesAlong(area.Height) > quadtree.MostTiles:
		return result.result(quota.ErrTiles)
	}
	cells := raster.NewSoup(p.image, area, soup)
	result.tiles = sparse.CountTiles(cells.Pieces())
	return result.result(result.setCells(cells))
}
