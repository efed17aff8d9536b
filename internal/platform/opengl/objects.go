package opengl

import (
	"image"
	"sync/atomic"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"
)

var liveObjects atomic.Int64

// LiveObjects counts the objects that exist, in all contexts. Any goroutine may call it.
func LiveObjects() int { return int(liveObjects.Load()) }

func generate(gen func(int32, *uint32)) uint32 {
	var name uint32
	gen(1, &name)
	liveObjects.Add(1)
	return name
}

func discard[Name ~uint32](del func(int32, *uint32), name *Name) {
	if raw := uint32(*name); raw != 0 {
		del(1, &raw)
		liveObjects.Add(-1)
		*name = 0
	}
}

// Texture is a two-dimensional texture.
type Texture uint32

// NewTexture returns a texture for compute shaders, whose contents are undefined.
// An integer format needs the NEAREST filter, or it reads as zero.
func NewTexture(format uint32, size image.Point, filter int32) Texture {
	t := newFiltered(filter)
	gl.TexStorage2D(gl.TEXTURE_2D, 1, format, int32(size.X), int32(size.Y))
	return t
}

// NewColourTexture returns a texture of RGBA bytes, whose contents are undefined.
func NewColourTexture(size image.Point, filter int32) Texture {
	t := newFiltered(filter)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	return t
}

// NewSampleTexture returns a texture of pairs of 16-bit samples, or of colours. If they are nil,
// it reads the bound unpack buffer.
func NewSampleTexture(size image.Point, samples []byte, coloured bool) Texture {
	t := newFiltered(gl.LINEAR)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	pixels := unsafe.Pointer(unsafe.SliceData(samples))
	if coloured {
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels)
	} else {
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RG16, int32(size.X), int32(size.Y), 0, gl.RG, gl.UNSIGNED_SHORT, pixels)
	}
	return t
}

// newFiltered returns a bound texture of one level, with no storage yet.
func newFiltered(filter int32) Texture {
	t := Texture(generate(gl.GenTextures))
	t.Bind()
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, 0)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	return t
}

func (t Texture) Bind() { gl.BindTexture(gl.TEXTURE_2D, uint32(t)) }

func (t Texture) BindImage(unit, format uint32) {
	gl.BindImageTexture(unit, uint32(t), 0, false, 0, gl.READ_WRITE, format)
}

func (t Texture) Write(area image.Rectangle, format, kind uint32, pixels unsafe.Pointer) {
	t.Bind()
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	x, y, width, height := int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy())
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, format, kind, pixels)
}

// CopyTo copies the top-left corner, on the device.
func (t Texture) CopyTo(target Texture, size image.Point) {
	gl.CopyImageSubData(uint32(t), gl.TEXTURE_2D, 0, 0, 0, 0, uint32(target), gl.TEXTURE_2D, 0, 0, 0, 0,
		int32(size.X), int32(size.Y), 1)
}

func (t *Texture) Free() { discard(gl.DeleteTextures, t) }

// NearestSampler overrides the filter of the texture in unit 0. It is made when first used.
type NearestSampler uint32

func (s *NearestSampler) Bind() {
	if *s == 0 {
		*s = NearestSampler(generate(gl.GenSamplers))
		gl.SamplerParameteri(uint32(*s), gl.TEXTURE_MIN_FILTER, gl.NEAREST)
		gl.SamplerParameteri(uint32(*s), gl.TEXTURE_MAG_FILTER, gl.NEAREST)
		gl.SamplerParameteri(uint32(*s), gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
		gl.SamplerParameteri(uint32(*s), gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	}
	gl.BindSampler(0, uint32(*s))
}

func (s *NearestSampler) Unbind() { gl.BindSampler(0, 0) }

func (s *NearestSampler) Free() { discard(gl.DeleteSamplers, s) }

// Framebuffer is made when first used.
type Framebuffer uint32

// Attach makes a texture the one that is drawn to and read from.
func (f *Framebuffer) Attach(t Texture) {
	if *f == 0 {
		*f = Framebuffer(generate(gl.GenFramebuffers))
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, uint32(*f))
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, uint32(t), 0)
}

// Detach lets the texture be freed, and returns to the window's framebuffer.
func (f *Framebuffer) Detach() {
	f.Attach(0)
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
}

func (f *Framebuffer) Free() { discard(gl.DeleteFramebuffers, f) }

// VertexArray is made when first used.
type VertexArray uint32

func (v *VertexArray) Bind() {
	if *v == 0 {
		*v = VertexArray(generate(gl.GenVertexArrays))
	}
	gl.BindVertexArray(uint32(*v))
}

func (v *VertexArray) Free() { discard(gl.DeleteVertexArrays, v) }
