package machine

import (
	"gpulife/internal/platform/gpus"
	"gpulife/internal/view/scene"
	"gpulife/life"
	"gpulife/shaders"
)

// Device is package gpu as the commands use it. A build without cgo has none.
type Device interface {
	Describe() DeviceInfo
	// NewShapedEngine picks a shape if given the zero one. With deferCompile, small
	// runs need not wait for the shape to compile.
	NewShapedEngine(config life.Config, shape shaders.Shape, deferCompile bool) (life.Engine, error)
	NewPlainEngine(life.Config) (life.Engine, error)
	SetMemoryBudget(bytes int64)
	NewImager() scene.Imager
	NewScreen() (scene.Screen, error)
	Close() error
}

// DeviceInfo is gpu.Info with the names that it has in JSON.
type DeviceInfo struct {
	Name           string `json:"name"`
	Vendor         string `json:"vendor"`
	Version        string `json:"version"`
	Software       bool   `json:"software"`
	MaxTextureSide int    `json:"max_texture_side"`
	MaxInvocations int    `json:"max_invocations"`
	SharedMemory   int    `json:"shared_memory"`
	Memory         int64  `json:"memory"`
	LargestSide    int64  `json:"largest_side"`
}

// DefaultKernel is the shape for large passes on a device that has not been tuned.
func (i DeviceInfo) DefaultKernel() string {
	if i.Software {
		return shaders.SoftwareShape.String()
	}
	return shaders.ShapeFor(gpus.MakerOf(i.Name)).String()
}

// Title names the device and its driver.
func (i DeviceInfo) Title() string { return i.Name + ", OpenGL " + i.Version }
