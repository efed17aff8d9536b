// Package gpus judges graphics devices by what their drivers report: which is
// the best, and how much memory cells may take on each. It makes no OpenGL calls.
package gpus

import (
	"regexp"
	"slices"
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
	pattern *regexp.Regexp
}

func named(kind Kind, pattern string) nameRule {
	return nameRule{kind, regexp.MustCompile("(?i)" + pattern)}
}

// The first rule that matches counts. Zink and Direct3D 12 quote the name of the device under them.
var nameRules = []nameRule{
	named(Software, `llvmpipe|softpipe|swiftshader|\bswr\b|basic render|gdi generic|software renderer`),
	named(Unknown, `virgl|svga3d|parallels`),

	named(Integrated, `tegra|\bgb10\b`),
	named(Discrete, `nvidia|geforce|quadro|tesla|^nv[0-9a-f]{2,3}$`),

	// Arc cards have a letter before their number. Arc 140V and plain Arc are in the processor.
	named(Discrete, `intel.*(\b[ab]\d\d(0m?)?\b.*\b(dg2|bmg)|\b[ab][3-7][1-8]0m?\b|pro [ab]\d\d|xe max|\b(dg[12]|bmg)\b)`),
	named(Integrated, `intel`),

	// Mesa adds the chip's name. Windows gives only the product's.
	named(Integrated, `\b(kaveri|kabini|mullins|carrizo|stoney|raven2?|picasso|renoir|vangogh|yellow_carp|rembrandt|`+
		`raphael\w*|mendocino|phoenix2?|strix\w*|krackan\w*|gfx10(13|3[3567])|gfx1103\w*|gfx115\d)\b`),
	named(Discrete, `radeonsi, (navi|vega|polaris|gfx)|\((navi|vega|polaris)\w+,`),
	named(Integrated, `radeon ?(\(tm\))? (graphics|r[2-8]e? graphics|(rx )?vega \d\d? graphics|[678]\d0m|80\d0s)\b|`+
		`amd custom gpu`),
	named(Discrete, `radeon|firepro|\bamd\b`),

	named(Integrated, `apple|adreno|\bmali\b|\bv3d\b|^fd\d+$`),
}

// KindOf judges a device by its OpenGL renderer string.
func KindOf(renderer string) Kind {
	first := slices.IndexFunc(nameRules, func(rule nameRule) bool { return rule.pattern.MatchString(renderer) })
	if first < 0 {
		return Unknown
	}
	return nameRules[first].kind
}
