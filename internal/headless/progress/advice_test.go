package progress

import (
	"slices"
	"testing"
	"time"

	"gpulife/internal/engine/auto"
	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/engine/tiles"
	"gpulife/internal/machine"
	"gpulife/internal/testkit/assert"
	"gpulife/life"
)

// timedEngine has stepped on its device for a set time.
type timedEngine struct {
	life.Engine
	auto.Chooser
	busy   time.Duration
	onHash bool
}

func (e timedEngine) Usage() tiles.Usage { return tiles.Usage{Busy: e.busy} }

func (e timedEngine) Place() auto.Place {
	if e.onHash {
		return auto.OnHash
	}
	return auto.OnShader
}

func TestAdviceIsForLongSteppingOnASoftwareDriver(t *testing.T) {
	const software = "llvmpipe (LLVM 15.0.6, 256 bits)"
	long := timedEngine{busy: time.Minute}
	for _, c := range []struct {
		device, rule string
		engine       timedEngine
		advised      bool
	}{
		{software, "Life", long, true},
		{software, "B36/S23", long, true},
		{software, "B2-a/S12", long, false},
		{software, "Life", timedEngine{busy: time.Second}, false},
		{software, "Life", timedEngine{busy: time.Minute, onHash: true}, false},
		{"NVIDIA H200/PCIe/SSE2", "Life", long, false},
	} {
		rule, _, err := life.ParseRule(c.rule)
		assert.OK(t, err)
		b := machine.Backend{
			Engine: machine.GPU, DeviceName: c.device, Kernels: []string{""},
			Build: func(life.Config, string) (life.Engine, error) { return c.engine, nil },
		}
		var got, want []string
		display := WithAdvice(Hidden, &b, rule, func(remark string) { got = append(got, remark) })
		assert.Must(b.NewEngine(life.Config{}))(t)
		display("gen", 2).Set(1)
		display("frame", 2).Set(1)
		if c.advised && cpusimd.Kernels()[0] != "portable" {
			want = []string{cpuAdvice}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%+v: got %q; want %q", c, got, want)
		}
	}
}

func TestAdviceGoesByTheShareOfTheTime(t *testing.T) {
	search, video := adviser{}, adviser{engine: timedEngine{busy: time.Minute}}
	if search.isDue(time.Second) || !search.isDue(time.Minute) {
		t.Error("a search is not judged by its length")
	}
	if video.isDue(time.Hour) {
		t.Error("a job that hardly steps is advised")
	}
}
