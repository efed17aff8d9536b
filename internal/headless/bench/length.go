package bench

import (
	"context"
	"errors"
	"time"

	"gpulife/life"
)

// This file chooses how many generations a run has.

const (
	// oracleSamples is how many times SampleTime the oracle may take to find an answer.
	oracleSamples = 10
	// pacingGenerations are a few passes of a fast engine.
	pacingGenerations = 64
	// On the plane a soup spreads, while its rate counts only its square. In a generation
	// for each sidePerGeneration cells of its side, its gliders add an eighth to the area.
	sidePerGeneration = 8
)

type engineTask struct {
	engine string
	task   Task
}

// warmTime is that of a task's second run, since the first compiles.
func warmTime(ctx context.Context, engine life.Engine, task Task) (time.Duration, error) {
	if _, err := timeRun(ctx, engine, task); err != nil {
		return 0, err
	}
	took, err := timeRun(ctx, engine, task)
	return took.wall, err
}

// generationsIn estimates how many an engine makes in a time, from a run of a few.
func generationsIn(ctx context.Context, limit time.Duration, newEngine Constructor, few Task) (int64, error) {
	engine, err := newEngine(few.config())
	if err != nil {
		return 0, err
	}
	took, err := warmTime(ctx, engine, few)
	return few.Generations * int64(limit/max(took, time.Microsecond)), errors.Join(err, engine.Close())
}

// shorten halves a task until a slow engine makes it within SampleTime.
func (b *Bench) shorten(ctx context.Context, trial Trial) (Task, error) {
	task := trial.Task
	most, err := generationsIn(ctx, b.SampleTime, trial.New, task.lasting(1))
	for task.Generations > max(most, 1) {
		task.Generations /= 2
	}
	return task, err
}

// lengthenOnce gives all kernels of an engine the same task.
func (b *Bench) lengthenOnce(ctx context.Context, trial Trial) (Task, error) {
	key := engineTask{trial.Engine, trial.Task}
	if known, ok := b.lengthened[key]; ok {
		return known, nil
	}
	task, err := b.lengthen(ctx, trial)
	if err != nil {
		return task, err
	}
	if b.lengthened == nil {
		b.lengthened = map[engineTask]Task{}
	}
	b.lengthened[key] = task
	return task, nil
}

// lengthen doubles a soup's task until one run takes SampleTime, as far as the oracle can follow.
func (b *Bench) lengthen(ctx context.Context, trial Trial) (task Task, err error) {
	task = trial.Task
	most, err := generationsIn(ctx, oracleSamples*b.SampleTime, b.Oracle, task.lasting(pacingGenerations))
	if err != nil {
		return task, err
	}
	if task.Unbounded {
		most = min(most, task.Side/sidePerGeneration)
	}
	if 2*task.Generations > most {
		return task, nil
	}
	engine, err := trial.New(task.config())
	if err != nil {
		return task, err
	}
	defer func() { err = errors.Join(err, engine.Close()) }()
	took, err := warmTime(ctx, engine, task)
	for err == nil && took < b.SampleTime && 2*task.Generations <= most {
		task.Generations *= 2
		var longer cost
		longer, err = timeRun(ctx, engine, task)
		took = longer.wall
	}
	return task, err
}
