package tiles

import (
	"errors"

	"gpulife/internal/engine/circuit"
	"gpulife/internal/platform/memory"
	"gpulife/life"
)

var errClosed = errors.New("the engine is closed")

// Engine is a life.Engine on a Store.
type Engine struct {
	tileSet
	schedule
	rule        life.Rule
	phases      int
	stepSettled bool
	generation  int64
	current     Side
	closed      bool
	// failed is the error of a store that broke during a step. What the engine
	// knows of its tiles is then wrong, so it could report cells that never were.
	failed error

	stepping     [mostPassLength + 1]BatchSizer // by pass length
	lookingAhead BatchSizer
	counting     BatchSizer
	jobs         []Job
	results      Results
	transfers    []Cells
	lastPlan     Plan
	backoff      watchBackoff
	checks       spotChecks
	counts       populationCounts
	onDevice     deviceSchedule
	// marginTiles is how many blank tiles are kept for the device's schedule.
	marginTiles int
	// stepped is what Work returns.
	stepped int64
}

// New returns an empty engine. It shares its device's budget, unless the config
// gives it one of its own.
func New(config life.Config, store Store, budget *memory.Budget) (*Engine, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	if config.MaxMemory > 0 {
		budget = memory.NewBudget(config.MaxMemory)
	}
	scheduler, _ := store.(Scheduler)
	checked, _ := store.(Checked)
	return &Engine{
		tileSet: tileSet{
			topology: newTopology(config.Universe, config.Rule, store.LongestPass()), store: store,
			scheduler: scheduler, budget: budget, byPlace: map[place]*tile{},
			planes: life.PlanesFor(config.Rule.States()),
		},
		rule: config.Rule, phases: len(circuit.Phases(config.Rule)), stepSettled: config.StepSettled,
		checks: spotChecks{store: checked},
	}, nil
}

// Rule returns the rule.
func (e *Engine) Rule() life.Rule { return e.rule }

// halo is the width of the store's borders, in cells.
func (e *Engine) halo() int { return e.depthOf(e.store.LongestPass()) }

// depthOf returns how far into its neighbours a pass of so many generations reads.
func (e *Engine) depthOf(generations int) int { return generations * e.rule.Range() }

// Universe returns the universe.
func (e *Engine) Universe() life.Universe { return e.topology.Universe }

// Generation returns the number of the last whole generation.
func (e *Engine) Generation() int64 { return e.generation }

// SetGeneration renumbers the present.
func (e *Engine) SetGeneration(generation int64) { e.generation = generation }

// Store returns the store, and the side of it that holds the present.
func (e *Engine) Store() (Store, Side) { return e.store, e.current }

// Close frees the cells.
func (e *Engine) Close() error {
	if e.closed {
		return nil
	}
	e.closed = true
	return e.reset()
}

func (e *Engine) reset() error {
	e.schedule = schedule{}
	e.backoff = watchBackoff{}
	e.checks.possible = false
	// The device is as fast as it was.
	e.onDevice = deviceSchedule{sizers: e.onDevice.sizers}
	e.counts = populationCounts{}
	e.marginTiles = 0
	return e.removeAll()
}
