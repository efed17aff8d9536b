package machine

import (
	"maps"

	"gpulife/internal/platform/configdir"
	"gpulife/shaders"
)

func shapeNames() (names []string) {
	for _, shape := range shaders.Shapes() {
		names = append(names, shape.String())
	}
	return names
}

// kernelsFile holds the tuned kernels, by device and driver.
const kernelsFile = "kernels.json"

func readKernels() map[string]string { return configdir.Load[map[string]string](kernelsFile, nil) }

// RememberedKernel is empty for a device that has not been tuned.
func RememberedKernel(info DeviceInfo) string {
	shape, err := shaders.ParseShape(readKernels()[info.Title()])
	if err != nil {
		return ""
	}
	return shape.String()
}

// RememberKernel stores the fastest kernel of a device, and returns the file.
// An empty kernel forgets the device's.
func RememberKernel(info DeviceInfo, kernel string) (path string, err error) {
	kernels := map[string]string{}
	maps.Copy(kernels, readKernels())
	if kernel == "" && kernels[info.Title()] == "" {
		path, _ = configdir.Path(kernelsFile) // with no folder there is nothing to forget
		return path, nil
	}
	kernels[info.Title()] = kernel
	if kernel == "" {
		delete(kernels, info.Title())
	}
	return configdir.Save(kernelsFile, kernels)
}
