package apgcode

import (
	"context"
	"errors"
	"fmt"
	"image"
	"regexp"
	"strings"

	"gpulife/life"
	"gpulife/pattern"
)

var spelled = regexp.MustCompile(`^x(s0|[spq][1-9]\d*)_[^\s#]*$`)

// Decode returns the cells of the phase that a code spells, with the top-left
// corner of their bounds at (0, 0). Codes of growth and "ov_" codes spell none.
func Decode(code string) ([]image.Point, error) {
	if strings.HasPrefix(code, "ov_") || strings.HasPrefix(code, "yl") || strings.HasPrefix(code, "zz_") {
		return nil, fmt.Errorf("the apgcode %.80q does not spell its cells", code)
	}
	if !spelled.MatchString(code) {
		return nil, fmt.Errorf("%.80q is not an apgcode, which is xs, xp or xq, a number, '_' and cells", code)
	}
	source, err := pattern.Read(strings.NewReader(code), "apgcode")
	if err != nil {
		return nil, err
	}
	cells, err := cellsOf(source)
	if err = errors.Join(err, source.Close()); err != nil {
		return nil, err
	}
	return cells, nil
}

func cellsOf(source *pattern.Pattern) (cells []image.Point, err error) {
	ctx, bounds := context.Background(), source.Bounds()
	areas, err := source.Occupied(ctx)
	if err != nil {
		return nil, err
	}
	for _, area := range areas {
		bitmap, err := source.Read(ctx, area)
		if err != nil {
			return nil, err
		}
		cells = appendCells(cells, bitmap, bounds.X, bounds.Y)
	}
	return cells, nil
}

// appendCells appends a bitmap's live cells, counted from an origin.
func appendCells(cells []image.Point, bitmap *life.Bitmap, left, top int64) []image.Point {
	for y := bitmap.Area().Y; y < bitmap.Area().Bottom(); y++ {
		for x, length := range bitmap.Runs(y) {
			for i := range length {
				cells = append(cells, image.Pt(int(x+i-left), int(y-top)))
			}
		}
	}
	return cells
}
