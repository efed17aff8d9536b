package bench

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/engine/start"
	"gpulife/internal/headless/progress"
	"gpulife/internal/headless/verify"
	"gpulife/internal/machine"
	"gpulife/life"
)

const (
	defaultGenerations, defaultRepeats = 512, 5
	// familyGenerations are enough on a soup with more states or range, which takes Golly far longer.
	familyGenerations = 64
	defaultSampleTime = 500 * time.Millisecond
	// A real GPU needs the larger grid to be kept busy.
	softwareTuningSide, hardwareTuningSide = 4096, 16384
)

// Engines lists all that can be measured, in the order of their rows.
var Engines = []string{machine.GPU, machine.CPU, Plain, Golly, machine.Ref, Hash, GollyHash}

// onRequest are measured only if they are named.
var onRequest = []string{machine.Ref, Hash, GollyHash}

// Config says what to measure. A field that is left out gets its default.
type Config struct {
	Engines, Edges []string
	Sides          []int64
	Patterns       []*Pattern
	Rule           *life.Rule
	Generations    int64
	Repeats        int
	SampleTime     time.Duration
	Kernel         string
	// ForPage widens the default sides and edges to those of a page to post.
	ForPage bool
	// VerifyTime is the longest that each engine is verified, beyond its essential cases.
	VerifyTime time.Duration
}

// Wants reports whether an engine is to be measured, if it can run.
func (c Config) Wants(engine string) bool {
	return slices.Contains(c.Engines, engine) || c.Engines == nil && !slices.Contains(onRequest, engine)
}

// Session tunes, verifies and measures the engines of one machine.
type Session struct {
	Config
	// Device is nil if no shader is measured.
	Device machine.Device

	Progress progress.Display
	// Notify takes remarks for the user.
	Notify func(string)
	// Explain may add to the error of a verification, which goes into the report.
	Explain func(error) error
}

// NewReport describes the machine, and has no rows yet.
func (s *Session) NewReport() Report {
	report := Report{
		Date: time.Now().UTC().Format(time.DateOnly), Rule: cmp.Or(s.Rule, &life.Rule{}).String(),
		Processor: cpusimd.Describe(), ProcessorModel: ProcessorModel(),
	}
	if s.Device != nil {
		info := s.Device.Describe()
		report.Device = info.Title()
		report.Driver = info.Vendor + ", OpenGL " + info.Version
	}
	return report
}

func (s *Session) newBench() *Bench {
	return &Bench{
		Oracle: machine.Processor("").NewEngine, Repeats: cmp.Or(s.Repeats, defaultRepeats),
		SampleTime: cmp.Or(s.SampleTime, defaultSampleTime), Progress: s.Progress,
	}
}

// Measure returns the rows of a plan.
func (s *Session) Measure(ctx context.Context, plan Plan) ([]Row, error) {
	return s.newBench().Measure(ctx, plan.Trials())
}

// tuning has the automatic choice, and then the shapes that suit the device.
func (s *Session) tuning() Tuning {
	info := s.Device.Describe()
	tuning := Tuning{Side: hardwareTuningSide, Candidates: []Candidate{candidateOf(s.shader(automatic))}}
	if info.Software {
		tuning.Side = softwareTuningSide
	}
	// The soup on the plane needs room to grow.
	tuning.Side = min(tuning.Side, info.LargestSide*3/4)
	for _, shape := range SuitableShapes(info.Software) {
		tuning.Candidates = append(tuning.Candidates, candidateOf(s.shader(shape.String())))
	}
	return tuning
}

// verify runs the suite. An error is also the check's detail.
func (s *Session) verify(ctx context.Context, b machine.Backend) (Check, error) {
	outcome, err := verify.CheckSuite(ctx, b, start.NewSeed(), s.VerifyTime, s.Progress)
	check := Check{Engine: b.Engine, Kernel: b.Kernel(), OK: err == nil, Detail: outcome.Summary}
	if err != nil {
		err = s.Explain(err)
		check.Detail = err.Error()
	}
	return check, err
}

