package bench

import (
	"cmp"
	"slices"

	"gpulife/internal/engine/tiles"
	"gpulife/internal/machine"
	"gpulife/internal/platform/memory"
)

const (
	// largestSlowSide is as far as the slow engines, and with them the rows
	// on the plane, go unless asked for.
	largestSlowSide = 4096
	// largestHashSide is the same for HashLife, which is at its worst on soup.
	largestHashSide = 1024
	// largestStatesSide is the same for Golly with more states, where it is slowest.
	largestStatesSide = 2048
	// Only a real GPU goes beyond largestUsualSide unless asked, and only in a report.
	largestUsualSide, largestReportSide = 16384, 65536
)

// Plan returns the rows to measure. There may be none.
func (s *Session) Plan() (Plan, error) {
	candidates, err := s.candidates()
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{
		Candidates: candidates, Sides: s.sides(), Patterns: s.Patterns, Edges: s.Edges, Rule: s.Rule,
		Generations: s.Generations,
	}
	if s.Edges == nil {
		plan.Edges = []string{Torus, Infinite}
		if !s.ForPage {
			plan.LargestPlaneSide = largestSlowSide
		}
	}
	return plan, nil
}

func (s *Session) sides() []int64 {
	switch {
	case s.Sides != nil:
		return s.Sides
	case s.ForPage && s.suitsLargestReportSide():
		return []int64{256, 1024, 4096, largestUsualSide, largestReportSide}
	case s.ForPage:
		return []int64{256, 1024, 4096, largestUsualSide}
	case len(s.Patterns) > 0 && s.Edges == nil:
		return nil
	}
	return []int64{1024, 4096, largestUsualSide}
}

// suitsLargestReportSide leaves the soup room to grow, on the GPU and in the
// CPU engine that finds the right answer.
func (s *Session) suitsLargestReportSide() bool {
	if s.Device == nil {
		return false
	}
	info := s.Device.Describe()
	return !info.Software && min(info.LargestSide, tiles.LargestSide(memory.ForCells())) >= largestReportSide*5/4
}

// backendOf returns the gpu or cpu engine with the one kernel that users would get, or the named one.
func (s *Session) backendOf(engine string) machine.Backend {
	kernel := s.namedKernel(engine)
	if engine == machine.CPU {
		b := machine.Processor(kernel)
		return b.Only(b.Kernel())
	}
	return s.shader(cmp.Or(kernel, machine.RememberedKernel(s.Device.Describe())))
}

// namedKernel is empty unless the user named one for this engine.
func (s *Session) namedKernel(engine string) string {
	if machine.EngineOf(s.Kernel) != engine {
		return ""
	}
	return s.Kernel
}

// shader returns the gpu engine with no kernel but the given one, which may be automatic.
func (s *Session) shader(kernel string) machine.Backend {
	return machine.Options{Kernel: kernel, UnderTest: true}.On(s.Device).Only(kernel)
}

func candidateOf(b machine.Backend) Candidate {
	return Candidate{Engine: b.Engine, Kernel: b.Kernel(), New: b.NewEngine}
}

func (s *Session) candidates() ([]Candidate, error) {
	// A limit of zero is none.
	var usualLimit, hashLimit int64
	if s.Sides == nil {
		usualLimit, hashLimit = largestUsualSide, largestHashSide
	}
	slowLimit := usualLimit
	if s.Engines == nil {
		slowLimit = largestSlowSide
	}
	processor := candidateOf(s.backendOf(machine.CPU))
	processor.LargestSide = usualLimit
	all := []Candidate{
		processor,
		{Engine: Hash, Kernel: "HashLife", LargestSide: hashLimit},
		{
			Engine: machine.Ref, Kernel: "one byte per cell", New: machine.Reference().NewEngine, Slow: true,
			LargestSide: usualLimit,
		},
	}
	if s.Device != nil {
		all = append(all, candidateOf(s.backendOf(machine.GPU)), Candidate{
			Engine: Plain, Kernel: "one cell per texel", New: s.Device.NewPlainEngine, Slow: true,
			LargestSide: slowLimit,
		})
	}
	if err := findGolly(); err == nil {
		all = append(all, Candidate{Engine: Golly, Optional: s.Engines == nil, LargestSide: slowLimit},
			Candidate{Engine: GollyHash, LargestSide: hashLimit})
	} else if slices.Contains(s.Engines, Golly) || s.Wants(GollyHash) {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(c Candidate) bool { return !s.Wants(c.Engine) })
	slices.SortFunc(all, func(a, b Candidate) int {
		return slices.Index(Engines, a.Engine) - slices.Index(Engines, b.Engine)
	})
	return all, nil
}
