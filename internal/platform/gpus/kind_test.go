package gpus

import "testing"

const mebibyte = 1 << 20

// A source is a thread on GitHub that quotes the name and the figures, or Mesa's list of Intel's chips,
// include/pci_ids/iris_pci_ids.h. Where a source gives only a card's size, the card is taken as idle.
var drivers = []struct {
	source, renderer string
	kind             Kind
	// These are in MiB. The host has 12000 for cells.
	freeVideo, freeShared, totalVideo, budget int64
}{
	// NVIDIA, on Linux and Windows
	{"measured, with 4.3.0 NVIDIA 580.178.04; the name only", "NVIDIA H200/PCIe/SSE2", Discrete, 0, 0, 0, 2048},
	{"alacritty/alacritty/issues/2976", "Quadro P1000/PCIe/SSE2", Discrete, 2935, 0, 0, 2568},
	{"adventuregamestudio/ags/pull/2324", "NVIDIA GeForce RTX 2080 SUPER/PCIe/SSE2", Discrete, 8192, 0, 0, 7168},
	{"microsoft/WSL/issues/8816", "D3D12 (NVIDIA GeForce RTX 3080)", Discrete, 0, 0, 0, 2048},

	// AMD's APUs on Linux
	{"MakieOrg/Makie.jl/issues/662", "AMD RENOIR (DRM 3.37.0, 5.7.7-arch1-1, LLVM 10.0.0)",
		Integrated, 394, 2285, 0, 2344},
	{"jeanlemotan/esp32-cam-fpv/issues/39", "AMD Radeon Graphics (renoir, LLVM 15.0.7, DRM 3.49, 6.2.0-20-generic)",
		Integrated, 37, 7241, 0, 6368},
	{"godotengine/godot/pull/113049",
		"AMD Radeon 780M Graphics (radeonsi, phoenix, LLVM 21.1.4, DRM 3.64, 6.17.7-300.fc43.x86_64)",
		Integrated, 606, 30735, 0, 12530},

	// AMD's cards on Linux, whose shared pool is across the bus
	{"bkaradzic/bgfx/issues/2570", "Radeon RX 580 Series (POLARIS10, DRM 3.27.0, 4.19.0-6-amd64, LLVM 7.0.1)",
		Discrete, 7904, 8178, 0, 6916},
	{"flightlessmango/MangoHud/issues/965", "GFX1100 (gfx1100, LLVM 15.0.7, DRM 3.49, 6.2.6-76060206-generic)",
		Discrete, 23566, 31610, 0, 20620},

	// AMD on Windows
	{"beyond-all-reason/RecoilEngine/pull/279", "AMD Radeon RX 6800", Discrete, 0, 0, 16384, 12288},

	// Intel on Linux
	{"NVIDIA/egl-wayland/issues/161", "Mesa Intel(R) UHD Graphics (CML GT2)", Integrated, 0, 0, 0, 6000},
	{"Mesa", "Mesa Intel(R) Xe Graphics (TGL GT2)", Integrated, 0, 0, 0, 6000},
	{"Mesa", "Mesa Intel(R) Graphics (MTL)", Integrated, 0, 0, 0, 6000},
	{"Mesa; the name only", "Mesa Intel(R) Graphics (DG1)", Discrete, 0, 0, 0, 2048},
	{"Mesa; figures composed as iris_query_memory_info gives them", "Mesa Intel(R) Arc(tm) A770 Graphics (DG2)",
		Discrete, 16384, 12000, 0, 14336},

	// Intel on Windows
	{"IGCIT/Intel-GPU-Community-Issue-Tracker-IGCIT/issues/1321", "Intel(R) Arc(TM) 140V GPU (16GB)",
		Integrated, 0, 0, 0, 6000},
	{"oshi/oshi/issues/2907", "Intel(R) Arc(TM) A770", Discrete, 0, 0, 16384, 12288},

	// Software, whose figures are not a GPU's
	{"smxi/inxi/issues/284", "llvmpipe (LLVM 15.0.7, 128 bits)", Software, 31, 1323, 0, 12000},
}

