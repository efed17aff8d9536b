package pattern_test

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gpulife/cpuref"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
	"gpulife/pattern"
)

var (
	background  = context.Background()
	textFormats = map[string]pattern.Format{
		"rle": pattern.RLE, "cells": pattern.Plaintext, "lif": pattern.Life106, "mc": pattern.Macrocell,
	}
	allFormats = []pattern.Format{pattern.RLE, pattern.Plaintext, pattern.Life106, pattern.Macrocell, pattern.Snapshot}
)

func read(t testing.TB, text string) *pattern.Pattern {
	t.Helper()
	p, err := pattern.Read(strings.NewReader(text), "test")
	assert.OK(t, err)
	return p
}

func written(t testing.TB, format pattern.Format, cells life.Reader, header pattern.Header) string {
	t.Helper()
	var out strings.Builder
	assert.OK(t, pattern.Write(background, &out, format, cells, header))
	return out.String()
}

func gzipped(t testing.TB, text string) string {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	_, err := compressor.Write([]byte(text))
	assert.OK(t, err)
	assert.OK(t, compressor.Close())
	return out.String()
}

func newEngine(t testing.TB, ruleText string) life.Engine {
	t.Helper()
	rule, universe, err := life.ParseRule(ruleText)
	assert.OK(t, err)
	engine, err := cpuref.New(life.Config{Rule: rule, Universe: universe})
	assert.OK(t, err)
	return engine
}

func soupEngine(t testing.TB, ruleText string, area life.Rect, soup life.Soup) life.Engine {
	t.Helper()
	engine := newEngine(t, ruleText)
	assert.OK(t, engine.Fill(background, area, soup))
	return engine
}

func placed(t testing.TB, p *pattern.Pattern) life.Engine {
	t.Helper()
	engine := assert.Must(cpuref.New(life.Config{Rule: p.Rule, Universe: p.Universe}))(t)
	assert.OK(t, p.Place(background, engine))
	return engine
}

func census(t testing.TB, engine life.Engine) life.Census {
	t.Helper()
	result, err := engine.Census(background, engine.Universe().Bounds())
	assert.OK(t, err)
	return result
}

// run is a maximal stretch of a row in one state.
type run struct {
	x, y, length int64
	state        uint8
}

// runsOf lists the live cells in reading order, using none of the writers.
func runsOf(t testing.TB, cells life.Reader) []run {
	t.Helper()
	occupied, err := cells.Occupied(background)
	assert.OK(t, err)
	var runs []run
	for _, area := range occupied {
		bitmap, err := cells.Read(background, area)
		assert.OK(t, err)
		for y := area.Y; y < area.Bottom(); y++ {
			for r := range bitmap.StateRuns(y) {
				runs = append(runs, run{r.X, y, r.Length, r.State})
			}
		}
	}
	slices.SortFunc(runs, func(a, b run) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x)) })
	var joined []run
	for _, next := range runs {
		last := len(joined) - 1
		touches := last >= 0 && joined[last].y == next.y && joined[last].x+joined[last].length == next.x
		if touches && joined[last].state == next.state {
			joined[last].length += next.length
		} else {
			joined = append(joined, next)
		}
	}
	return joined
}

// drawing shows a small pattern as "x,y row/row".
func drawing(t testing.TB, p *pattern.Pattern) string {
	t.Helper()
	area := p.Bounds()
	cells, err := p.Read(background, area)
	assert.OK(t, err)
	var rows []string
	for y := area.Y; y < area.Bottom(); y++ {
		row := bytes.Repeat([]byte{'.'}, int(area.Width))
		for x, length := range cells.Runs(y) {
			copy(row[x-area.X:], strings.Repeat("O", int(length)))
		}
		rows = append(rows, string(row))
	}
	return fmt.Sprintf("%d,%d %s", area.X, area.Y, strings.Join(rows, "/"))
}

// soupReader is a rectangle of soup of any size that takes no memory.
type soupReader struct {
	area life.Rect
	soup life.Soup
}

func (s soupReader) Occupied(context.Context) (tiles []life.Rect, err error) {
	for y := s.area.Y; y < s.area.Bottom(); y += 256 {
		for x := s.area.X; x < s.area.Right(); x += 256 {
			tiles = append(tiles, s.area.Intersect(life.Rect{X: x, Y: y, Width: 256, Height: 256}))
		}
	}
	return tiles, nil
}

func (s soupReader) Read(_ context.Context, area life.Rect) (*life.Bitmap, error) {
	inside, err := life.NewBitmap(area.Intersect(s.area))
	if err != nil {
		return nil, err
	}
	s.soup.Fill(inside)
	if inside.Area() == area {
		return inside, nil
	}
	cells, err := life.NewBitmap(area)
	if err == nil {
		cells.Copy(inside)
	}
	return cells, err
}
