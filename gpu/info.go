package gpu

import (
	"github.com/go-gl/gl/v4.3-core/gl"

	"gpulife/internal/engine/tiles"
	"gpulife/internal/platform/gpus"
	"gpulife/internal/platform/memory"
	"gpulife/internal/platform/opengl"
)

// Info describes a device.
type Info struct {
	Name, Vendor, Version string
	// Software says that the driver runs shaders on the CPU.
	Software bool
	// MaxTextureSide, MaxInvocations and SharedMemory are the driver's limits
	// on a texture, and on a work group's invocations and bytes.
	MaxTextureSide, MaxInvocations, SharedMemory int
	// Memory is the default budget for cells, in bytes, and LargestSide the
	// side of the largest full square grid within it.
	Memory, LargestSide int64
}

func queryInfo() Info {
	info := Info{
		Name: opengl.Text(gl.RENDERER), Vendor: opengl.Text(gl.VENDOR), Version: opengl.Text(gl.VERSION),
		MaxTextureSide: opengl.Integer(gl.MAX_TEXTURE_SIZE),
		MaxInvocations: opengl.Integer(gl.MAX_COMPUTE_WORK_GROUP_INVOCATIONS),
		SharedMemory:   opengl.Integer(gl.MAX_COMPUTE_SHARED_MEMORY_SIZE),
	}
	kind := gpus.KindOf(info.Name)
	info.Software = kind == gpus.Software
	info.Memory = gpus.Budget(kind, queryMemory(info.Name), memory.ForCells())
	info.LargestSide = tiles.LargestSide(info.Memory)
	return info
}

// queryMemory asks both extensions, as Mesa has both and only AMD's tells of the shared pool.
func queryMemory(renderer string) gpus.Memory {
	const nvidiaFreeKiB, amdFreeKiB = 0x9049, 0x87fc
	reported := gpus.Memory{TotalVideo: gpus.TotalVideoMemory(renderer)}
	if opengl.HasExtension("GL_ATI_meminfo") {
		// The second and fourth are each pool's largest block.
		var free [4]int32
		gl.GetIntegerv(amdFreeKiB, &free[0])
		reported.FreeVideo, reported.FreeShared = int64(free[0])<<10, int64(free[2])<<10
	}
	if opengl.HasExtension("GL_NVX_gpu_memory_info") {
		reported.FreeVideo = int64(opengl.Integer(nvidiaFreeKiB)) << 10
	}
	return reported
}
