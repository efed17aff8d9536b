package devices

import (
	"errors"
	"testing"

	"gpulife/internal/machine"
)

func TestADeviceIsChosenByNumberOrByName(t *testing.T) {
	list := []Listed{
		{Err: errors.New("too old")},
		{Info: machine.DeviceInfo{Name: "NVIDIA GeForce RTX 3090/PCIe/SSE2"}},
		{Info: machine.DeviceInfo{Name: "NVIDIA GeForce RTX 3090/PCIe/SSE2"}},
		{Info: machine.DeviceInfo{Name: "Mesa Intel(R) UHD Graphics (CML GT2)"}},
	}
	for choice, want := range map[string]int{
		"": 1, "2": 2, "3": 3, "3090": 1, "INTEL": 3, "0": -1, "4": -1, "-1": -1, "90": -1, "radeon": -1,
	} {
		if got := Chosen(list, choice); got != want {
			t.Errorf("%q chose %d; want %d", choice, got, want)
		}
	}
}
