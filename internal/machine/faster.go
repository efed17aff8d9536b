package machine

import (
	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/platform/gpus"
	"gpulife/life"
)

// SlowerThanCPU reports whether the backend is the shader on a software driver, and the
// CPU engine would step a rule faster. That takes vector code, and a rule that only counts
// or has more states or range.
func (b Backend) SlowerThanCPU(rule life.Rule) bool {
	onSoftware := b.Engine == GPU && gpus.KindOf(b.DeviceName) == gpus.Software
	suitsCPU := rule.Totalistic() || rule.Family() != life.TwoState
	return onSoftware && cpusimd.Kernels()[0] != "portable" && suitsCPU
}
