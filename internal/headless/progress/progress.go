// Package progress cuts long steps into slices of time, reports how far work
// has come, and says when another engine would be faster.
package progress

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"gpulife/internal/engine/generation"
	"gpulife/internal/engine/stepping"
	"gpulife/life"
)

const (
	// Slices longer than longestSlice would make a bar jerky.
	shortestSlice, longestSlice = 10 * time.Millisecond, 250 * time.Millisecond
	// UnknownTotal is the total of work that has no set end.
	UnknownTotal = -1
)

// Bar shows how much of some work is done.
type Bar interface {
	Set(done int64)
	Clear()
}

// Display starts a bar for so many units of work.
type Display func(unit string, total int64) Bar

// Hidden is the Display that shows nothing.
func Hidden(string, int64) Bar { return noBar{} }

type noBar struct{}

func (noBar) Set(int64) {}
func (noBar) Clear()    {}

// Slicer cuts a long step into slices of time, with something to do after each.
type Slicer struct {
	// Length is zero for the longest.
	Length    time.Duration
	AfterEach func() error
}

// StepTo advances an engine to a generation.
func (s Slicer) StepTo(ctx context.Context, engine life.Engine, last int64) error {
	length := min(max(cmp.Or(s.Length, longestSlice), shortestSlice), longestSlice)
	for engine.Generation() < last {
		if err := stepping.Within(ctx, length, engine.Step, last-engine.Generation()); err != nil {
			return err
		}
		if err := s.AfterEach(); err != nil {
			return err
		}
	}
	return nil
}

// Step makes one step, however long, under a bar.
func Step(ctx context.Context, display Display, engine life.Engine, generations int64) error {
	first := engine.Generation()
	last, err := GenerationAfter(first, generations)
	if err != nil {
		return err
	}
	bar := display("gen", generations)
	defer bar.Clear()
	return Slicer{AfterEach: func() error {
		bar.Set(engine.Generation() - first)
		return nil
	}}.StepTo(ctx, engine, last)
}

// OverflowError reports a step that would end past the last generation that has a number.
type OverflowError struct{ error }

// GenerationAfter adds generations, or returns an OverflowError.
func GenerationAfter(first, generations int64) (int64, error) {
	last, err := generation.After(first, generations)
	if err != nil {
		return 0, OverflowError{fmt.Errorf("--gens %d is too many after generation %d", generations, first)}
	}
	return last, nil
}

// Interruption is the error of a job that was cancelled and stopped in good order.
type Interruption string

func (i Interruption) Error() string { return string(i) }
func (Interruption) Unwrap() error   { return context.Canceled }
