// Package gpus classifies graphics devices by what their drivers report: which is
// the best, and how much memory cells may take on each. It makes no OpenGL calls.
package gpus

import (
	"regexp"
	"slices"
	"strings"
)

// Kind says how good a device is likely to be. A lower kind is better.
type Kind int

// The kinds, best first.
const (
	// Discrete has memory of its own.
	Discrete Kind = iota
	// Integrated shares the host's memory.
	Integrated
	// Unknown is hardware that is not recognised, such as a virtual machine's.
	Unknown
	// Software runs shaders on the CPU.
	Software
)

func (k Kind) String() string { return [...]string{"discrete", "integrated", "unknown", "software"}[k] }

type nameRule struct {
	kind    Kind
	pattern string
}

// matches compiles on use, as a run names few devices and many runs name none.
func matches(pattern, name string) bool {
	return regexp.MustCompile("(?i)" + pattern).MatchString(name)
}

const (
	nvidiaNames = `nvidia|geforce|quadro|tesla|^nv[0-9a-f]{2,3}$`
	amdNames    = `radeon|firepro|\bamd\b`
)

// The first rule that matches counts. Zink and Direct3D 12 quote the name of the device under them.
var nameRules = []nameRule{
	{Software, `llvmpipe|softpipe|swiftshader|\bswr\b|basic render|gdi generic|software renderer`},
	{Unknown, `virgl|svga3d|parallels`},

	{Integrated, `tegra|\bgb10\b`},
	{Discrete, nvidiaNames},

	// Arc B390, Arc 140V and plain Arc are in the processor.
	{Discrete, `intel.*\b(a[357]\d0[me]?|b[57]\d0|pro [ab]\d\dm?|xe max|flex|[ds]g[12]|bmg)\b`},
	{Integrated, `intel`},

	// Mesa adds the chip's name, and calls any product that it does not know Radeon Graphics.
	{Integrated, `\b(kaveri|kabini|mullins|carrizo|stoney|raven2?|picasso|renoir|vangogh|yellow_carp|rembrandt|` +
		`raphael\w*|mendocino|phoenix2?|strix\w*|krackan\w*|gfx10(13|3[3567])|gfx1103\w*|gfx115\d)\b`},
	{Discrete, `\b(navi\d\d|vega(10|12|20|m)|polaris1\d|sienna_cichlid|navy_flounder|dimgrey_cavefish|beige_goby|` +
		`gfx1[12]0[012])\b`},
	// Windows gives only the product's name.
	{Integrated, `radeon ?(\(tm\))? (graphics|r[2-8]e? graphics|(rx )?vega \d\d? graphics|[678]\d0m|80\d0s)\b|` +
		`amd custom gpu`},
	{Discrete, amdNames},

	{Integrated, `apple|adreno|\bmali\b|\bv3d\b|^fd\d+$`},
}

// KindOf classifies a device by its OpenGL renderer string.
func KindOf(renderer string) Kind {
	name := withoutKernel(renderer)
	first := slices.IndexFunc(nameRules, func(rule nameRule) bool { return matches(rule.pattern, name) })
	if first < 0 {
		return Unknown
	}
	return nameRules[first].kind
}

// Maker is whose compiler and chip a device has.
type Maker int

// The makers whose kernels differ from the rest's.
const (
	OtherMaker Maker = iota
	NVIDIA
	AMD
)

// MakerOf goes by a device's OpenGL renderer string.
func MakerOf(renderer string) Maker {
	switch name := withoutKernel(renderer); {
	case matches(nvidiaNames+`|tegra`, name):
		return NVIDIA
	case matches(amdNames, name):
		return AMD
	}
	return OtherMaker
}

// withoutKernel drops the kernel's release, with which radeonsi ends, and which may be like 6.8.0-1008-nvidia.
func withoutKernel(renderer string) string {
	name, _, _ := strings.Cut(renderer, "DRM ")
	return name
}
