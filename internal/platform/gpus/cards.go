package gpus

import (
	"os"
	"path/filepath"
	"strings"
)

// Sysfs is a folder where Linux describes its graphics devices. Only facts that
// the kernel holds in memory are read from it, so a GPU that sleeps is not woken.
type Sysfs string

// System is this machine's own.
const System Sysfs = "/sys/class/drm"

// Card is a GPU as the kernel describes it.
type Card struct {
	Kind Kind
	// Driver is the kernel's, such as amdgpu, and Address is like 0000:03:00.0.
	Driver, Address string
}

// Cards lists the GPUs that can render.
func (s Sysfs) Cards() []Card {
	var cards []Card
	for _, node := range entries(string(s), "renderD*") {
		cards = append(cards, s.Card(node))
	}
	return cards
}

// Card describes the GPU behind a device file, such as /dev/dri/renderD128.
func (s Sysfs) Card(deviceFile string) Card {
	folder := filepath.Join(string(s), filepath.Base(deviceFile), "device")
	// A file that cannot be read names no driver, which makes the kind Unknown.
	text, _ := os.ReadFile(filepath.Join(folder, "uevent"))
	facts := map[string]string{}
	for _, line := range strings.Split(string(text), "\n") {
		name, value, _ := strings.Cut(line, "=")
		facts[name] = value
	}
	card := Card{Driver: facts["DRIVER"], Address: facts["PCI_SLOT_NAME"]}
	card.Kind = card.kindIn(folder)
	return card
}

func (c Card) kindIn(folder string) Kind {
	switch c.Driver {
	case "nvidia", "nouveau":
		return integratedIf(c.Address == "")
	case "i915", "xe":
		// Intel's processors always have their GPU at this place on the first bus.
		return integratedIf(strings.Contains(c.Address, ":00:02."))
	case "amdgpu":
		return integratedIf(hasNorthbridgeSensor(folder))
	case "radeon":
		// The APUs of this older driver are on the first bus, and cards are behind a bridge.
		return integratedIf(strings.Contains(c.Address, ":00:01."))
	}
	return Unknown
}

func integratedIf(integrated bool) Kind {
	if integrated {
		return Integrated
	}
	return Discrete
}

// hasNorthbridgeSensor looks for the second voltage, which amdgpu offers only on an APU.
func hasNorthbridgeSensor(folder string) bool {
	for _, sensors := range entries(filepath.Join(folder, "hwmon"), "hwmon*") {
		if _, err := os.Stat(filepath.Join(sensors, "in1_input")); err == nil {
			return true
		}
	}
	return false
}

func entries(folder, pattern string) []string {
	// Glob fails only on a malformed pattern.
	paths, _ := filepath.Glob(filepath.Join(folder, pattern))
	return paths
}
