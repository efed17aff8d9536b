// Package draw is the OpenGL side of package scene: its Sampler and its Screen.
// It keeps to OpenGL 3.3, so that it works where there are no compute shaders.
package draw

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"sync"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"

	"gpulife/internal/cells/ability"
	"gpulife/internal/engine/tiles"
	"gpulife/internal/platform/opengl"
	"gpulife/internal/view/density"
	"gpulife/internal/view/scene"
	"gpulife/life"
)

// Reducer is a tiles.Store that computes samples on its own device.
type Reducer interface {
	Thread() *opengl.Thread
	CanReduce(layout density.Layout) bool
	// Reduce returns a buffer of that thread, which is valid until the next call.
	Reduce(ctx context.Context, request Reduction) (*opengl.Buffer, error)
}

// Reduction asks for the samples of some tiles.
type Reduction struct {
	Layout   density.Layout
	Side     tiles.Side
	Regions  []tiles.Region
	Activity bool
}

// NewSampler returns a sampler for a screen that shares textures with a thread.
// Cells that are anywhere else, as all are if it is nil, pass through the host's memory.
func NewSampler(shared *opengl.Thread) scene.Sampler {
	return &sampler{shared: shared, pictures: map[*picture]bool{}}
}

type sampler struct {
	shared *opengl.Thread
	// spare is a released picture's memory, for the next one.
	spare []byte

	// A released picture is deleted, never drawn into again: the window's
	// context may not have finished reading it.
	lock     sync.Mutex
	pictures map[*picture]bool // false once released
}

type picture struct {
	density.Layout
	owner *sampler
	// The samples are in one of these two.
	texture    opengl.Texture
	onHost     []byte
	activity   bool
	generation int64
	tones      []float32
}

func (p *picture) Tones() []float32 { return slices.Clone(p.tones) }

// noteTones keeps the tones of some rows in view. read gives the bytes at an offset of the samples.
func (p *picture) noteTones(view scene.View, read func(offset, size int) []byte) {
	const rows, perRow = 24, 256
	area := p.InView(view)
	if p.Level == 0 || area.Empty() {
		return
	}
	width, _ := p.Size()
	rowStride, stride := max(area.Dy()/rows, 1), max(area.Dx()/perRow, 1)*density.SampleBytes
	for y := area.Min.Y + rowStride/2; y < area.Max.Y; y += rowStride {
		row := read((y*width+area.Min.X)*density.SampleBytes, area.Dx()*density.SampleBytes)
		for at := 0; at < len(row); at += stride {
			if tone := density.ToneAt(row[at:]); tone > 0 {
				p.tones = append(p.tones, tone)
			}
		}
	}
}

func (p *picture) Release() {
	p.owner.lock.Lock()
	defer p.owner.lock.Unlock()
	if p.owner.pictures[p] {
		p.owner.pictures[p] = false
	}
}

func (s *sampler) Sample(
	ctx context.Context, cells life.Reader, view scene.View, activity bool,
) (scene.Picture, error) {
	if !(view.Zoom > 0) || math.IsInf(view.Zoom, 0) {
		return nil, fmt.Errorf("cannot draw at %v pixels per cell", view.Zoom)
	}
	if err := s.freeReleased(); err != nil {
		return nil, err
	}
	p := &picture{Layout: density.Plan(view, density.BoundsOf(cells)), owner: s, activity: activity}
	if engine, ok := cells.(life.Engine); ok {
		p.generation = engine.Generation()
	}
	if err := s.fill(ctx, p, cells, view); err != nil {
		return nil, err
	}
	if p.onHost != nil {
		p.noteTones(view, func(offset, size int) []byte { return p.onHost[offset:][:size] })
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	s.pictures[p] = true
	return p, nil
}

// fill computes the samples where the cells are.
func (s *sampler) fill(ctx context.Context, p *picture, cells life.Reader, view scene.View) (err error) {
	if p.Bytes() == 0 {
		return nil
	}
	var later density.Later
	if p.activity {
		if later, err = density.LookAhead(ctx, cells, p.Area); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, later.Close()) }()
	}
	if engine, tiled := ability.Find[tiles.Tiled](cells); tiled && later.Copy == nil {
		store, side := engine.Store()
		if reducer, ok := store.(Reducer); ok && reducer.CanReduce(p.Layout) {
			samples, err := reducer.Reduce(ctx, Reduction{p.Layout, side, engine.Regions(p.Area), later.OnOtherSide})
			if err != nil {
				return err
			}
			return reducer.Thread().Do(func() error { return s.take(p, samples, reducer.Thread() == s.shared, view) })
		}
	}
	p.onHost = s.hostMemory(p.Bytes())
	clear(p.onHost)
	return density.Sample(ctx, cells, p.Layout, later, p.onHost)
}

// take gives a picture the samples of a buffer, on the thread that has it.
func (s *sampler) take(p *picture, samples *opengl.Buffer, shared bool, view scene.View) (err error) {
	if shared {
		samples.Bind(gl.PIXEL_UNPACK_BUFFER)
		p.texture, err = sampleTexture(image.Pt(p.Size()), nil)
		gl.BindBuffer(gl.PIXEL_UNPACK_BUFFER, 0)
	}
	// Another context may read the texture only once it is finished.
	if err := errors.Join(err, opengl.Finish()); err != nil {
		return err
	}
	samples.Bind(gl.COPY_READ_BUFFER)
	read := func(offset int, into []byte) []byte {
		gl.GetBufferSubData(gl.COPY_READ_BUFFER, offset, len(into), unsafe.Pointer(&into[0]))
		return into
	}
	if shared {
		p.noteTones(view, func(offset, size int) []byte { return read(offset, make([]byte, size)) })
	} else {
		p.onHost = read(0, s.hostMemory(p.Bytes()))
	}
	return nil
}

// sampleTexture reads the bound unpack buffer if the samples are nil.
func sampleTexture(size image.Point, samples []byte) (opengl.Texture, error) {
	if side := opengl.Integer(gl.MAX_TEXTURE_SIZE); max(size.X, size.Y) > side {
		return 0, fmt.Errorf("a picture of %dx%d is too large: this device's textures end at %d", size.X, size.Y, side)
	}
	return opengl.NewSampleTexture(size, samples), nil
}

// hostMemory returns bytes that may hold anything.
func (s *sampler) hostMemory(size int) []byte {
	samples := slices.Grow(s.spare[:0], size)[:size]
	s.spare = nil
	return samples
}

func (s *sampler) freeReleased() error {
	var textures []opengl.Texture
	s.lock.Lock()
	for p, held := range s.pictures {
		if held {
			continue
		}
		if p.texture != 0 {
			textures = append(textures, p.texture)
		}
		if cap(p.onHost) > cap(s.spare) {
			s.spare = p.onHost
		}
		delete(s.pictures, p)
	}
	s.lock.Unlock()
	if len(textures) == 0 {
		return nil
	}
	return s.shared.Free(func() {
		for _, texture := range textures {
			texture.Free()
		}
	})
}

func (s *sampler) Close() error {
	s.lock.Lock()
	for p := range s.pictures {
		s.pictures[p] = false
	}
	s.lock.Unlock()
	return s.freeReleased()
}
