package gpu

import (
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/go-gl/gl/v4.3-core/gl"

	"gpulife/internal/engine/shaderspec"
	"gpulife/internal/platform/opengl"
	"gpulife/shaders"
)

// mostPrograms bounds the cache, which grows with every rule tried.
const mostPrograms = 64

// stampLine is where shaders/ledger.glsl takes a program's stamp.
const stampLine = "PROGRAM_STAMP = 0u"

// program is a compute shader. Its name is zero once the cache has dropped it.
type program struct {
	name uint32
	// stamp depends only on the source, so that the driver's own cache still knows it.
	stamp stamp
	// tried says that a step kernel has passed its trial.
	tried bool
}

// programs keeps compiled shaders, so that a new engine for a rule already
// seen starts at once.
type programs struct {
	bySource map[string]*program
	helpers  map[shaderspec.Helper]*program
}

// linked returns the program of a source, compiling it if it is not in the cache.
func (p *programs) linked(source string) (*program, error) {
	if known := p.bySource[source]; known != nil {
		return known, nil
	}
	sum := crc32.ChecksumIEEE([]byte(source))
	stamped := strings.Replace(source, stampLine, fmt.Sprintf("PROGRAM_STAMP = %#xu", sum), 1)
	name, err := opengl.Link(opengl.Stage{Kind: gl.COMPUTE_SHADER, Source: stamped})
	if err != nil {
		return nil, err
	}
	if p.bySource == nil {
		p.bySource = map[string]*program{}
	}
	p.bySource[source] = &program{name: name, stamp: stamp(sum)}
	return p.bySource[source], nil
}

func (p *programs) helper(helper shaderspec.Helper) (*program, error) {
	if known := p.helpers[helper]; known != nil {
		return known, nil
	}
	made, err := p.linked(shaders.Helper(helper))
	if err != nil {
		return nil, err
	}
	if p.helpers == nil {
		p.helpers = map[shaderspec.Helper]*program{}
	}
	p.helpers[helper] = made
	return made, nil
}

func (p *program) use() { gl.UseProgram(p.name) }

// trim is called between requests, so that no program vanishes during one.
func (p *programs) trim() {
	if len(p.bySource) > mostPrograms {
		p.free()
	}
}

func (p *programs) free() {
	for _, linked := range p.bySource {
		gl.DeleteProgram(linked.name)
		linked.name = 0
	}
	*p = programs{}
}
