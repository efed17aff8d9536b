package gpus

import (
	"cmp"
	"slices"
	"strings"
)

// Listed is what EGL tells of a device without opening it.
type Listed struct {
	Extensions []string
	// File is like /dev/dri/card0, and empty if the device has none.
	File string
}

// IsSoftware reports whether the device is Mesa's software driver.
func (l Listed) IsSoftware() bool { return slices.Contains(l.Extensions, "EGL_MESA_device_software") }

// IsNVIDIA reports whether NVIDIA's own driver lists the device.
func (l Listed) IsNVIDIA() bool {
	return slices.ContainsFunc(l.Extensions, func(name string) bool { return strings.HasPrefix(name, "EGL_NV_") })
}

// Ranked is a device's place in EGL's list, and its kind.
type Ranked struct {
	Place int
	Kind  Kind
}

// Rank puts EGL's devices in order, best first. Mesa also lists the cards that
// NVIDIA's driver has, but cannot drive them, so those entries are left out.
func (s Sysfs) Rank(devices []Listed) []Ranked {
	listedTwice := slices.ContainsFunc(devices, Listed.IsNVIDIA)
	var ranked []Ranked
	for place, device := range devices {
		switch card := s.Card(device.File); {
		case device.IsSoftware():
			ranked = append(ranked, Ranked{place, Software})
		case device.IsNVIDIA():
			ranked = append(ranked, Ranked{place, Discrete})
		case card.Driver != "nvidia" || !listedTwice:
			ranked = append(ranked, Ranked{place, card.Kind})
		}
	}
	slices.SortStableFunc(ranked, func(a, b Ranked) int { return cmp.Compare(a.Kind, b.Kind) })
	return ranked
}

// Spread returns the order in which the nth process of a host tries ranked devices.
// The processes take turns within each kind, as a worse GPU would hold the others back.
func Spread(ranked []Ranked, n int) []Ranked {
	var order []Ranked
	for kind := range Software + 1 {
		same := slices.DeleteFunc(slices.Clone(ranked), func(device Ranked) bool { return device.Kind != kind })
		order = append(order, startingAt(same, n)...)
	}
	return order
}

func startingAt(devices []Ranked, n int) []Ranked {
	first := max(n, 0) % max(len(devices), 1)
	return slices.Concat(devices[first:], devices[:first])
}
