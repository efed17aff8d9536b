package opengl

import "github.com/go-gl/gl/v4.3-core/gl"

// Buffer is made when first used.
type Buffer uint32

func (b *Buffer) Bind(target uint32) {
	if *b == 0 {
		*b = Buffer(generate(gl.GenBuffers))
	}
	gl.BindBuffer(target, uint32(*b))
}

func (b *Buffer) BindStorage(binding uint32) {
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, binding, uint32(*b))
}

func (b *Buffer) Free() { discard(gl.DeleteBuffers, b) }

// CopyTo copies the first bytes to an offset of another buffer, on the device.
func (b *Buffer) CopyTo(target *Buffer, offset, size int) { b.CopyPartTo(0, target, offset, size) }

// CopyPartTo is CopyTo for the bytes from start on.
func (b *Buffer) CopyPartTo(start int, target *Buffer, offset, size int) {
	b.Bind(gl.COPY_READ_BUFFER)
	target.Bind(gl.COPY_WRITE_BUFFER)
	gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, start, offset, size)
}

// GrowingBuffer keeps its storage for as long as that is large enough.
type GrowingBuffer struct {
	Buffer
	Size int
}

// Reserve may lose the contents.
func (b *GrowingBuffer) Reserve(size int, usage uint32) {
	if size > b.Size {
		b.Bind(gl.COPY_WRITE_BUFFER)
		gl.BufferData(gl.COPY_WRITE_BUFFER, size, nil, usage)
		b.Size = size
	}
}

func (b *GrowingBuffer) Free() {
	b.Buffer.Free()
	b.Size = 0
}
