package gpu

import (
	"gpulife/internal/engine/shaderspec"
	"gpulife/internal/platform/gpus"
	"gpulife/internal/platform/opengl"
	"gpulife/shaders"
)

// profile is how to use one kind of device. It changes the speed, never the result.
type profile struct {
	// shape is the step kernel's, unless the engine is given another.
	shape shaders.Shape
	// A pass of up to fewTiles tiles has at most smallPassRows rows in an invocation,
	// so that it still fills the device. Zero is no limit.
	fewTiles, smallPassRows int
	// heavyPassRows is the same for a kernel that needs registers for more than
	// stepping Life: to compare, to count, or for another rule.
	heavyPassRows int
	// leastSparedTiles is the smallest pass that gains by not comparing. Zero means that none does.
	leastSparedTiles int
	// The host schedules once there are more than freeSlots, and slotsPerAwake for each tile that is awake.
	freeSlots, slotsPerAwake int
	// runsAhead is false of a driver whose dispatches return when they are done.
	runsAhead bool
	// compilesSlowly makes small jobs avoid long kernels, and costlyMasks gives the
	// inside of a large grid with dead edges a kernel of its own.
	compilesSlowly, costlyMasks bool

	regions, stitch, schedule, total, tree groupSizes
	soups                                  soupShape
}

// groupSizes is the invocations in a work
// group, and the rows or tiles that each takes.
type groupSizes struct{ invocations, rows int }

func (g groupSizes) of(file string) shaderspec.Helper {
	return shaderspec.Helper{File: file, GroupSize: g.invocations, Rows: g.rows}
}

// onCells is for a shader that takes every plane of a tile.
func (s *store) onCells(sizes groupSizes, file string) shaderspec.Helper {
	shader := sizes.of(file)
	shader.Planes = s.pages.planes
	return shader
}

// Starting an invocation is slow on a CPU, while a GPU wants a great many.
var softwareProfile = profile{
	shape: shaders.SoftwareShape, freeSlots: 1024, slotsPerAwake: 32, compilesSlowly: true, costlyMasks: true,
	regions: groupSizes{8, 128}, stitch: groupSizes{8, stitchRows}, schedule: groupSizes{8, 64},
	total: groupSizes{16, 1024}, tree: groupSizes{8, 32}, soups: softwareSoups,
}

// hardwareProfile is explained in docs/kernel.md. Only NVIDIA's driver tells its multiprocessors.
func hardwareProfile(maker gpus.Maker, multiprocessors int) profile {
	p := profile{
		shape: shaders.ShapeFor(maker), leastSparedTiles: 128, freeSlots: 1 << 16, slotsPerAwake: 1024, runsAhead: true,
		regions: groupSizes{64, 4}, stitch: groupSizes{64, 4}, schedule: groupSizes{64, 1}, total: groupSizes{64, 64},
		tree: groupSizes{64, 2}, soups: hardwareSoups,
	}
	p.soups.threeInputGates = p.shape.ThreeInputGates
	p.soups.watchdog = true
	switch maker {
	case gpus.NVIDIA:
		p.fewTiles = 16 * multiprocessors
		p.smallPassRows = 3
		p.heavyPassRows = 3
	case gpus.AMD:
		p.fewTiles = 64
		p.smallPassRows = 3
	}
	return p
}

func queryProfile(info Info) profile {
	if info.Software {
		return softwareProfile
	}
	const multiprocessorCount, middlingCount = 0x933b, 40
	multiprocessors := middlingCount
	if opengl.HasExtension("GL_NV_shader_thread_group") {
		multiprocessors = opengl.Integer(multiprocessorCount)
	}
	return hardwareProfile(gpus.MakerOf(info.Name), multiprocessors)
}
