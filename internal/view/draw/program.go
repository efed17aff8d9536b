package draw

import (
	"github.com/go-gl/gl/v4.3-core/gl"

	"gpulife/internal/engine/shaderspec"
	"gpulife/internal/platform/opengl"
	"gpulife/shaders"
)

// program is a fragment shader linked with quad.vert. Its uniform block and its
// textures start at binding 0.
type program struct {
	name uint32
	// locations are looked up by name, as GLSL 3.30 cannot fix them.
	locations map[string]int32
}

func (s *screen) use(fragment shaderspec.Helper) error {
	if s.programs[fragment] == nil {
		name, err := opengl.Link(
			opengl.Stage{Kind: gl.VERTEX_SHADER, Source: shaders.Helper(shaderspec.Helper{File: "quad.vert"})},
			opengl.Stage{Kind: gl.FRAGMENT_SHADER, Source: shaders.Helper(fragment)})
		if err != nil {
			return err
		}
		s.programs[fragment] = &program{name: name, locations: map[string]int32{}}
	}
	s.inUse = s.programs[fragment]
	gl.UseProgram(s.inUse.name)
	return nil
}

// uniform returns a location in the program in use.
func (s *screen) uniform(name string) int32 {
	location, known := s.inUse.locations[name]
	if !known {
		location = gl.GetUniformLocation(s.inUse.name, gl.Str(name+"\x00"))
		s.inUse.locations[name] = location
	}
	return location
}
