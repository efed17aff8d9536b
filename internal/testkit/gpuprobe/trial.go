//go:build cgo && linux

package main

import (
	"image"
	"slices"

	"github.com/go-gl/gl/v4.3-core/gl"

	"gpulife/internal/platform/opengl"
)

const (
	// trialsInFlight are sent with no wait, so that each meets the work of those before it.
	trialsInFlight = 8
	groupSize      = 64
	wordBytes      = 4
)

// What the shader does to each word.
const (
	readBuffer = iota
	readTexture
	writeValue
	writeZero
)

const trialShader = `#version 430
layout(local_size_x = 64) in;
layout(std430, binding = 0) buffer Source { uint source[]; };
layout(std430, binding = 1) buffer Results { uint results[]; };
layout(r32ui, binding = 0) readonly uniform uimage2D picture;
layout(location = 0) uniform uint action;
layout(location = 1) uniform uint value;
layout(location = 2) uniform uint firstResult;

void main() {
	uint i = gl_GlobalInvocationID.x;
	// The first group reads late, so that later calls find it under way. The noise is
	// never zero, which the compiler cannot know.
	uint noise = i + 1u;
	for (uint delay = i < 64u && action < 2u ? 20000u : 0u; delay > 0u; delay--) {
		noise ^= noise << 13;
		noise ^= noise >> 17;
		noise ^= noise << 5;
	}
	if (noise == 0u) i = 0u;
	if (action == 0u) results[firstResult + i] = source[i];
	if (action == 1u) results[firstResult + i] = imageLoad(picture, ivec2(i & 63u, i >> 6)).x;
	if (action == 2u) source[i] = value;
	if (action == 3u) source[i] = 0u;
}
`

// trial moves a value, which no other trial has, from the source or the texture to its part of the results.
type trial struct {
	value              uint32
	words, firstResult int
	source, results    opengl.Buffer
	texture            opengl.Texture
}

// repeat returns the results of trialsInFlight trials.
func (t *trial) repeat(send func(*trial), words int) ([]uint32, error) {
	t.words = words
	results := make([]uint32, trialsInFlight*words)
	t.results.Bind(gl.SHADER_STORAGE_BUFFER)
	gl.BufferData(gl.SHADER_STORAGE_BUFFER, wordBytes*len(results), gl.Ptr(results), gl.DYNAMIC_COPY)
	t.results.BindStorage(1)
	t.newStorage(0)
	for i := range trialsInFlight {
		t.value++
		t.firstResult = i * words
		send(t)
		// Half of the trials start at once, and the others wait in the driver's queue.
		if i < trialsInFlight/2 {
			gl.Flush()
		}
	}
	if err := opengl.Finish(); err != nil {
		return nil, err
	}
	t.results.Bind(gl.COPY_READ_BUFFER)
	gl.GetBufferSubData(gl.COPY_READ_BUFFER, 0, wordBytes*len(results), gl.Ptr(results))
	return results, nil
}

func (t *trial) filledWith(value uint32) []uint32 { return slices.Repeat([]uint32{value}, t.words) }

func (t *trial) newStorage(value uint32) {
	t.source.Bind(gl.SHADER_STORAGE_BUFFER)
	gl.BufferData(gl.SHADER_STORAGE_BUFFER, wordBytes*t.words, gl.Ptr(t.filledWith(value)), gl.DYNAMIC_COPY)
	t.source.BindStorage(0)
}

func (t *trial) newTexture(value uint32) {
	area := image.Rect(0, 0, groupSize, t.words/groupSize)
	t.texture.Free()
	t.texture = opengl.NewTexture(gl.R32UI, area.Size(), gl.NEAREST)
	t.texture.Write(area, gl.RED_INTEGER, gl.UNSIGNED_INT, gl.Ptr(t.filledWith(value)))
	t.texture.BindImage(0, gl.R32UI)
}

func (t *trial) upload(value uint32) {
	t.source.Bind(gl.SHADER_STORAGE_BUFFER)
	gl.BufferSubData(gl.SHADER_STORAGE_BUFFER, 0, wordBytes*t.words, gl.Ptr(t.filledWith(value)))
}

func (t *trial) clear() {
	t.source.Bind(gl.SHADER_STORAGE_BUFFER)
	size := wordBytes * t.words
	gl.ClearBufferSubData(gl.SHADER_STORAGE_BUFFER, gl.R32UI, 0, size, gl.RED_INTEGER, gl.UNSIGNED_INT, nil)
}

func (t *trial) copy() { t.source.CopyTo(&t.results, wordBytes*t.firstResult, wordBytes*t.words) }

func (t *trial) dispatch(action uint32) {
	gl.Uniform1ui(0, action)
	gl.Uniform1ui(1, t.value)
	gl.Uniform1ui(2, uint32(t.firstResult))
	gl.DispatchCompute(uint32(t.words/groupSize), 1, 1)
	gl.MemoryBarrier(gl.ALL_BARRIER_BITS)
}
