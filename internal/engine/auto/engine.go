// Package auto moves a pattern on the plane between an engine of tiles and
// HashLife, whichever is making more progress. The cells are the same either way.
package auto

import (
	"context"
	"errors"
	"time"

	"gpulife/internal/cells/quadtree"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/hashlife"
	"gpulife/internal/engine/tiles"
	"gpulife/life"
)

// Choice says which engine may step.
type Choice int

// The choices.
const (
	Either Choice = iota
	OnlyTiles
	OnlyHash
)

// Options describes the two engines.
type Options struct {
	NewTiles func() (life.Engine, error)
	NewHash  func() (*hashlife.Engine, error)
	// TileTime is about what one generation of one tile of Life takes the first, until it has been measured.
	TileTime time.Duration
}

// Chooser is an engine that can say and be told which engine steps.
type Chooser interface {
	// OnHash reports whether HashLife holds the cells now.
	OnHash() bool
	// MostlyOnHash reports whether it has made most of the generations.
	MostlyOnHash() bool
	// Choose moves the cells if need be. After an error they are where they were.
	Choose(ctx context.Context, choice Choice) error
}

// Engine is a life.Engine on the plane. It embeds the one that holds the cells.
type Engine struct {
	life.Engine
	options Options
	costs   costs
	choice  Choice
	// hash is nil while tiles hold the cells.
	hash     *hashlife.Engine
	patience time.Duration
	// These count the generations that each engine has made.
	madeOnTiles, madeOnHash float64
	// usage adds up that of the engines of tiles that have been closed.
	usage tiles.Usage

	meter meter
	trial *trial
}

// New returns an empty engine, on tiles.
func New(options Options) (*Engine, error) {
	first, err := options.NewTiles()
	if err != nil {
		return nil, err
	}
	return &Engine{Engine: first, options: options, costs: costsOf(first.Rule()), meter: newMeter()}, nil
}

// Unwrap returns the engine that holds the cells now.
func (e *Engine) Unwrap() life.Engine { return e.Engine }

// OnHash implements Chooser.
func (e *Engine) OnHash() bool { return e.hash != nil }

// MostlyOnHash implements Chooser.
func (e *Engine) MostlyOnHash() bool {
	if e.madeOnTiles+e.madeOnHash == 0 {
		return e.OnHash()
	}
	return e.madeOnHash > e.madeOnTiles
}

// Choose implements Chooser.
func (e *Engine) Choose(ctx context.Context, choice Choice) (err error) {
	e.endTrial()
	switch {
	case choice == OnlyHash && !e.OnHash():
		err = e.moveToHash(ctx)
	case choice == OnlyTiles && e.OnHash():
		err = e.moveToTiles(ctx)
	}
	if err == nil {
		e.choice = choice
	}
	return err
}

// SetPatience implements hashlife.Patient.
func (e *Engine) SetPatience(patience time.Duration) {
	e.patience = patience
	if e.OnHash() {
		e.hash.SetPatience(patience)
	}
}

// Usage implements tiles.Metered.
func (e *Engine) Usage() tiles.Usage {
	total := e.usage
	if metered, ok := e.Engine.(tiles.Metered); ok {
		now := metered.Usage()
		total = tiles.Usage{Kernel: now.Kernel, Compiling: total.Compiling + now.Compiling, Busy: total.Busy + now.Busy}
	}
	return total
}

// Close frees the cells.
func (e *Engine) Close() error {
	e.endTrial()
	return e.Engine.Close()
}

// switchTo makes an engine, which has the same cells, the one in use.
func (e *Engine) switchTo(next life.Engine, hash *hashlife.Engine) error {
	e.usage = e.Usage()
	old := e.Engine
	e.Engine, e.hash = next, hash
	if e.patience > 0 {
		e.SetPatience(e.patience)
	}
	e.meter.restart()
	return old.Close()
}

// copyInto gives a new engine the present, or closes it.
func (e *Engine) copyInto(ctx context.Context, next life.Engine) error {
	next.SetGeneration(e.Generation())
	if err := quadtree.Copy(ctx, next, e.Engine); err != nil {
		return errors.Join(err, next.Close())
	}
	return nil
}

func (e *Engine) copyToHash(ctx context.Context) (*hashlife.Engine, error) {
	hash, err := e.options.NewHash()
	if err != nil {
		return nil, err
	}
	return hash, e.copyInto(ctx, hash)
}

func (e *Engine) moveToHash(ctx context.Context) error {
	hash, err := e.copyToHash(ctx)
	if err != nil {
		return err
	}
	return e.switchTo(hash, hash)
}

func (e *Engine) moveToTiles(ctx context.Context) error {
	next, err := e.options.NewTiles()
	if err != nil {
		return err
	}
	if err := sparse.CheckRoom(next, e.hash.Tree().Tiles()); err != nil {
		return errors.Join(err, next.Close())
	}
	if err := e.copyInto(ctx, next); err != nil {
		return err
	}
	return e.switchTo(next, nil)
}
