package auto

import (
	"runtime"

	"gpulife/internal/engine/circuit"
	"gpulife/life"
)

// All costs are in seconds, as estimated from counts.
const (
	// These are for one generation of one tile of Life.
	cpuTile, softwareTile, hardwareTile = 300e-9, 1000e-9, 10e-9
	// shaderGeneration is what each costs however few the tiles, on the device and in waiting for it.
	shaderGeneration = 1e-6
	// hashResult is for each result that HashLife computes.
	hashResult = 400e-9
	// coreTiles are the fewest that the CPU engine gives to another core.
	coreTiles = 8
)

// costs are those of a rule.
type costs struct {
	// cpu and shader are for a tile, as multiples of what Life takes.
	cpu, shader float64
	// move is for moving a tile to another engine.
	move float64
	// start is for opening a GPU and compiling a kernel.
	start float64
	cores float64
}

// cost waits until it is asked, as a tiny pattern needs none.
func (e *Engine) cost() *costs {
	if e.costs == (costs{}) {
		e.costs = costsOf(e.Rule())
	}
	return &e.costs
}

func costsOf(rule life.Rule) costs {
	c := costs{cpu: 1, shader: 1, move: 25e-6, start: 0.5, cores: float64(runtime.GOMAXPROCS(0))}
	if rule.States() > 2 {
		c.move, c.start = 250e-6, 1.5
	}
	switch machine, found := circuit.MachineOf(rule); {
	case rule == life.Rule{}:
	case rule.Family() == life.TwoState && rule.Totalistic():
		c.cpu = 2
	case rule.Family() == life.TwoState:
		c.cpu = 4
	case rule.Family() == life.LargerThanLife:
		c.cpu, c.shader = 35, 35
	case found:
		c.cpu, c.shader = 1.7*float64(machine.Working), float64(machine.Working)
	default:
		c.cpu, c.shader = 35, 300
	}
	return c
}

// generationCost is for so many tiles that are awake. A GPU that is not open yet is taken to be a real one.
func (e *Engine) generationCost(place Place, awake float64) float64 {
	c := e.cost()
	switch {
	case place == OnCPU:
		return awake * c.cpu * cpuTile / min(max(awake/coreTiles, 1), c.cores)
	case e.shader != nil && e.shader.Software:
		return awake*c.shader*softwareTile + shaderGeneration
	}
	return awake*c.shader*hardwareTile + shaderGeneration
}

// bestTiles returns the engine of tiles that would make so many generations soonest, and what each would cost.
func (e *Engine) bestTiles(awake, generations float64) (Place, float64) {
	onCPU, onShader := e.generationCost(OnCPU, awake), e.generationCost(OnShader, awake)
	switch {
	case e.place == OnShader || e.options.NewCPU == nil:
		return OnShader, onShader
	case e.options.OpenShader == nil || e.opened && e.shader == nil:
		return OnCPU, onCPU
	case generations*(onCPU-2*onShader) > e.cost().start:
		return OnShader, onShader + e.cost().start/generations
	}
	return OnCPU, onCPU
}
