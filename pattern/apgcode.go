package pattern

import (
	"bytes"
	"fmt"
	"math/bits"
	"regexp"
	"strings"

	"gpulife/internal/cells/sparse"
)

var (
	apgcodeStart    = regexp.MustCompile(`^x[spq]\d+_`)
	apgcodeGapAtEnd = regexp.MustCompile(`_(y.|[^y])*(y.|[0wxz])$`)
)

const (
	base36      = "0123456789abcdefghijklmnopqrstuvwxyz"
	stripHeight = 5
)

// apgcode reads Catagolue's name for a still life, an oscillator or a
// spaceship, which spells its cells in strips, one column per character.
func (d *decoder) apgcode() (store, error) {
	cells := sparse.NewBlocks(d.in.meter)
	d.in.next()
	d.Name = d.in.String()
	population, err := readStrips(d.in.line, cells)
	if err != nil {
		return nil, err
	}
	// A still life's number is its population.
	if kind, _, _ := strings.Cut(d.Name, "_"); kind[1] == 's' && kind != fmt.Sprint("xs", population) {
		const format = "the code is mistyped or cut short: it has %d cells and not the %s that it promises"
		return nil, fmt.Errorf(format, population, kind[2:])
	}
	if population > 0 && apgcodeGapAtEnd.MatchString(d.Name) {
		return nil, cutShort("the code ends in a gap")
	}
	keepComment := func(l line) error {
		d.keepComment(l)
		return nil
	}
	return cells, d.eachLine('#', keepComment, func(l line) error {
		if len(l.text) > 0 {
			return l.unexpected("one apgcode, on one line of at most 65536 characters")
		}
		return nil
	})
}

func readStrips(l line, cells *sparse.Blocks) (population int, err error) {
	l = l.from(bytes.IndexByte(l.text, '_') + 1)
	if len(l.text) == 0 {
		return 0, l.unexpected("cells after the '_'")
	}
	var x, y int64
	for ; len(l.text) > 0; l = l.from(1) {
		column := int64(strings.IndexByte(base36, l.text[0]))
		switch l.text[0] {
		case 'w':
			x += 2
		case 'x':
			x += 3
		case 'y':
			l = l.from(1)
			if len(l.text) == 0 || strings.IndexByte(base36, l.text[0]) < 0 {
				return 0, l.unexpected("a digit or a small letter after 'y'")
			}
			x += 4 + int64(strings.IndexByte(base36, l.text[0]))
		case 'z':
			x, y = 0, y+stripHeight
		default:
			if column < 0 {
				return 0, l.unexpected("a digit or a small letter")
			}
			for row := range int64(stripHeight) {
				cell := uint64(column>>row&1) << (x % sparse.BlockWidth)
				if err := cells.AddWord(x&^(sparse.BlockWidth-1), y+row, cell); err != nil {
					return 0, l.fail(err)
				}
			}
			x++
			population += bits.OnesCount64(uint64(column))
		}
	}
	return population, nil
}
