package backend

import (
	"context"
	"errors"

	"gpulife/internal/analysis/identify"
	"gpulife/life"
	"gpulife/pattern"
)

// Identity is what a pattern is or becomes. The fields are those of "gpulife identify --json".
type Identity struct {
	// Kind is "dies", "still life", "oscillator", "spaceship", "settles", "grows" or "unknown".
	Kind string
	// Apgcode and Name are empty unless the pattern is one periodic object.
	Apgcode, Name string
	// Period is that of a pattern that repeats, or of its guns and puffers. Otherwise it is 0.
	Period int64
	// Displacement is the move in a period. It is nil with no period, or where puffers go different ways.
	Displacement *[2]int64
	// Lifespan is the first generation from which the pattern is periodic
	// objects that never meet again. It is nil for "grows" and "unknown".
	Lifespan *int64
	// Objects counts what it has become, by apgcode, escaped spaceships included.
	Objects map[string]int64
}

// Identify says what a pattern is or becomes, under its own rule and on its own
// grid. The kind is "unknown" if nothing is proved within limit generations.
// The rule must be without B0, and no edge twisted or shifted. Under History and Super
// it goes by the live cells. Under other rules with more states or range, it proves only
// that the whole pattern dies or repeats, and gives the period of one that settles too.
func (b *Backend) Identify(ctx context.Context, p *pattern.Pattern, limit int64) (_ Identity, err error) {
	if limit < 0 {
		return Identity{}, errors.New("the limit of generations cannot be negative")
	}
	engine, err := b.NewEngine(life.Config{Rule: p.Rule, Universe: p.Universe})
	if err != nil {
		return Identity{}, err
	}
	if err := p.Place(ctx, engine); err != nil {
		return Identity{}, errors.Join(err, engine.Close())
	}
	if engine, err = identify.WithoutMarks(ctx, engine, b.NewEngine); err != nil {
		return Identity{}, err
	}
	defer func() { err = errors.Join(err, engine.Close()) }()
	result, err := identify.Identify(ctx, engine, identify.Options{Limit: limit})
	if err != nil {
		return Identity{}, err
	}
	identity := Identity{
		Kind: string(result.Kind), Apgcode: result.Apgcode, Name: result.Name,
		Period: result.Period, Displacement: result.Displacement, Objects: result.Counts(),
	}
	if result.HasLifespan() {
		identity.Lifespan = &result.Lifespan
	}
	return identity, nil
}
