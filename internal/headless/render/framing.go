package render

import (
	"context"
	"errors"
	"fmt"
	"image"

	"gpulife/internal/platform/gpuloss"
	"gpulife/internal/platform/memory"
	"gpulife/internal/platform/video"
	"gpulife/internal/view/scene"
	"gpulife/life"
)

// The longer side of a picture, in pixels, when no scale is given.
const defaultSide, gifSide = 1024, 512

// completeShot fills in what the user left out.
func (w *writer) completeShot(ctx context.Context) error {
	w.Shot.hexagons = scene.Hexagonal(w.engine.Rule())
	if err := w.checkInGrid("--region", w.Shot.Region); err != nil {
		return err
	}
	if err := w.checkInGrid("--zoom-to", w.ZoomTo); err != nil {
		return err
	}
	if w.Shot.Region.Empty() {
		if err := w.chooseRegion(ctx); err != nil {
			return err
		}
	}
	return w.chooseSize()
}

func (w *writer) checkInGrid(flag string, region life.Rect) error {
	if grid := w.engine.Universe().Bounds(); !region.Empty() && grid.Intersect(region).Empty() {
		return ShotError{fmt.Errorf("%s is wholly outside the grid, which is %d,%d,%d,%d",
			flag, grid.X, grid.Y, grid.Width, grid.Height)}
	}
	return nil
}

func (w *writer) chooseRegion(ctx context.Context) error {
	if w.engine.Universe().Finite() && !w.Follow {
		w.Shot.Region = w.engine.Universe().Bounds()
		return nil
	}
	frames := w.Frames
	if w.follows() {
		frames.Count = 1
		if w.Shot.Pixels == (image.Point{}) {
			w.Shot.Pixels = image.Pt(w.defaultSide(), w.defaultSide())
		}
	}
	return w.fitRegionTo(ctx, frames)
}

// fitRegionTo plays frames to see where their cells and trails are, and leaves
// the engine ready to play them again.
func (w *writer) fitRegionTo(ctx context.Context, frames Timeline) error {
	var region life.Rect
	visits := 0
	err := w.play(ctx, frames, func(_ int64, shown bool) error {
		cells, err := w.liveBounds(ctx)
		region = region.Union(cells)
		visits++
		if shown && err == nil {
			w.fitted++
		}
		return err
	})
	// The frames before a limit was reached can still be drawn.
	if err != nil && (w.fitted == 0 || ctx.Err() != nil || errors.Is(err, gpuloss.ErrLost)) {
		return err
	}
	w.unfitted = err
	if region.Empty() {
		generation := w.engine.Generation()
		w.Notify(fmt.Sprintf("warning: no cell is alive at generation %d, so the picture is blank", generation))
	}
	margin := max(2, max(region.Width, region.Height)/32)
	w.Shot.Region = region.Grow(margin)
	if visits == 1 && err == nil {
		w.Frames.Skip = 0
		return nil
	}
	return w.Start.Load(ctx, w.engine)
}

func (w *writer) defaultSide() int {
	if w.Format == GIF {
		return gifSide
	}
	return defaultSide
}

func (w *writer) chooseSize() error {
	shot := &w.Shot
	width, height := float64(shot.Pixels.X), float64(shot.Pixels.Y)
	remedy := "use a smaller --pixels"
	if shot.Pixels == (image.Point{}) {
		if shot.Scale == 0 {
			shot.Scale = shot.wholeScale(w.defaultSide())
		}
		width, height = shot.regionPixels()
		remedy = "use a smaller --scale or --region"
	}
	if err := w.checkSize(width, height); err != nil {
		return ShotError{fmt.Errorf("%w; %s", err, remedy)}
	}
	shot.Pixels = image.Pt(int(width), int(height))
	if video.IsMovie(w.Path) {
		// Players need even sides.
		shot.Pixels = shot.Pixels.Add(image.Pt(shot.Pixels.X%2, shot.Pixels.Y%2))
	}
	if shot.Scale == 0 {
		shot.Scale = min(shot.scaleToFill(shot.Region), MaxScale)
	}
	if err := w.checkReach(); err != nil {
		return err
	}
	if err := memory.CheckAddressSpace("a picture of this size", w.bytesNeeded()); err != nil {
		return fmt.Errorf("%w; %s", err, remedy)
	}
	return nil
}

// checkReach refuses a picture whose corners are too far apart to have coordinates.
func (w *writer) checkReach() error {
	zoom := w.Shot.Scale
	if !w.ZoomTo.Empty() {
		zoom = min(zoom, w.Shot.scaleToFill(w.ZoomTo))
	}
	across, down := w.Shot.cellsTo(float64(w.Shot.Pixels.X), float64(w.Shot.Pixels.Y), zoom)
	if cells := max(across, down); cells > 1<<62 {
		return ShotError{fmt.Errorf("a picture that spans %.3g cells is wider than any universe; zoom in", cells)}
	}
	return nil
}

// bytesNeeded counts the picture, the sections that it is drawn in, the history of
// its trails, the picture before it, and all the frames of a GIF.
func (w *writer) bytesNeeded() int64 {
	const bytesPerPixel, copiesOfASection, trailBytesPerPixel = 4, 6, 16
	pixels := int64(w.Shot.Pixels.X) * int64(w.Shot.Pixels.Y)
	bytes := bytesPerPixel * (pixels + copiesOfASection*min(pixels, sectionSide*sectionSide))
	if w.Looks.Trails > 0 {
		bytes += trailBytesPerPixel * pixels
	}
	if w.Format != Still {
		bytes += bytesPerPixel * pixels
	}
	if w.Format == GIF {
		bytes += w.Frames.Count * pixels
	}
	return bytes
}
