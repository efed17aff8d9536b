package document

import (
	"context"

	"gpulife/internal/cells/frozen"
	"gpulife/internal/cells/sparse"
	"gpulife/life"
	"gpulife/pattern"
)

// CopyLimit returns the most bytes that one copy of cells may take.
func (d *Document) CopyLimit() int64 { return d.options.Budget / 4 }

// Copyable reports whether the cells are few enough for checkpoints. If not,
// going back replays everything since the source was loaded.
func (d *Document) Copyable() (bool, error) {
	bytes, err := frozen.Size(d.lifetime, d.engine)
	return bytes <= d.CopyLimit(), err
}

// Copy is frozen.Capture of the present cells, within CopyLimit.
func (d *Document) Copy(ctx context.Context) (cells life.Reader, bytes int64, err error) {
	return frozen.Capture(ctx, d.engine, d.config.Universe.Bounds(), d.CopyLimit())
}

// Capture is frozen.Expand of the live cells of an area, within their bounds. It also returns their number.
func Capture(ctx context.Context, engine life.Engine, area life.Rect, limit int64) (*sparse.Cells, int64, error) {
	census, err := frozen.OutlineIn(ctx, engine, area)
	if err != nil {
		return nil, 0, err
	}
	cells, err := frozen.Expand(ctx, engine, census.Bounds, limit)
	return cells, census.Population, err
}

// PatternBytes returns about how much memory an open pattern takes.
func PatternBytes(ctx context.Context, opened *pattern.Pattern) (int64, error) {
	return frozen.Size(ctx, opened.Compact(ctx))
}

// CapturePattern is Capture for the whole of a pattern.
func CapturePattern(ctx context.Context, opened *pattern.Pattern, limit int64) (*sparse.Cells, error) {
	return frozen.Expand(ctx, opened.Compact(ctx), opened.Bounds(), limit)
}
