package draw

import (
	"image"
	"math"

	"github.com/go-gl/gl/v4.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"gpulife/internal/engine/shaderspec"
	"gpulife/internal/platform/opengl"
	"gpulife/internal/view/scene"
)

const (
	// calmAfter is the age, in generations, at which a cell has lost all its brightness.
	calmAfter = 12
	// A trail that lasts for ever fades this fast, but only down to lastingGlow.
	foreverFade, lastingGlow = 24, 0.64
	// glowLevels is how many steps a glow takes to fade, in a channel of eight bits.
	glowLevels = 255
	// historyMargin is how many samples round the view have a history, for when the view moves.
	historyMargin = 48
)

// history is a picture's samples with two more channels: how lately each held
// life, and how long it has. shaders/trail.frag makes each from the one before.
type history struct {
	picture *picture
	epoch   int64
	// kept is the samples that have a history. A picture can be ten times the view.
	kept image.Rectangle
	// carried is the part of a level of glow that has yet to fade.
	carried float64
	// The first texture is the picture's, and the second is spare.
	textures [2]opengl.Texture
	sizes    [2]image.Point
}

func (h *history) free() {
	h.textures[0].Free()
	h.textures[1].Free()
}

// historyOf returns the texture that stands for a picture's own when it is drawn with a trail.
// It has no room for inks, so a picture with those is drawn from both.
func (s *screen) historyOf(
	trail *scene.Trail, p *picture, samples opengl.Texture, shown image.Rectangle,
) (opengl.Texture, error) {
	if s.histories[trail] == nil {
		s.histories[trail] = &history{}
	}
	h := s.histories[trail]
	if h.picture == p && h.epoch == trail.Epoch && shown.In(h.kept) {
		return h.textures[0], nil
	}
	if err := s.use(shaderspec.Helper{File: "trail.frag", Inks: p.Inks != nil}); err != nil {
		return 0, err
	}
	size := image.Pt(p.Size())
	if h.sizes[1] != size {
		h.textures[1].Free()
		h.textures[1] = opengl.NewColourTexture(size, gl.LINEAR)
		h.sizes[1] = size
	}
	kept := shown.Inset(-historyMargin).Intersect(image.Rectangle{Max: size})
	// A texture's first row is at the bottom of a framebuffer.
	area := shareOf(kept, size)
	gl.Uniform4f(s.uniform("corners"), area[0], area[3], area[2], area[1])
	s.setTrailUniforms(h, trail, p)
	s.bindWithHistory(samples, h.textures[0])

	target := opengl.Integer(gl.DRAW_FRAMEBUFFER_BINDING)
	s.advancing.Attach(h.textures[1])
	gl.Viewport(int32(kept.Min.X), int32(kept.Min.Y), int32(kept.Dx()), int32(kept.Dy()))
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
	s.advancing.Detach()
	gl.BindFramebuffer(gl.FRAMEBUFFER, uint32(target))

	h.textures[0], h.textures[1] = h.textures[1], h.textures[0]
	h.sizes[0], h.sizes[1] = h.sizes[1], h.sizes[0]
	h.picture, h.epoch, h.kept = p, trail.Epoch, kept
	return h.textures[0], nil
}

func (s *screen) bindWithHistory(samples, history opengl.Texture) {
	gl.Uniform1i(s.uniform("history"), 1)
	gl.ActiveTexture(gl.TEXTURE1)
	history.Bind()
	gl.ActiveTexture(gl.TEXTURE0)
	samples.Bind()
}

// shareOf returns the texture coordinates of an area's left, top, right and bottom.
func shareOf(area image.Rectangle, size image.Point) mgl32.Vec4 {
	width, height := float32(size.X), float32(size.Y)
	return mgl32.Vec4{
		float32(area.Min.X) / width, float32(area.Min.Y) / height,
		float32(area.Max.X) / width, float32(area.Max.Y) / height,
	}
}

func (s *screen) setTrailUniforms(h *history, trail *scene.Trail, p *picture) {
	toHistory, change, kept := s.uniform("toHistory"), s.uniform("change"), s.uniform("kept")
	old := h.picture
	if old == nil || h.epoch != trail.Epoch || p.generation < old.generation {
		// Everything lies outside the history.
		gl.Uniform4f(toHistory, 0, 0, -1, -1)
		gl.Uniform3f(change, 0, 0, 0)
		gl.Uniform4f(kept, 0, 0, 0, 0)
		return
	}
	known := shareOf(h.kept, h.sizes[0])
	gl.Uniform4fv(kept, 1, &known[0])
	width, height := float64(old.Area.Width), float64(old.Area.Height)
	gl.Uniform4f(toHistory, float32(float64(p.Area.Width)/width), float32(float64(p.Area.Height)/height),
		float32(float64(p.Area.X-old.Area.X)/width), float32(float64(p.Area.Y-old.Area.Y)/height))
	generations := float64(p.generation - old.generation)
	fade, floor := float64(max(trail.Generations, 1)), float32(0)
	if trail.Generations == scene.Forever {
		fade, floor = foreverFade, lastingGlow
	}
	// Whole levels are taken, so that rounding cannot stop a slow fade.
	perGeneration := glowLevels / fade
	faded := math.Floor(h.carried + generations*perGeneration)
	h.carried += generations*perGeneration - faded
	gl.Uniform3f(change, float32(faded/glowLevels), floor, float32(generations/calmAfter))
}
