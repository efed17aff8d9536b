//go:build cgo && !egl

package app

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/start"
	"gpulife/internal/workspace/document"
	"gpulife/life"
	"gpulife/pattern"
)

// source describes the cells to start with.
func (o Options) source() *document.Source {
	source := soupSource(o.Config, o.SoupArea, o.Soup)
	if o.Pattern != nil {
		source = &document.Source{Config: o.Config, Info: o.Pattern.Info, Seed: o.Seed(), Pattern: o.Pattern}
	}
	// Several engines may load at once, and a pattern has one reader at a time.
	var lock sync.Mutex
	source.Load = func(ctx context.Context, engine life.Engine) error {
		lock.Lock()
		defer lock.Unlock()
		return o.Load(ctx, engine)
	}
	source.Name = cmp.Or(start.NameOf(o.Source), source.Name)
	if path := o.Path(); path != "" {
		source.Name, source.Path = document.Stem(path), path
	}
	return source
}

// soupSource fills an area with soup. An empty area gives an empty universe.
func soupSource(config life.Config, area life.Rect, soup life.Soup) *document.Source {
	load := func(ctx context.Context, engine life.Engine) error { return engine.Fill(ctx, area, soup) }
	source := &document.Source{Name: "soup", Config: config, Seed: &soup.Seed, Load: load}
	if area.Empty() {
		source.Name, source.Seed = untitled, nil
	}
	return source
}

// patternSource places a pattern, and closes it at the end. The lock is for a
// period being confirmed on another goroutine.
func patternSource(config life.Config, opened *pattern.Pattern) *document.Source {
	var lock sync.Mutex
	source := &document.Source{Info: opened.Info, Config: config, Pattern: opened}
	source.Load = func(ctx context.Context, engine life.Engine) error {
		lock.Lock()
		defer lock.Unlock()
		return opened.Place(ctx, engine)
	}
	source.Release = func() {
		lock.Lock()
		defer lock.Unlock()
		_ = opened.Close() // it was only read
	}
	return source
}

// openedSource takes over a pattern, which brings its own rule and universe.
func openedSource(ctx context.Context, doc *document.Document, opened *pattern.Pattern) (*document.Source, error) {
	bytes, err := document.PatternBytes(ctx, opened)
	if err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	config := doc.Config()
	config.Rule, config.Universe = opened.Rule, opened.Universe
	source := patternSource(config, opened)
	source.Bytes = bytes
	return source, nil
}

// symmetricSource is soupSource with a symmetry. The seed alone then no longer gives the cells.
func symmetricSource(
	ctx context.Context, doc *document.Document,
	config life.Config, area life.Rect, soup life.Soup, symmetry document.SoupSymmetry,
) (*document.Source, error) {
	source := soupSource(config, area, soup)
	if symmetry == document.C1 || area.Empty() {
		return source, nil
	}
	cells, err := doc.SymmetricSoup(ctx, area, soup, symmetry)
	if err != nil {
		return nil, err
	}
	source.Seed, source.Bytes = nil, sparse.PackedBytes(cells.Area())
	source.Load = func(ctx context.Context, engine life.Engine) error { return engine.Write(ctx, cells) }
	return source, nil
}
