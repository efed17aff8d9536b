// Package auto moves a pattern to the engine that steps it fastest. The cells are the same on each.
//
// It goes by the work that the engines count, and never by the clock.
package auto

import (
	"context"
	"errors"
	"slices"
	"time"

	"gpulife/internal/cells/ability"
	"gpulife/internal/cells/quadtree"
	"gpulife/internal/cells/sparse"
	"gpulife/internal/engine/hashlife"
	"gpulife/internal/engine/tiles"
	"gpulife/internal/engine/tiny"
	"gpulife/life"
)

// Choice says which engine may step.
type Choice int

// The choices. OnlyTiles is the shader, if there is one.
const (
	Either Choice = iota
	OnlyTiles
	OnlyHash
)

// Place is an engine that can hold the cells.
type Place int

// The places.
const (
	OnCPU Place = iota
	OnShader
	OnHash
)

// Shader makes engines on a GPU.
type Shader struct {
	New func() (life.Engine, error)
	// Software says that the GPU is only a driver, and slower than the CPU engine.
	Software bool
}

// Options describes the engines.
type Options struct {
	life.Config
	// NewCPU is nil if the shader must step all tiles.
	NewCPU func() (life.Engine, error)
	// OpenShader is called once at most, when a GPU is first wanted. It returns nil if there is none.
	OpenShader func() *Shader
	// NewHash is nil if HashLife cannot run the config.
	NewHash func() (*hashlife.Engine, error)
}

// Chooser is an engine that can say and be told which engine steps.
type Chooser interface {
	// Place says which holds the cells now.
	Place() Place
	// MostUsed says which has made most of the generations.
	MostUsed() Place
	// CanChoose reports whether HashLife is one of the engines.
	CanChoose() bool
	// Choose moves the cells if need be. After an error they are where they were.
	Choose(ctx context.Context, choice Choice) error
}

// ChooserOf finds the Chooser of an engine that can choose.
func ChooserOf(engine life.Engine) (Chooser, bool) {
	chooser, found := ability.Find[Chooser](engine)
	return chooser, found && chooser.CanChoose()
}

// Engine is a life.Engine. It embeds the one that holds the cells.
type Engine struct {
	life.Engine
	options Options
	choice  Choice
	place   Place
	// shader is nil until it is opened, and after that if there is none.
	shader   *Shader
	opened   bool
	patience time.Duration
	// made counts the generations of each place.
	made [OnHash + 1]float64
	// usage adds up that of the engines of tiles that have been closed.
	usage tiles.Usage

	costs   costs
	account account
}

// New returns an empty engine.
func New(options Options) (*Engine, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	e := &Engine{options: options}
	if e.startsTiny() {
		e.Engine = tiny.New(options.Rule)
		return e, nil
	}
	e.place = e.placeForFewTiles()
	first, err := e.newEngine(e.place)
	if err != nil {
		return nil, err
	}
	e.Engine = first
	return e, nil
}

func (e *Engine) startsTiny() bool { return e.options.NewCPU != nil && tiny.Runs(e.options.Config) }

func (e *Engine) isTiny() bool {
	_, is := e.Engine.(*tiny.Engine)
	return is
}

// openShader returns nil if there is none.
func (e *Engine) openShader() *Shader {
	if !e.opened && e.options.OpenShader != nil {
		e.shader = e.options.OpenShader()
	}
	e.opened = true
	return e.shader
}

func (e *Engine) placeForFewTiles() Place {
	if e.options.NewCPU == nil {
		return OnShader
	}
	return OnCPU
}

// placeForSoup is the shader even on a software driver.
func (e *Engine) placeForSoup() Place {
	if e.openShader() == nil {
		return OnCPU
	}
	return OnShader
}

// Unwrap returns the engine that holds the cells now.
func (e *Engine) Unwrap() life.Engine { return e.Engine }

// Place implements Chooser.
func (e *Engine) Place() Place { return e.place }

// MostUsed implements Chooser.
func (e *Engine) MostUsed() Place {
	most := slices.Max(e.made[:])
	if e.made[e.place] == most {
		return e.place
	}
	return Place(slices.Index(e.made[:], most))
}

// CanChoose implements Chooser.
func (e *Engine) CanChoose() bool { return e.options.NewHash != nil }

// Choose implements Chooser.
func (e *Engine) Choose(ctx context.Context, choice Choice) (err error) {
	switch choice {
	case OnlyHash:
		err = e.moveTo(ctx, OnHash)
	case OnlyTiles:
		err = e.moveTo(ctx, e.placeForSoup())
	}
	if err == nil {
		e.choice = choice
	}
	return err
}

// SetPatience implements hashlife.Patient.
func (e *Engine) SetPatience(patience time.Duration) {
	e.patience = patience
	if e.place == OnHash {
		e.hash().SetPatience(patience)
	}
}

func (e *Engine) hash() *hashlife.Engine { return e.Engine.(*hashlife.Engine) }

// Usage implements tiles.Metered.
func (e *Engine) Usage() tiles.Usage {
	total := e.usage
	if metered, ok := e.Engine.(tiles.Metered); ok {
		now := metered.Usage()
		total = tiles.Usage{Kernel: now.Kernel, Compiling: total.Compiling + now.Compiling, Busy: total.Busy + now.Busy}
	}
	return total
}

func (e *Engine) newEngine(place Place) (life.Engine, error) {
	switch place {
	case OnCPU:
		return e.options.NewCPU()
	case OnShader:
		return e.openShader().New()
	}
	return e.options.NewHash()
}

// moveTo gives the cells to a new engine, unless they are in that place already. OnCPU means its tiles.
func (e *Engine) moveTo(ctx context.Context, place Place) error {
	if place == e.place && !e.isTiny() {
		return nil
	}
	next, err := e.newEngine(place)
	if err != nil {
		return err
	}
	if e.place == OnHash {
		err = sparse.CheckRoom(next, e.hash().Tree().Tiles())
	}
	if err == nil {
		err = quadtree.Copy(ctx, next, e.Engine)
	}
	if err != nil {
		return errors.Join(err, next.Close())
	}
	return e.switchTo(next, place)
}

// switchTo makes an engine, which has the same cells, the one in use.
func (e *Engine) switchTo(next life.Engine, place Place) error {
	next.SetGeneration(e.Generation())
	e.usage = e.Usage()
	old := e.Engine
	e.Engine, e.place = next, place
	if e.patience > 0 {
		e.SetPatience(e.patience)
	}
	e.account.visit = visit{arrived: e.account.generations}
	return old.Close()
}
