package apgcode

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"gpulife/life"
	"gpulife/pattern"
)

var spelled = regexp.MustCompile(`^x(s0|[spq][1-9]\d*)_[^\s#]*$`)

// Decode returns the cells of the phase that a code spells, with the top-left
// corner of their bounds at (0, 0). Codes of growth and "ov_" codes spell none.
func Decode(code string) (*life.Bitmap, error) {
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
	bounds := source.Bounds()
	cells, err := source.Read(context.Background(), bounds)
	if err = errors.Join(err, source.Close()); err != nil {
		return nil, err
	}
	return cells.Translate(-bounds.X, -bounds.Y), nil
}
