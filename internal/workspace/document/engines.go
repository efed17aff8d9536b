package document

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gpulife/internal/cells/ability"
	"gpulife/internal/engine/auto"
	"gpulife/internal/engine/hashlife"
	"gpulife/life"
)

// patience is how long a picture may stand still while HashLife leaps.
const patience = 500 * time.Millisecond

// Engines says what steps the cells.
type Engines struct {
	// OnHash says that HashLife holds them now.
	OnHash bool
	// OnCPU says that auto has given them to the CPU engine.
	OnCPU bool
	// Choosable says that Choice applies to them.
	Choosable bool
	Choice    auto.Choice
}

// Engines describes the present engine.
func (d *Document) Engines() Engines {
	chooser, moves := ability.Find[auto.Chooser](d.engine)
	return Engines{
		OnHash: hashlife.Steps(d.engine), OnCPU: moves && chooser.Place() == auto.OnCPU,
		Choosable: moves && chooser.CanChoose(), Choice: d.choice,
	}
}

// Choose says which engine steps the plane from now on. It changes no cell, and is no undo step.
func (d *Document) Choose(ctx context.Context, choice auto.Choice) error {
	chooser, ok := auto.ChooserOf(d.engine)
	if !ok {
		return errors.New("there is a choice of engine only on the unbounded plane, with --engine auto")
	}
	// The other engine might take years to replay the run.
	if err := d.checkpoint(); err != nil {
		return err
	}
	if err := chooser.Choose(ctx, choice); err != nil {
		return err
	}
	d.choice = choice
	return nil
}

// checkGrid refuses a universe that the engine or the rule cannot have, before any cells are given up for it.
func (d *Document) checkGrid(config life.Config) error {
	engines := d.Engines()
	onlyHash := engines.OnHash && !engines.Choosable
	if onlyHash && config.Universe != (life.Universe{}) {
		return fmt.Errorf("%w; for a bounded grid, start without --engine hash", hashlife.ErrBounded)
	}
	if onlyHash && !hashlife.Runs(config.Rule) {
		return fmt.Errorf("%w; start without --engine hash", hashlife.ErrRange)
	}
	return config.Validate()
}

func (d *Document) newEngine(config life.Config) (life.Engine, error) {
	engine, err := d.options.NewEngine(config)
	if err != nil {
		return nil, err
	}
	if patient, ok := ability.Find[hashlife.Patient](engine); ok {
		patient.SetPatience(patience)
	}
	if chooser, ok := auto.ChooserOf(engine); ok {
		if err := chooser.Choose(d.lifetime, d.choice); err != nil {
			return nil, errors.Join(err, engine.Close())
		}
	}
	return engine, nil
}
