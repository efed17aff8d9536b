package cli

import (
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"gpulife/internal/headless/bench"
	"gpulife/internal/machine"
	"gpulife/life"
	"gpulife/shaders"
)

// pickyDevice steps on the CPU. Every shape but one takes the wrong rule.
type pickyDevice struct {
	machine.Device
	right shaders.Shape
	// wrongAtDeadEdges makes that one wrong too, though not where it is timed.
	wrongAtDeadEdges bool
}

func (pickyDevice) Describe() machine.DeviceInfo {
	return machine.DeviceInfo{Name: "picky", LargestSide: 64}
}

func (d pickyDevice) NewShapedEngine(config life.Config, shape shaders.Shape, _ bool) (life.Engine, error) {
	engine := misruled{rule: config.Rule}
	deadEdges := config.Universe.Finite() && config.Universe.Edges == life.Dead
	if shape != d.right || d.wrongAtDeadEdges && deadEdges {
		config.Rule = life.NewRule(func(life.Neighbourhood) bool { return false })
	}
	var err error
	engine.Engine, err = machine.Processor("").NewEngine(config)
	return engine, err
}

func (pickyDevice) NewPlainEngine(config life.Config) (life.Engine, error) {
	return machine.Reference().NewEngine(config)
}

// misruled reports the rule that it was asked for.
type misruled struct {
	life.Engine
	rule life.Rule
}

func (m misruled) Rule() life.Rule { return m.rule }

// recordingDevice notes what it was last asked for.
type recordingDevice struct {
	pickyDevice
	shape    shaders.Shape
	deferred bool
}

func (d *recordingDevice) NewShapedEngine(_ life.Config, shape shaders.Shape, deferred bool) (life.Engine, error) {
	d.shape, d.deferred = shape, deferred
	return nil, nil
}

func TestARememberedShapeIsCompiledLateUnlessItIsUnderTest(t *testing.T) {
	t.Setenv(configVariable, t.TempDir())
	d, shape := &recordingDevice{}, shaders.Shapes()[1]
	if _, err := machine.RememberKernel(d.Describe(), shape.String()); err != nil {
		t.Fatal(err)
	}
	var verifying verifyFlags
	verifying.define(&cobra.Command{})
	named := engineFlags{kernel: option[string]{value: shape.String(), given: true}}
	for use, flags := range map[string]engineFlags{"run": {}, "--kernel": named, "verify": verifying.engine} {
		options, err := flags.options()
		if err != nil {
			t.Fatal(err)
		}
		b := options.On(d)
		grid := life.Config{Universe: life.Universe{Width: 64, Height: 64}}
		if _, err := b.NewEngine(grid); err != nil || d.shape != shape || d.deferred != (use == "run") {
			t.Errorf("%s asks for %v, deferred %v: %v", use, d.shape, d.deferred, err)
		}
	}
}

// benchOn returns a bench command on a device, and what it prints.
func benchOn(t *testing.T, d machine.Device, flags *benchFlags) (*benchRun, *strings.Builder) {
	var out strings.Builder
	command := &cobra.Command{}
	command.SetContext(t.Context())
	command.SetOut(&out)
	command.SetErr(io.Discard)
	r := newBenchRun(flags, command)
	r.session.Device = d
	r.session.VerifyTime, r.session.SampleTime = 0, time.Nanosecond
	return r, &out
}

func given[T any](value T) option[T] { return option[T]{value: value, given: true} }

func TestTuningKeepsOnlyAShapeThatIsRight(t *testing.T) {
	t.Setenv(configVariable, t.TempDir())
	shapes := bench.SuitableShapes(false)
	d := &pickyDevice{right: shapes[len(shapes)-1], wrongAtDeadEdges: true}
	run, out := benchOn(t, d, &benchFlags{generations: given[int64](8)})

	err := run.tuneAndPrint()
	if _, ok := errors.AsType[*mismatch](err); !ok || machine.RememberedKernel(d.Describe()) != "" {
		t.Fatalf("a winner that fails verification gave %v, and %q is remembered",
			err, machine.RememberedKernel(d.Describe()))
	}

	d.wrongAtDeadEdges = false
	err = run.tuneAndPrint()
	if err == nil || strings.Count(out.String(), "no figure") != 2*len(shapes) {
		t.Errorf("the wrong shapes gave %v and\n%s", err, out)
	}
	if got := (machine.Options{}).On(d).Kernel(); got != d.right.String() {
		t.Errorf("the kernel in use is %q, want %v", got, d.right)
	}
}

func TestTuningForgetsAShapeIfTheAutomaticChoiceWins(t *testing.T) {
	t.Setenv(configVariable, t.TempDir())
	d, other, shape := pickyDevice{}, machine.DeviceInfo{Name: "other"}, shaders.Shapes()[1].String()
	for _, info := range []machine.DeviceInfo{d.Describe(), other} {
		if _, err := machine.RememberKernel(info, shape); err != nil {
			t.Fatal(err)
		}
	}
	run, out := benchOn(t, d, &benchFlags{generations: given[int64](8)})
	if err := run.tuneAndPrint(); err == nil {
		t.Error("the wrong shapes gave no error")
	}
	contains(t, out.String(), "(automatic)", "The automatic choice is the fastest")
	if got := machine.RememberedKernel(d.Describe()); got != "" || machine.RememberedKernel(other) != shape {
		t.Errorf("%q is remembered, and %q for another device", got, machine.RememberedKernel(other))
	}
}

func TestAReportMeasuresTheWinnerOnlyIfItIsVerified(t *testing.T) {
	u := newUser(t)
	t.Setenv(configVariable, u.path("config"))
	d := &pickyDevice{right: bench.SuitableShapes(false)[1], wrongAtDeadEdges: true}
	run, _ := benchOn(t, d, &benchFlags{
		report: given(u.path("a.md")), engines: given([]string{machine.GPU}), sides: given([]int64{32}),
	})

	_, failed := errors.AsType[*mismatch](run.writeReport())
	report := decode[bench.Report](t, u.read("a.json"))
	if !failed || len(report.Rows) != 0 || report.Tuned != "" || machine.RememberedKernel(d.Describe()) != "" {
		t.Errorf("a winner that fails verification gave %+v", report)
	}
	contains(t, u.read("a.md"), "Verification failed", "FAILED", "gpulife verify --rule")

	d.wrongAtDeadEdges = false
	if err := run.writeReport(); err == nil {
		t.Error("the wrong shapes gave no error")
	}
	report, winner := decode[bench.Report](t, u.read("a.json")), d.right.String()
	if len(report.Rows) != 2 || report.Rows[0].Kernel != winner || machine.RememberedKernel(d.Describe()) != winner {
		t.Errorf("got %+v", report)
	}
	contains(t, u.read("a.md"), "# gpulife on picky", winner+", chosen by tuning", "| OK |", "## Tuning", "## Failures")
}
