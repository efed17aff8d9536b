// Package pattern reads and writes the files that Life patterns are kept in,
// and has a small library of classic ones.
//
// [Open] and [Read] recognise RLE, plaintext, dblife, Life 1.05 and 1.06,
// macrocell, MCell, grids of any two marks, apgcodes, snapshots, NumPy
// arrays, and PBM, PNG and JPEG images by their content, also inside gzip or zip.
// [Pattern.Place] puts the result in an empty engine, and [Pattern.AddTo] adds
// it to one that has cells. [Pattern.Turn] and [Pattern.Mirror] give its other
// orientations. [Write] and [Save] stream cells from an engine, a pattern or any
// other [life.Reader].
package pattern

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"sync"

	"gpulife/internal/cells/quadtree"
	"gpulife/internal/cells/quota"
	"gpulife/internal/cells/raster"
	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// Info is what people say about a pattern. Reading and writing both remove
// control characters from it.
type Info struct {
	Name, Author string
	Comments     []string
}

// Header is everything in a file but the cells.
type Header struct {
	Info
	Rule       life.Rule
	Universe   life.Universe
	Generation int64
}

// HeaderOf returns the header that describes an engine as it is now.
func HeaderOf(engine life.Engine, info Info) Header {
	return Header{info, engine.Rule(), engine.Universe(), engine.Generation()}
}

// Pattern is the content of a file. It is a [life.Reader] of the cells where
// the file puts them.
type Pattern struct {
	Header
	// Warnings say what was doubtful or dropped. Each names the file.
	Warnings []string
	// Unread names what the file holds that the pattern does not, such as "a
	// second pattern". It is empty if the file was read whole.
	Unread string

	name    string
	options Options
	rules   RuleSearch
	// stat is nil unless the pattern came from a file.
	stat  fs.FileInfo
	cells store
	extent
	// cropped is nil unless the cells are too large for the file's own grid.
	cropped *cropping
	// positioned says that the file chose where the cells are.
	positioned bool
	closer     io.Closer
	// file counts the bytes that have been read, before any unpacking.
	file quota.Meter
	// image is nil unless the file is a PNG or JPEG image.
	image *raster.Greys
	// raster is nil unless the file is an image or an array.
	raster *raster.Cells
}

// extent says where a store's live cells are.
type extent struct {
	// pieces lists them when first called, as a small file may have millions.
	pieces func() []life.Rect
	bounds life.Rect
	// tiles and planeTiles are as in [sparse.Survey], or zero if they are not known.
	tiles, planeTiles int64
}

// store is how one kind of file keeps its cells.
type store interface {
	// Pieces returns areas that hold every live cell, as [sparse.Join] does.
	Pieces() []life.Rect
	Read(ctx context.Context, area life.Rect) (*life.Bitmap, error)
}

// surveyed is a store that can be measured without reading its pieces.
type surveyed interface {
	Survey() sparse.Survey
}

// Bounds returns the smallest rectangle around the live cells, or the zero Rect.
func (p *Pattern) Bounds() life.Rect { return p.bounds }

// Occupied returns rectangles that together hold every live cell.
func (p *Pattern) Occupied(ctx context.Context) ([]life.Rect, error) {
	if err := p.checkExpansion(); err != nil {
		return nil, err
	}
	var occupied []life.Rect
	for _, piece := range sparse.Within(p.pieces(), p.bounds) {
		occupied = slices.AppendSeq(occupied, sparse.Split(piece))
	}
	return occupied, ctx.Err()
}

// checkExpansion must pass before the pieces are listed.
func (p *Pattern) checkExpansion() error {
	if p.tiles > quadtree.MostTiles {
		return fileError{p.name, quadtree.ErrTooManyTiles}
	}
	return nil
}

// tree returns the cells of a macrocell file, unless some were dropped.
func (p *Pattern) tree() (quadtree.Tree, bool) {
	tree, ok := p.cells.(quadtree.Tree)
	return tree, ok && p.tiles > 0
}

// Read returns the cells of an area.
func (p *Pattern) Read(ctx context.Context, area life.Rect) (*life.Bitmap, error) {
	inside := area.Intersect(p.bounds)
	part, err := p.readStore(ctx, inside)
	if err != nil {
		return nil, err
	}
	if inside == area {
		return part, nil
	}
	cells, err := life.NewBitmap(area)
	if err == nil {
		cells.Copy(part)
	}
	return cells, err
}

// readStore is Read for an area inside the pieces or the bounds.
func (p *Pattern) readStore(ctx context.Context, area life.Rect) (*life.Bitmap, error) {
	cells, err := p.cells.Read(ctx, area)
	if err != nil {
		return nil, fileError{p.name, err}
	}
	return cells, nil
}

// Close releases a snapshot's file, which is read only as its cells are needed.
// Other patterns hold nothing.
func (p *Pattern) Close() error {
	closer := p.closer
	p.closer = nil
	if closer == nil {
		return nil
	}
	return closer.Close()
}

func bounded(universe life.Universe) bool { return universe.Width != 0 || universe.Height != 0 }

// setCells gives the pattern its cells.
func (p *Pattern) setCells(cells store) error {
	if err := p.measure(cells); err != nil {
		return err
	}
	return p.fitOwnGrid()
}

func (p *Pattern) measure(cells store) (err error) {
	p.extent = extent{}
	p.cells = cells
	p.pieces = sync.OnceValue(func() []life.Rect { return sparse.Within(cells.Pieces(), life.Universe{}.Bounds()) })
	p.positioned = p.positioned || bounded(p.Universe)
	if measured, ok := cells.(surveyed); ok {
		survey := measured.Survey()
		if _, isTree := cells.(quadtree.Tree); survey.Tiles > quadtree.MostTiles && (!isTree || bounded(p.Universe)) {
			return quota.ErrTiles
		}
		p.bounds, p.tiles, p.planeTiles = survey.Bounds, survey.Tiles, survey.PlaneTiles
		return nil
	}
	p.bounds, err = sparse.LiveBounds(context.Background(), cells.Read, p.pieces())
	return err
}

func (p *Pattern) warn(format string, values ...any) {
	p.Warnings = append(p.Warnings, p.name+": "+fmt.Sprintf(format, values...))
}
