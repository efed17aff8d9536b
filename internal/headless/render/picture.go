package render

import (
	"context"
	"image"
	"image/png"
	"io"
	"math"

	"gpulife/internal/cells/frozen"
	"gpulife/pattern"
)

// encodePNG says which cells the picture shows, if each is a plain square of pixels, so that it can be opened.
func (w *writer) encodePNG(out io.Writer, pixels image.Image) error {
	shot, side := w.Shot, int64(w.Shot.Scale)
	fills := shot.Region.Width*side == int64(shot.Pixels.X) && shot.Region.Height*side == int64(shot.Pixels.Y)
	if float64(side) != shot.Scale || !fills || shot.hexagons || w.Caption || w.Looks.Trails > 0 {
		return png.Encode(out, pixels)
	}
	header := pattern.HeaderOf(w.engine, pattern.Info{})
	picture := pattern.Picture{Header: header, Region: shot.Region, CellPixels: side, Dead: w.Looks.Palette.Dead}
	if header.Rule.States() > 2 {
		cells, err := frozen.Expand(context.Background(), w.engine, shot.Region, math.MaxInt64)
		if err != nil {
			return err
		}
		picture.Cells = cells
	}
	return picture.WritePNG(out, pixels)
}
