package pattern

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"io"
	"strings"

	"gpulife/internal/cells/quota"
	"gpulife/internal/cells/raster"
	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// Picture says which cells an image shows, as whole squares of pixels.
type Picture struct {
	Header
	Region     life.Rect
	CellPixels int64
	// Dead is the background's colour. Live cells must be far from it in lightness.
	Dead color.RGBA
	// Cells, if given, are saved whatever the pixels show. A rule with more than two states needs them.
	Cells life.Reader
}

// WritePNG writes a PNG file that [Read] gives back as the picture's cells and header.
func (p Picture) WritePNG(w io.Writer, pixels image.Image) error {
	if p.Cells == nil && p.Rule.States() == 2 {
		return raster.WritePNG(w, pixels, p.CellPixels, p.Dead, rasterComments(p.Header, p.Region))
	}
	if p.Cells == nil {
		return fmt.Errorf("a picture of %s needs its cells, as it has more than two states", p.Rule)
	}
	var cells bytes.Buffer
	if err := Write(context.Background(), &cells, Snapshot, p.Cells, p.Header); err != nil {
		return err
	}
	return raster.WritePNGWithSnapshot(w, pixels, cells.Bytes())
}

func (e *encoder) npy() error { return e.raster(".npy", raster.WriteNPY) }

func (e *encoder) pbm() error { return e.raster(".pbm", raster.WritePBM) }

func (e *encoder) raster(extension string, write func(io.Writer, raster.Output) error) error {
	area := wholeArea(e.bounds, e.header.Universe)
	if err := e.checkDrawable(area, maxEmptyRaster, extension); err != nil {
		return err
	}
	comments := rasterComments(e.header, area)
	if len(comments) > quota.MaxCommentBytes {
		return TooLargeError{fmt.Errorf("%s holds at most %d MiB of comments and rule; use .rle or .lifesnap",
			extension, quota.MaxCommentBytes>>20)}
	}
	output := raster.Output{Area: area, Comments: comments, States: e.header.Rule.States(), Read: e.readIfOccupied}
	return write(e.out, output)
}

func (e *encoder) readIfOccupied(area life.Rect) (*life.Bitmap, error) {
	if err := e.ctx.Err(); err != nil {
		return nil, err
	}
	if !e.isTree && len(sparse.Within(e.pieces, area)) == 0 {
		return life.NewBitmap(area)
	}
	return e.cells.Read(e.ctx, area)
}

// rasterComments hold all but the cells of an area.
func rasterComments(header Header, area life.Rect) string {
	var text strings.Builder
	header.Info = header.cleaned()
	e := &encoder{out: bufio.NewWriter(&text), header: header}
	e.printf("#CXRLE Pos=%d,%d Gen=%d Rule=%s\n", area.X, area.Y, header.Generation, header.ruleText())
	e.info("#N", "#O", "#C")
	e.ruleComments('#')
	_ = e.out.Flush() // a Builder does not fail
	return text.String()
}

// wholeArea is the whole of a grid's bounded sides, and the extent of the live cells along its infinite ones.
func wholeArea(live life.Rect, universe life.Universe) life.Rect {
	area, grid := live, universe.Bounds()
	if area.Empty() {
		area = life.Rect{Width: 1, Height: 1}
	}
	if universe.Width != 0 {
		area.X, area.Width = grid.X, grid.Width
	}
	if universe.Height != 0 {
		area.Y, area.Height = grid.Y, grid.Height
	}
	return area.Union(live)
}
