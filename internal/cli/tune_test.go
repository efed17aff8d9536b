package cli

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"gpulife/life"
	"gpulife/shaders"
)

// pickyDevice steps on the CPU. Every shape but one takes the wrong rule.
type pickyDevice struct {
	device
	right shaders.Shape
	// toriOnly makes that one wrong too, though not where it is timed.
	toriOnly bool
}

func (pickyDevice) describe() deviceInfo { return deviceInfo{Name: "picky", LargestSide: 64} }

func (d pickyDevice) newEngine(config life.Config, shape shaders.Shape, _ bool) (life.Engine, error) {
	engine := misruled{rule: config.Rule}
	if shape != d.right || d.toriOnly && config.Universe.Edges != life.Torus {
		config.Rule = life.NewRule(func(life.Neighbourhood) bool { return false })
	}
	var err error
	engine.Engine, err = cpuBackend("").newEngine(config)
	return engine, err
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
	shape   shaders.Shape
	thrifty bool
}

func (d *recordingDevice) newEngine(_ life.Config, shape shaders.Shape, thrifty bool) (life.Engine, error) {
	d.shape, d.thrifty = shape, thrifty
	return nil, nil
}

func TestARememberedShapeIsThriftyUnlessItIsUnderTest(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	d, shape := &recordingDevice{}, shaders.Shapes()[1]
	if _, err := rememberKernel(d.describe(), shape.String()); err != nil {
		t.Fatal(err)
	}
	var verifying verifyFlags
	verifying.define(&cobra.Command{})
	named := engineFlags{kernel: option[string]{value: shape.String(), given: true}}
	for use, b := range map[string]backend{
		"run": new(engineFlags).on(d, gpuEngine), "--kernel": named.on(d, gpuEngine),
		"verify": verifying.engine.on(d, gpuEngine), "bench": gpuBackend(d, ""),
	} {
		if _, err := b.newEngine(life.Config{}); err != nil || d.shape != shape || d.thrifty != (use == "run") {
			t.Errorf("%s asks for %v, thrifty %v: %v", use, d.shape, d.thrifty, err)
		}
	}
}

func TestTuningKeepsOnlyAShapeThatIsRight(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	shapes := shaders.Shapes()
	d := pickyDevice{right: shapes[len(shapes)-1], toriOnly: true}
	var out strings.Builder
	command := &cobra.Command{}
	command.SetContext(t.Context())
	command.SetOut(&out)
	command.SetErr(io.Discard)

	err := new(benchFlags).runTuning(command, d)
	if _, ok := errors.AsType[*mismatch](err); !ok || rememberedKernel(d.describe()) != "" {
		t.Fatalf("a winner that fails verification gave %v, and %q is remembered", err, rememberedKernel(d.describe()))
	}

	d.toriOnly = false
	err = new(benchFlags).runTuning(command, d)
	if err == nil || strings.Count(out.String(), "no figure") != len(shapes)-1 {
		t.Errorf("the wrong shapes gave %v and\n%s", err, &out)
	}
	if got := gpuBackend(d, "").kernels[0]; got != d.right.String() {
		t.Errorf("the kernel in use is %q, want %v", got, d.right)
	}
}
