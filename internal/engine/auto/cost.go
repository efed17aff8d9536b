package auto

import (
	"time"

	"gpulife/internal/engine/circuit"
	"gpulife/life"
)

// costs are about what a tile takes under some rule.
type costs struct {
	// step is for one generation on tiles, as a multiple of what Life takes.
	step float64
	// move is for one move between the engines, either way.
	move time.Duration
}

func costsOf(rule life.Rule) costs {
	c := costs{step: 1, move: 25 * time.Microsecond}
	if rule.States() > 2 {
		c.move *= 10
	}
	if rule.Family() == life.TwoState {
		return c
	}
	// Without a machine, each cell is looked up by itself.
	c.step = 300
	if machine, found := circuit.MachineOf(rule); found {
		c.step = float64(machine.Working)
	}
	return c
}
