package pattern

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/dustin/go-humanize"

	"gpulife/internal/platform/atomicfile"
	"gpulife/life"
)

// TooLargeError reports cells that a format, or the disk in that format, cannot hold.
// Nothing was written, and a more compact format may do.
type TooLargeError struct{ cause error }

func (e TooLargeError) Error() string { return e.cause.Error() }

// Unwrap returns the limit that was passed.
func (e TooLargeError) Unwrap() error { return e.cause }

// disk is the room for a file.
type disk struct {
	free    float64
	gzipped bool
}

var endlessDisk = disk{free: math.Inf(1)}

func diskOf(path string) disk { return disk{atomicfile.Room(path), namesGzip(path)} }

// check takes the least size of a file before any gzip, and the extension to offer in its place.
func (d disk) check(least float64, instead string) error {
	if d.gzipped {
		// gzipWriter pads whatever would be smaller.
		least = (least - baseExpansion) / maxExpansionRatio
	}
	if least <= d.free {
		return nil
	}
	return TooLargeError{fmt.Errorf("the file would take at least %s, and the disk has %s free; use %s",
		humanize.SIWithDigits(least, 1, "B"), humanize.SIWithDigits(d.free, 1, "B"), instead)}
}

// CheckRoom returns a [TooLargeError] if the disk is too small for [Save] to write a
// universe to a path, whatever its cells, so that a long run can fail before it starts.
func CheckRoom(path string, universe life.Universe) error {
	format, err := FormatOf(path)
	if err != nil {
		return err
	}
	least := leastBytes(format, wholeArea(life.Rect{}, universe), tally{})
	if err := diskOf(path).check(least, ".lifesnap"); err != nil {
		return fmt.Errorf("cannot save %q: %w", path, err)
	}
	return nil
}

// tally has counts that are never too high.
type tally struct{ cells, runs, rows float64 }

// leastBytes is a size that the file cannot be under. The area is that of an image or array.
// It is zero for the compact formats, whose size only writing shows.
func leastBytes(format Format, area life.Rect, live tally) float64 {
	switch format {
	case NPY:
		return float64(area.Width) * float64(area.Height)
	case PBM:
		return math.Ceil(float64(area.Width)/8) * float64(area.Height)
	case Plaintext:
		return live.cells + live.rows
	case Life106:
		// So many different lines need so many digits.
		return live.cells * max(float64(len("0 0\n")), math.Log10(live.cells))
	case RLE:
		return live.runs * float64(len("bo"))
	}
	return 0
}

// checkRoom refuses a file that cannot fit. It counts the cells only if that depends on them.
func (e *encoder) checkRoom(format Format, room disk) error {
	instead := ".lifesnap"
	if e.isTree {
		instead = ".mc"
	}
	area := wholeArea(e.bounds, e.header.Universe)
	check := func(live tally) error {
		live.rows = float64(e.bounds.Height)
		return room.check(leastBytes(format, area, live), instead)
	}
	alwaysFits := check(tally{cells: e.occupied, runs: e.occupied / 2}) == nil
	if err := check(tally{}); err != nil || alwaysFits {
		return err
	}
	live, err := e.count()
	if err != nil {
		return err
	}
	return check(live)
}

func (e *encoder) count() (live tally, err error) {
	if e.isTree {
		return tally{cells: float64(e.tree.Population()), runs: float64(e.tree.LeastRuns())}, nil
	}
	for _, piece := range e.pieces {
		cells, err := e.cells.Read(e.ctx, piece)
		if err != nil {
			return live, err
		}
		for y := piece.Y; y < piece.Bottom(); y++ {
			for _, word := range cells.Row(y) {
				live.cells += float64(bits.OnesCount64(word))
				live.runs += float64(bits.OnesCount64(word &^ (word<<1 | 1)))
			}
		}
	}
	return live, nil
}
