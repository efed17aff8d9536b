package machine

import (
	"encoding/json"
	"os"
	"path/filepath"

	"gpulife/internal/platform/atomicfile"
	"gpulife/shaders"
)

func shapeNames() (names []string) {
	for _, shape := range shaders.Shapes() {
		names = append(names, shape.String())
	}
	return names
}

// readKernels returns the file of tuned kernels and what it holds, by device
// and driver. A missing or damaged file holds nothing.
func readKernels() (path string, kernels map[string]string, err error) {
	folder, err := os.UserConfigDir()
	if err != nil {
		return "", nil, err
	}
	path = filepath.Join(folder, "gpulife", "kernels.json")
	if text, err := os.ReadFile(path); err != nil || json.Unmarshal(text, &kernels) != nil || kernels == nil {
		kernels = map[string]string{}
	}
	return path, kernels, nil
}

// RememberedKernel is empty for a device that has not been tuned.
func RememberedKernel(info DeviceInfo) string {
	_, kernels, _ := readKernels()
	shape, err := shaders.ParseShape(kernels[info.Title()])
	if err != nil {
		return ""
	}
	return shape.String()
}

// RememberKernel stores the fastest kernel of a device, and returns the file.
// An empty kernel forgets the device's.
func RememberKernel(info DeviceInfo, kernel string) (path string, err error) {
	path, kernels, err := readKernels()
	if kernel == "" && kernels[info.Title()] == "" {
		return path, nil
	}
	if err != nil {
		return "", err
	}
	kernels[info.Title()] = kernel
	if kernel == "" {
		delete(kernels, info.Title())
	}
	text, err := json.MarshalIndent(kernels, "", "  ")
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	return path, atomicfile.DiscardKept(atomicfile.WriteText(path, string(text)+"\n"))
}
