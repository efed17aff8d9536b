package pattern

import (
	"bufio"
	"bytes"
	"fmt"

	"gpulife/internal/cells/raster"
	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

func (p *Pattern) readRaster(input *bufio.Reader) error {
	// A fault in this rule is for the caller to report.
	given, _, _ := p.rules.Parse(p.options.Rule)
	file, err := raster.Read(input, &p.file, given.States(), p.readRasterComments)
	if err != nil {
		return err
	}
	for _, warning := range file.Warnings {
		p.warn("%s", warning)
	}
	p.leaveUnread(file.Unread)
	p.image = file.Image
	if file.Snapshot != nil {
		return p.readSnapshot(bytes.NewReader(file.Snapshot))
	}
	highest := int(file.Cells.HighestState)
	if highest > 1 && p.Rule == (life.Rule{}) {
		p.Rule = given
	}
	if highest >= p.Rule.States() {
		const format = "the array has the value %d, but the states of %s end at %d"
		return fmt.Errorf(format, highest, p.Rule, p.Rule.States()-1)
	}
	return p.setRaster(file.Cells)
}

func (p *Pattern) setRaster(r raster.Cells) error {
	p.positioned = true
	p.raster = &r
	dx, dy := r.Left-r.Area.X, r.Top-r.Area.Y
	if dx == 0 && dy == 0 {
		return p.setCells(r.Blocks)
	}
	bounds := r.Blocks.Survey().Bounds
	return p.setCells(transformed{source: r.Blocks, pieces: r.Blocks.Pieces, bounds: bounds, dx: dx, dy: dy})
}

// readRasterComments reads them as an RLE's, and puts the corner where they say.
func (p *Pattern) readRasterComments(comments []byte, r *raster.Cells) error {
	d := &decoder{Pattern: p, in: newLines(bytes.NewReader(comments)), origin: point{r.Left, r.Top}}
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
	if err := d.settleRule(); err != nil {
		return err
	}
	if d.in.lostLetters {
		p.leaveUnread(otherEncoding)
	}
	r.Left, r.Top = d.origin.x, d.origin.y
	r.Positioned = p.positioned
	area := r.Area.Translate(r.Left-r.Area.X, r.Top-r.Area.Y)
	if !area.Empty() && area.Intersect(sparse.Range) != area {
		return sparse.ErrCoordinate
	}
	return d.in.scanner.Err()
}
