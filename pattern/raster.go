package pattern

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// raster collects the cells of a format that lists every cell of a rectangle.
// Its memory follows the data that has arrived, whatever size a header claims.
type raster struct {
	blocks *sparse.Blocks
	// area is where the blocks have the cells, and corner is where its top-left one belongs.
	area   life.Rect
	corner point
	// cellPixels is what a [Picture] said, or zero.
	cellPixels int64
}

// newRaster lies where a grid of the same size would.
func newRaster(meter sparse.Meter, width, height int64) raster {
	area := life.Rect{X: -width / 2, Y: -height / 2, Width: width, Height: height}
	return raster{blocks: sparse.NewBlocks(meter), area: area, corner: point{area.X, area.Y}}
}

// add takes up to 64 cells of a row. Rows and columns count from 0.
func (r raster) add(column, row int64, cells uint64) error {
	x, y := r.area.X+column, r.area.Y+row
	shift := x & (sparse.BlockWidth - 1)
	if err := r.blocks.AddWord(x-shift, y, cells<<shift); err != nil {
		return err
	}
	return r.blocks.AddWord(x-shift+sparse.BlockWidth, y, cells>>(sparse.BlockWidth-shift))
}

// readRows asks for all the cells in reading order, up to 64 at a time.
func (r raster) readRows(next func(column, row, count int64) (uint64, error)) error {
	if r.area.Empty() {
		return nil
	}
	for row := range r.area.Height {
		for column := int64(0); column < r.area.Width; column += sparse.BlockWidth {
			cells, err := next(column, row, min(sparse.BlockWidth, r.area.Width-column))
			if err != nil {
				return err
			}
			if err := r.add(column, row, cells); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Pattern) setRaster(r raster) error {
	p.positioned = true
	p.raster = &r
	dx, dy := r.corner.x-r.area.X, r.corner.y-r.area.Y
	if dx == 0 && dy == 0 {
		return p.setCells(r.blocks)
	}
	bounds := r.blocks.Survey().Bounds
	return p.setCells(transformed{source: r.blocks, pieces: r.blocks.Pieces, bounds: bounds, dx: dx, dy: dy})
}

// startsRaster is true of the formats that compress without limit when they are mostly dead.
func startsRaster(input *bufio.Reader) bool {
	head, _ := input.Peek(signatureBytes)
	return bytes.HasPrefix(head, []byte(npyMagic)) || startsPBM(head)
}

// rasterComments hold all but the cells of an area.
func rasterComments(header Header, area life.Rect) string {
	var text strings.Builder
	header.Info = header.cleaned()
	e := &encoder{out: bufio.NewWriter(&text), header: header}
	e.printf("#CXRLE Pos=%d,%d Gen=%d Rule=%s\n", area.X, area.Y, header.Generation, header.ruleText())
	e.info("#N", "#O", "#C")
	_ = e.out.Flush() // a Builder does not fail
	return text.String()
}

// readRasterComments reads them as an RLE's, and puts the corner where they say.
func (p *Pattern) readRasterComments(comments []byte, r *raster) error {
	d := &decoder{Pattern: p, in: newLines(bytes.NewReader(comments)), origin: r.corner}
	for d.in.next() {
		if !d.in.startsWith('#') {
			continue
		}
		comment, err := d.takeComment()
		if err != nil {
			return err
		}
		if !isCXRLE(comment) {
			d.keepComment(comment)
		} else if err := d.readCXRLE(comment); err != nil {
			return err
		}
	}
	if err := d.useRuleRemarks(); err != nil {
		return err
	}
	if d.in.lostLetters {
		p.leaveUnread(otherEncoding)
	}
	r.corner = d.origin
	area := r.area.Translate(r.corner.x-r.area.X, r.corner.y-r.area.Y)
	if !area.Empty() && area.Intersect(allowedArea) != area {
		return sparse.ErrCoordinate
	}
	return d.in.scanner.Err()
}

// take returns the next few bytes, which are good until the next read.
func take(input *bufio.Reader, count int64) ([]byte, error) {
	data, err := input.Peek(int(count))
	if err != nil {
		return nil, err
	}
	_, err = input.Discard(len(data))
	return data, err
}

// explainEnd says what an early end of a file means, and passes other errors on.
func explainEnd(what string, err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the %s is cut short; the file was not copied in full", what)
	}
	return err
}

// rasterArea refuses to fill a disk with dead cells.
func (e *encoder) rasterArea(extension string) (life.Rect, error) {
	area := wholeArea(e.bounds, e.header.Universe)
	return area, e.checkDrawable(area, maxEmptyRaster, extension)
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

// writeRows encodes every cell of an area in reading order. A part of a row that
// is not its last has a whole number of words.
func (e *encoder) writeRows(area life.Rect, encode func(data []byte, words []uint64, count int64) []byte) error {
	const mostCells, mostColumns = 1 << 26, 1 << 20
	height := int64(1)
	if area.Width <= mostColumns {
		height = min(mostCells/area.Width, sparse.TileSide)
	}
	var data []byte
	for top := area.Y; top < area.Bottom(); top += height {
		for left := area.X; left < area.Right(); left += mostColumns {
			part := area.Intersect(life.Rect{X: left, Y: top, Width: mostColumns, Height: height})
			cells, err := e.readIfOccupied(part)
			if err != nil {
				return err
			}
			for y := part.Y; y < part.Bottom(); y++ {
				data = encode(data[:0], cells.Row(y), part.Width)
				e.put(data)
			}
			if err := e.err(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *encoder) readIfOccupied(area life.Rect) (*life.Bitmap, error) {
	if !e.isTree && len(sparse.Within(e.pieces, area)) == 0 {
		return life.NewBitmap(area)
	}
	return e.cells.Read(e.ctx, area)
}
