package machine_test

import (
	"errors"
	"strings"
	"testing"

	"gpulife/internal/machine"
	"gpulife/internal/platform/gpuloss"
	"gpulife/internal/testkit/assert"
	"gpulife/internal/testkit/faultygpu"
	"gpulife/internal/testkit/lifetest"
	"gpulife/life"
)

func TestAGPUIsOpenedOnceItIsWantedAndThenNamed(t *testing.T) {
	for want, gpu := range map[string]machine.Backend{
		machine.GPU: new(faultygpu.GPU).Backend(), machine.CPU: machine.Processor(""),
	} {
		opened := 0
		b := machine.Options{Engine: machine.Auto}.Later(func() machine.Backend {
			opened++
			return gpu
		})
		for round := range 2 {
			engine := assert.Must(b.NewEngine(life.Config{}))(t)
			assert.OK(t, engine.Write(t.Context(), lifetest.Acorn.At(0, 0)))
			assert.OK(t, engine.Step(t.Context(), 300))
			if used := b.Used(engine).Engine; used != machine.CPU || opened != round {
				t.Errorf("the acorn ran on %s, and the GPU was opened %d times", used, opened)
			}
			assert.OK(t, engine.Fill(t.Context(), life.Rect{Width: 99, Height: 99}, life.Soup{Density: 0.5}))
			assert.OK(t, engine.Step(t.Context(), 400))
			if used := b.Used(engine); used.Engine != want || used.DeviceName != gpu.DeviceName || opened != 1 {
				t.Errorf("the soup ran on %s, and the GPU was opened %d times", used.DeviceName, opened)
			}
			assert.OK(t, engine.Close())
		}
		blamed := b.Blame(gpuloss.ErrLost)
		named := strings.Contains(blamed.Error(), faultygpu.Name)
		if named != (want == machine.GPU) || !errors.Is(blamed, gpuloss.ErrLost) || !b.CanOutlive(t.Context(), blamed) {
			t.Errorf("with %s, a loss gave %v", want, blamed)
		}
	}
}
