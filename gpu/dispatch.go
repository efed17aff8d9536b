package gpu

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/go-gl/gl/v4.3-core/gl"

	"gpulife/internal/kernel"
	"gpulife/shaders"
)

// dispatch is the only place that runs a compute shader. Its barrier covers
// every kind of later use, so no caller can forget one or pick the wrong bit.
// A dispatch is a whole batch of tiles, beside which the barrier costs little.
func dispatch(groupsX, groupsY int) {
	gl.DispatchCompute(uint32(groupsX), uint32(groupsY), 1)
	gl.MemoryBarrier(gl.ALL_BARRIER_BITS)
}

func groupsFor(invocations, groupSize int) int { return (invocations + groupSize - 1) / groupSize }

// smallBatch is the most tiles that the host does not wait for. Waiting would
// leave a fast GPU idle for as long as they take.
const smallBatch = 1024

// fences keeps the host at most one small batch ahead of the GPU. So no queue
// builds up for a watchdog to meet, and timing a large batch times the GPU.
type fences struct{ last uintptr }

func (f *fences) endBatch(tileCount int) error {
	next := gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	liveObjects.Add(1)
	gl.Flush()
	err := f.wait()
	if f.last = next; err == nil && tileCount > smallBatch {
		return f.wait()
	}
	return err
}

func (f *fences) wait() error {
	defer f.free()
	for f.last != 0 {
		switch gl.ClientWaitSync(f.last, gl.SYNC_FLUSH_COMMANDS_BIT, uint64(time.Second)) {
		case gl.TIMEOUT_EXPIRED:
		case gl.WAIT_FAILED:
			return errors.New("the graphics driver stopped answering")
		default:
			return nil
		}
	}
	return nil
}

func (f *fences) free() {
	if f.last != 0 {
		gl.DeleteSync(f.last)
		liveObjects.Add(-1)
		f.last = 0
	}
}

// mostPrograms bounds the cache, which grows with every rule tried.
const mostPrograms = 32

// programs keeps compiled shaders, so that a new engine for a rule already
// seen starts at once.
type programs struct {
	bySource map[string]uint32
	helpers  map[kernel.Helper]string
}

// use makes a compute shader current.
func (p *programs) use(source string) error {
	program, known := p.bySource[source]
	if !known {
		var err error
		if program, err = link(stage{gl.COMPUTE_SHADER, source}); err != nil {
			return err
		}
		if p.bySource == nil || len(p.bySource) >= mostPrograms {
			p.free()
			p.bySource = map[string]uint32{}
		}
		p.bySource[source] = program
	}
	gl.UseProgram(program)
	return nil
}

func (p *programs) useHelper(helper kernel.Helper) error {
	if p.helpers == nil {
		p.helpers = map[kernel.Helper]string{}
	}
	if p.helpers[helper] == "" {
		p.helpers[helper] = shaders.Helper(helper)
	}
	return p.use(p.helpers[helper])
}

func (p *programs) free() {
	for _, program := range p.bySource {
		gl.DeleteProgram(program)
	}
	p.bySource = nil
}

type stage struct {
	kind   uint32
	source string
}

func link(stages ...stage) (uint32, error) {
	program := gl.CreateProgram()
	var logs []string
	for _, stage := range stages {
		shader := gl.CreateShader(stage.kind)
		source, free := gl.Strs(stage.source + "\x00")
		gl.ShaderSource(shader, 1, source, nil)
		free()
		gl.CompileShader(shader)
		logs = append(logs, infoLog(shader, gl.GetShaderInfoLog))
		gl.AttachShader(program, shader)
		gl.DeleteShader(shader)
	}
	gl.LinkProgram(program)
	var linked int32
	if gl.GetProgramiv(program, gl.LINK_STATUS, &linked); linked == gl.FALSE {
		logs = append(logs, infoLog(program, gl.GetProgramInfoLog))
		gl.DeleteProgram(program)
		return 0, fmt.Errorf("the graphics driver cannot compile a shader: %s", strings.TrimSpace(strings.Join(logs, "")))
	}
	return program, nil
}

func infoLog(object uint32, get func(uint32, int32, *int32, *uint8)) string {
	var log [1024]byte
	var length int32
	get(object, int32(len(log)), &length, &log[0])
	return string(log[:length])
}