// saveWinner remembers a kernel that has been verified, and says so.
func (s *Session) saveWinner(kernel string) (message string, err error) {
	path, err := machine.RememberKernel(s.Device.Describe(), kernel)
	switch {
	case kernel == automatic && err != nil:
		return "", fmt.Errorf("the automatic choice is the fastest, but an earlier shape is still remembered: %w", err)
	case kernel == automatic:
		return "The automatic choice is the fastest, or close to it, and agrees with the reference.\n" +
			"Every command will use it on this device.", nil
	case err != nil:
		return "", fmt.Errorf("the fastest shape, %s, could not be remembered; pass it as --kernel: %w", kernel, err)
	}
	return fmt.Sprintf("%s is the fastest, and agrees with the reference.\n"+
		"Every command will use it on this device. To undo that, delete %s", kernel, path), nil
}

// Tune finds the fastest shape, verifies it and remembers it. It adds the rows
// to the report, and returns a message for the user.
func (s *Session) Tune(ctx context.Context, report *Report) (message string, err error) {
	tuning := s.tuning()
	if len(s.Sides) > 0 {
		tuning.Side = s.Sides[0]
	}
	tuning.Generations = s.Generations
	rows, winner, err := s.newBench().Tune(ctx, tuning)
	if err != nil {
		return "", err
	}
	if winner == nil {
		return "", fmt.Errorf("no shape was chosen: %w", Report{Rows: rows[:min(2, len(rows))]}.Err())
	}
	report.Rows, report.Tuned = rows, rows[0].Kernel
	if _, err := s.verify(ctx, s.shader(winner.Kernel)); err != nil {
		return "", fmt.Errorf("the fastest shape, %s, was not kept: %w", rows[0].kernelLabel(), err)
	}
	return s.saveWinner(winner.Kernel)
}

// VerifyAndMeasure tunes and verifies the plan's engines, and measures those that
// pass. The report is complete in spite of any failures, but not after an error.
func (s *Session) VerifyAndMeasure(ctx context.Context, plan Plan, report *Report) (failures []error, err error) {
	for i, candidate := range plan.Candidates {
		if candidate.Engine != machine.GPU && candidate.Engine != machine.CPU {
			continue
		}
		b, err := s.prepare(ctx, candidate.Engine, report)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		failures = append(failures, err)
		plan.Candidates[i].Kernel, plan.Candidates[i].New = b.Kernel(), b.NewEngine
	}
	plan.Candidates = slices.DeleteFunc(slices.Clone(plan.Candidates), func(c Candidate) bool {
		failed := func(check Check) bool { return check.Engine == c.Engine && !check.OK }
		return slices.ContainsFunc(report.Verification, failed)
	})
	s.Notify("measuring")
	report.Rows, err = s.Measure(ctx, plan)
	return failures, err
}

// prepare tunes an engine if it is the shader and no kernel was named, and verifies it.
func (s *Session) prepare(ctx context.Context, engine string, report *Report) (b machine.Backend, err error) {
	b = s.backendOf(engine)
	var winner *Candidate
	if engine == machine.GPU && s.namedKernel(engine) == "" {
		s.Notify("tuning the shader")
		if report.Tuning, winner, err = s.newBench().Tune(ctx, s.tuning()); err != nil {
			return b, err
		}
	}
	if winner != nil {
		b = s.shader(winner.Kernel)
	}
	s.Notify("verifying the " + engine + " engine")
	check, err := s.verify(ctx, b)
	report.Verification = append(report.Verification, check)
	if err != nil || winner == nil {
		return b, err
	}
	report.Tuned = report.Tuning[0].Kernel
	message, err := s.saveWinner(winner.Kernel)
	if err == nil {
		s.Notify(message)
	}
	return b, err
}
