package gpus

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gpulife/internal/testkit/assert"
)

// installed is a GPU as Linux shows it. Only an APU has the sensor in1, by
// hwmon_attributes_visible in the kernel's drivers/gpu/drm/amd/pm/amdgpu_pm.c.
type installed struct{ driver, address, sensor string }

var (
	intelLaptop = installed{"i915", "0000:00:02.0", ""}
	intelCard   = installed{"xe", "0000:03:00.0", "in1_input"}
	amdAPU      = installed{"amdgpu", "0000:c4:00.0", "in1_input"}
	amdCard     = installed{"amdgpu", "0000:03:00.0", "in0_input"}
	nvidiaCard  = installed{"nvidia", "0000:01:00.0", ""}
	virtualCard = installed{"virtio-pci", "0000:00:02.0", ""}
)

// install returns a machine's sysfs and its EGL devices. libglvnd lists NVIDIA's
// first; Mesa then lists every card, NVIDIA's too, and its software driver last.
func install(t *testing.T, cards ...installed) (Sysfs, []Listed) {
	root := t.TempDir()
	var nvidia, mesa []Listed
	for number, card := range cards {
		node := fmt.Sprint("renderD", 128+number)
		folder := filepath.Join(root, node, "device")
		sensors := filepath.Join(folder, "hwmon", "hwmon4")
		assert.OK(t, os.MkdirAll(sensors, 0o755))
		facts := fmt.Sprintf("DRIVER=%s\nPCI_CLASS=30000\nPCI_SLOT_NAME=%s\n", card.driver, card.address)
		assert.OK(t, os.WriteFile(filepath.Join(folder, "uevent"), []byte(facts), 0o644))
		if card.sensor != "" {
			assert.OK(t, os.WriteFile(filepath.Join(sensors, card.sensor), nil, 0o644))
		}
		extensions := []string{"EGL_EXT_device_drm", "EGL_EXT_device_drm_render_node"}
		mesa = append(mesa, Listed{extensions, "/dev/dri/" + node})
		if card.driver == "nvidia" {
			nvidia = append(nvidia, Listed{Extensions: []string{"EGL_NV_device_cuda", "EGL_EXT_device_drm"}})
		}
	}
	software := Listed{Extensions: []string{"EGL_MESA_device_software", "EGL_EXT_device_drm_render_node"}}
	return Sysfs(root), append(append(nvidia, mesa...), software)
}

func TestChoiceOfDevice(t *testing.T) {
	for name, c := range map[string]struct {
		cards []installed
		// These are places in EGL's list: all of them ranked, and the first choices for n from 0 to 3.
		ranked, spread string
	}{
		"no GPU":         {nil, "0 software", "0000"},
		"Intel alone":    {[]installed{intelLaptop}, "0 integrated 1 software", "0000"},
		"Optimus":        {[]installed{intelLaptop, nvidiaCard}, "0 discrete 1 integrated 3 software", "0000"},
		"Intel and Arc":  {[]installed{intelLaptop, intelCard}, "1 discrete 0 integrated 2 software", "1111"},
		"APU and Radeon": {[]installed{amdAPU, amdCard}, "1 discrete 0 integrated 2 software", "1111"},
		"APU and two Radeons": {
			[]installed{amdCard, amdAPU, amdCard}, "0 discrete 2 discrete 1 integrated 3 software", "0202",
		},
		"a server": {
			[]installed{nvidiaCard, nvidiaCard, nvidiaCard},
			"0 discrete 1 discrete 2 discrete 6 software", "0120",
		},
		"a guest with a card": {[]installed{virtualCard, amdCard}, "1 discrete 0 unknown 2 software", "1111"},
	} {
		sysfs, listed := install(t, c.cards...)
		ranked := sysfs.Rank(listed)
		var spread string
		for n := range 4 {
			spread += fmt.Sprint(Spread(ranked, n)[0].Place)
			if len(Spread(ranked, n)) != len(ranked) {
				t.Errorf("%s: process %d cannot fall back on every device", name, n)
			}
		}
		order := strings.NewReplacer("[", "", "]", "", "{", "", "}", "").Replace(fmt.Sprint(ranked))
		if order != c.ranked || spread != c.spread {
			t.Errorf("%s: got %q and %s; want %q and %s", name, order, spread, c.ranked, c.spread)
		}
	}
}

func TestProcessesTakeTurnsWhereSysfsIsHidden(t *testing.T) {
	_, listed := install(t, amdCard, amdCard)
	ranked := Sysfs(t.TempDir()).Rank(listed)
	if got := Spread(ranked, 1)[0]; got != (Ranked{1, Unknown}) {
		t.Errorf("the second process takes %v", got)
	}
}

func TestACardThatIsListedOnceIsKept(t *testing.T) {
	sysfs, listed := install(t, intelLaptop, nvidiaCard)
	if got := sysfs.Rank(listed[1:])[0]; got != (Ranked{1, Discrete}) {
		t.Errorf("the best is %v", got)
	}
}

func TestAdviceNamesTheVariablesOfTheBetterGPU(t *testing.T) {
	const intel, start = "Mesa Intel(R) UHD Graphics (CML GT2)", "For the discrete GPU, start with "
	for _, c := range []struct {
		renderer string
		cards    []installed
		want     string
	}{
		{intel, []installed{intelLaptop, nvidiaCard},
			start + "__NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia"},
		{"AMD Radeon Graphics (renoir)", []installed{amdAPU, amdCard}, start + "DRI_PRIME=pci-0000_03_00_0"},
		{"Quadro P1000/PCIe/SSE2", []installed{intelLaptop, nvidiaCard}, ""},
		{"llvmpipe (LLVM 15.0.7, 128 bits)", []installed{intelLaptop, nvidiaCard}, ""},
		{intel, []installed{intelLaptop}, ""},
		{intel, []installed{intelCard}, ""},
		{intel, nil, ""},
	} {
		sysfs, _ := install(t, c.cards...)
		if got := Advice(c.renderer, sysfs.Cards()); got != c.want {
			t.Errorf("%s with %v: got %q; want %q", c.renderer, c.cards, got, c.want)
		}
	}
}
