package render

import (
	"context"
	"image"
	"image/png"
	"io"
	"math"

	"gpulife/internal/cells/frozen"
	"gpulife/internal/platform/pngchunk"
	"gpulife/life"
	"gpulife/pattern"
)

// encodePNG writes a picture that opens as the cells that it shows, or is refused if they are smaller than pixels.
func (w *writer) encodePNG(ctx context.Context, out io.Writer, pixels image.Image) error {
	if w.camera.zoom < 1 {
		return png.Encode(pngchunk.WithoutCells(out), pixels)
	}
	picture := pattern.Picture{
		Header: pattern.HeaderOf(w.engine, pattern.Info{}),
		Region: w.Shot.Region, CellPixels: int64(w.Shot.Scale), Dead: w.Looks.Palette.Dead,
	}
	if !w.pixelsTellCells() {
		cells, err := frozen.Expand(ctx, w.engine, w.cellsShown(), math.MaxInt64)
		if err != nil {
			return err
		}
		picture.Cells = cells
	}
	return picture.WritePNG(out, pixels)
}

// pixelsTellCells reports whether the picture is just a plain square for each cell, dead or alive.
func (w *writer) pixelsTellCells() bool {
	shot, side, rule := w.Shot, int64(w.Shot.Scale), w.engine.Rule()
	fills := shot.Region.Width*side == int64(shot.Pixels.X) && shot.Region.Height*side == int64(shot.Pixels.Y)
	squares := float64(side) == shot.Scale && !shot.hexagons && w.ZoomTo.Empty()
	twoColours := rule.Family() == life.TwoState && !w.Caption && w.Looks.Trails == 0
	return fills && squares && twoColours
}

func (w *writer) cellsShown() life.Rect {
	corner := w.camera.corner
	across, down := w.Shot.cellsTo(float64(w.Shot.Pixels.X), float64(w.Shot.Pixels.Y), w.camera.zoom)
	shown := life.Rect{X: corner.cellX, Y: corner.cellY}
	shown.Width, shown.Height = int64(math.Ceil(corner.x+across)), int64(math.Ceil(corner.y+down))
	return shown.Intersect(w.engine.Universe().Bounds())
}
