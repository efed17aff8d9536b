package devices

import (
	"fmt"

	"gpulife/internal/machine"
)

// Listed is a device that --device can name. Its number is its place in the list.
type Listed struct {
	Info machine.DeviceInfo
	// Err says why the shader cannot run on it. Info is then empty.
	Err error
}

// inspect describes a device that has just been opened, and closes it.
func inspect(device machine.Device, err error) Listed {
	if err != nil {
		return Listed{Err: err}
	}
	info := device.Describe()
	if err := device.Close(); err != nil {
		return Listed{Err: fmt.Errorf("%s: %w", info.Name, err)}
	}
	return Listed{Info: info}
}

// Chosen returns the number of the device that an Options.Device means, or -1.
func Chosen(list []Listed, choice string) int {
	for number, device := range list {
		if device.Err == nil && chooses(choice, number, device.Info.Name) {
			return number
		}
	}
	return -1
}
