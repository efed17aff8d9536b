package lifetest

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"gpulife/internal/cells/sparse"
	"gpulife/life"
)

// pair is the engine under test and the reference, kept in step.
type pair struct {
	t         *testing.T
	got, want life.Engine
	// history is what a failure prints.
	history []string
}

func open(t *testing.T, newEngine Constructor, config life.Config) life.Engine {
	t.Helper()
	engine, err := newEngine(config)
	if err != nil {
		t.Fatalf("making an engine for %+v: %v", config.Universe, err)
	}
	t.Cleanup(func() {
		if err := engine.Close(); err != nil {
			t.Errorf("Close: %v", err)
		}
	})
	return engine
}

func newPair(t *testing.T, newEngine Constructor, config life.Config) *pair {
	t.Helper()
	p := &pair{t: t, got: open(t, newEngine, config)}
	p.want = open(t, NewReference, life.Config{Rule: config.Rule, Universe: config.Universe})
	p.note("rule %v in %+v", config.Rule, config.Universe)
	if p.got.Rule() != config.Rule || p.got.Universe() != config.Universe {
		p.fail("the engine reports rule %v in %+v", p.got.Rule(), p.got.Universe())
	}
	return p
}

func (p *pair) note(format string, args ...any) {
	p.history = append(p.history, fmt.Sprintf(format, args...))
}

func (p *pair) fail(format string, args ...any) {
	p.t.Helper()
	history := strings.Join(p.history, "\n\t")
	p.t.Fatalf("generation %d: %s, after\n\t%s", p.want.Generation(), fmt.Sprintf(format, args...), history)
}

func (p *pair) must(errs ...error) {
	p.t.Helper()
	if err := errors.Join(errs...); err != nil {
		p.fail("%v", err)
	}
}

func (p *pair) write(cells *life.Bitmap) {
	p.t.Helper()
	p.note("Write %+v", cells.Area())
	p.must(p.got.Write(p.t.Context(), cells), p.want.Write(p.t.Context(), cells))
}

func (p *pair) fill(area life.Rect, soup life.Soup) {
	p.t.Helper()
	p.note("Fill %+v with %+v", area, soup)
	p.must(p.got.Fill(p.t.Context(), area, soup), p.want.Fill(p.t.Context(), area, soup))
}

func (p *pair) setGeneration(generation int64) {
	p.note("SetGeneration %d", generation)
	p.got.SetGeneration(generation)
	p.want.SetGeneration(generation)
}

// step makes equal steps, which is what lets settled tiles sleep.
func (p *pair) step(generations int64, times int) {
	p.t.Helper()
	p.note("Step %d, %d times", generations, times)
	for range times {
		p.must(p.got.Step(p.t.Context(), generations))
	}
	p.must(p.want.Step(p.t.Context(), generations*int64(times)))
}

// tryStep makes a step that may stop early, and brings the reference to
// wherever it stopped.
func (p *pair) tryStep(ctx context.Context, generations int64) error {
	p.t.Helper()
	err := p.got.Step(ctx, generations)
	done := p.got.Generation() - p.want.Generation()
	p.note("Step %d, which made %d and returned %v", generations, done, err)
	if done < 0 || done > generations || err == nil && done != generations {
		p.fail("the engine is at generation %d", p.got.Generation())
	}
	p.must(p.want.Step(p.t.Context(), done))
	return err
}

// check compares everything that an engine reports about the whole universe.
func (p *pair) check() {
	p.t.Helper()
	if p.got.Generation() != p.want.Generation() {
		p.fail("the engine is at generation %d", p.got.Generation())
	}
	difference, err := sparse.Diff(p.t.Context(), p.got, p.want)
	p.must(err)
	if difference != nil {
		p.fail("%v", difference)
	}
	p.must(checkOccupied(p.t.Context(), p.got, p.checkCensus(p.want.Universe().Bounds()).Population))
}

func (p *pair) checkCensus(area life.Rect) life.Census {
	p.t.Helper()
	got, gotErr := p.got.Census(p.t.Context(), area)
	want, wantErr := p.want.Census(p.t.Context(), area)
	p.must(gotErr, wantErr)
	if got != want {
		p.fail("the census of %+v is %+v, want %+v", area, got, want)
	}
	return want
}

// checkArea compares an area that need not line up with anything.
func (p *pair) checkArea(area life.Rect) {
	p.t.Helper()
	got, gotErr := p.got.Read(p.t.Context(), area)
	want, wantErr := p.want.Read(p.t.Context(), area)
	p.must(gotErr, wantErr)
	if !got.Equal(want) {
		p.fail("Read %+v returned %+v with other words: %v", area, got.Area(), sparse.DiffBitmaps(got, want))
	}
	p.checkCensus(area)
}

// checkOccupied checks Occupied against the contract of life.Reader.
func checkOccupied(ctx context.Context, engine life.Engine, population int64) error {
	areas, err := engine.Occupied(ctx)
	if err != nil {
		return err
	}
	var held int64
	for i, area := range areas {
		if area.Empty() || area.Width > sparse.TileSide || area.Height > sparse.TileSide {
			return fmt.Errorf("occupied area %+v has the wrong size", area)
		}
		if i > 0 && !follows(area, areas[i-1]) {
			return fmt.Errorf("occupied area %+v may not follow %+v", area, areas[i-1])
		}
		cells, err := engine.Read(ctx, area)
		if err != nil {
			return err
		}
		held += cells.Census(engine.Universe()).Population
	}
	if held != population {
		return fmt.Errorf("the occupied areas hold %d of %d cells", held, population)
	}
	return nil
}

func follows(area, previous life.Rect) bool {
	sameRows := area.Y == previous.Y && area.Height == previous.Height
	return area.Y >= previous.Bottom() || sameRows && area.X >= previous.Right()
}