func TestKindAndBudgetOfWhatDriversReport(t *testing.T) {
	for _, driver := range drivers {
		kind := KindOf(driver.renderer)
		reported := Memory{driver.freeVideo * mebibyte, driver.freeShared * mebibyte, driver.totalVideo * mebibyte}
		budget := Budget(kind, reported, 12000*mebibyte) / mebibyte
		if kind != driver.kind || budget != driver.budget {
			t.Errorf("%s (%s) is %v with %d MiB; want %v with %d",
				driver.renderer, driver.source, kind, budget, driver.kind, driver.budget)
		}
	}
}

// These names are composed in the drivers' forms, to try the borders between the rules.
func TestKindOfSimilarNames(t *testing.T) {
	for kind, names := range map[Kind][]string{
		Discrete: {
			"AMD Radeon Graphics (radeonsi, gfx1201, LLVM 19.1.7, DRM 3.61, 6.14.0)", "AMD Radeon RX 6600M",
			"zink Vulkan 1.3(AMD Radeon Graphics (RADV NAVI31) (MESA_RADV))", "Radeon RX Vega M GH Graphics",
			"AMD Radeon RX 6400 (radeonsi, navi24, LLVM 15.0.7, DRM 3.42, 5.15.0-1030-intel-iotg)",
			"Intel(R) Arc(TM) B580 Graphics", "Intel(R) Arc(TM) Pro B60 Graphics", "Intel(R) Arc(TM) A370M Graphics",
			"Intel(R) Iris(R) Xe MAX Graphics", "NV137", "Radeon RX Vega",
		},
		Integrated: {
			"AMD Radeon(TM) Graphics", "AMD Radeon(TM) Vega 8 Graphics", "AMD Radeon 780M Graphics",
			"AMD Radeon(TM) 8060S Graphics", "AMD Custom GPU 0405 (vangogh, LLVM 15.0.7, DRM 3.54, 6.1.52)",
			"AMD Radeon Graphics (radeonsi, raphael_mendocino, LLVM 17.0.6, DRM 3.57, 6.8.0-1008-nvidia)",
			"Intel(R) Iris(R) Xe Graphics", "Intel(R) Arc(TM) Graphics", "Intel(R) Arc(TM) B390 GPU",
			"Intel(R) UHD Graphics 770", "D3D12 (Intel(R) UHD Graphics)", "NVIDIA Tegra Orin (nvgpu)/integrated",
			"AMD Radeon(TM) 890M", "Apple M2",
		},
		Unknown: {"", "virgl (NVIDIA GeForce RTX 3080/PCIe/SSE2)", "SVGA3D; build: RELEASE; LLVM;"},
		Software: {
			"D3D12 (Microsoft Basic Render Driver)",
			"zink (llvmpipe (LLVM 15.0.6, 256 bits))", "Apple Software Renderer",
		},
	} {
		for _, name := range names {
			if got := KindOf(name); got != kind {
				t.Errorf("%q is %v; want %v", name, got, kind)
			}
		}
	}
}

func TestBudgetAtItsLimits(t *testing.T) {
	for name, c := range map[string]struct {
		kind       Kind
		reported   Memory
		host, want int64
	}{
		"a full host leaves an APU its own part": {Integrated, Memory{FreeVideo: 400, FreeShared: 8000}, 100, 450},
		"an APU that hides its shared pool":      {Integrated, Memory{FreeVideo: 400 * mebibyte}, 8 << 30, 4 << 30},
		"an APU with most of the memory":         {Integrated, Memory{FreeVideo: 96 << 30}, 24 << 30, 84 << 30},
		"a small laptop":                         {Integrated, Memory{}, 3 << 30, 2 << 30},
		"a full laptop":                          {Integrated, Memory{}, 1 << 30, 1 << 30},
		"a card larger than the host":            {Discrete, Memory{FreeVideo: 136 << 30}, 8 << 30, 119 << 30},
		"a driver whose count overflows":         {Discrete, Memory{FreeVideo: -49938}, 8 << 30, 2 << 30},
	} {
		if got := Budget(c.kind, c.reported, c.host); got != c.want {
			t.Errorf("%s has %d bytes; want %d", name, got, c.want)
		}
	}
}
