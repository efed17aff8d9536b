package draw

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"

	"gpulife/internal/engine/shaderspec"
	"gpulife/internal/platform/opengl"
	"gpulife/internal/view/scene"
)

// NewScreen returns a screen that draws with a context, and may be used only on the calling thread.
func NewScreen(context opengl.Context) (scene.Screen, error) {
	if err := opengl.Start(context); err != nil {
		return nil, err
	}
	return newScreen(func(work func() error) error { return errors.Join(work(), opengl.PendingError()) }), nil
}

// NewOffscreen returns a screen that captures frames on a thread, for any goroutine.
func NewOffscreen(thread *opengl.Thread) scene.Screen { return newScreen(thread.Do) }

func newScreen(run func(work func() error) error) *screen {
	return &screen{
		run: run, programs: map[shaderspec.Helper]*program{},
		sprites: map[*image.RGBA]*upload{}, pictures: map[*picture]*upload{},
		histories: map[*scene.Trail]*history{},
	}
}

type screen struct {
	run       func(work func() error) error
	vertices  opengl.VertexArray
	programs  map[shaderspec.Helper]*program
	inUse     *program
	sprites   map[*image.RGBA]*upload
	pictures  map[*picture]*upload
	histories map[*scene.Trail]*history
	// advancing is drawn to while a history takes in a picture.
	advancing opengl.Framebuffer
	capture   opengl.Framebuffer
	layer     opengl.Buffer
	nearest   opengl.NearestSampler
	size      image.Point
}

// upload is the GPU's copy of a sprite or a picture, kept while each frame draws it.
type upload struct {
	texture opengl.Texture
	size    image.Point
	version uint64
	opaque  bool
	drawn   bool
}

func (s *screen) Draw(frame scene.Frame) error {
	return s.run(func() error { return s.paint(frame) })
}

func (s *screen) Capture(frame scene.Frame) (*image.RGBA, error) {
	var picture *image.RGBA
	err := s.run(func() error {
		side := opengl.Integer(gl.MAX_TEXTURE_SIZE)
		if min(frame.Width, frame.Height) < 1 || max(frame.Width, frame.Height) > side {
			return fmt.Errorf("cannot draw %dx%d pixels: a side must be from 1 to %d", frame.Width, frame.Height, side)
		}
		picture = image.NewRGBA(image.Rect(0, 0, frame.Width, frame.Height))
		target := opengl.NewColourTexture(picture.Rect.Max, gl.NEAREST)
		defer target.Free()
		s.capture.Attach(target)
		defer s.capture.Detach()
		if err := s.paint(frame); err != nil {
			return err
		}
		if err := opengl.Finish(); err != nil {
			return err
		}
		width, height := int32(frame.Width), int32(frame.Height)
		gl.ReadPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&picture.Pix[0]))
		flip(picture)
		return nil
	})
	return picture, err
}

// flip turns OpenGL's rows, which count upward, into an image's.
func flip(picture *image.RGBA) {
	held := make([]byte, picture.Stride)
	for top, bottom := 0, picture.Rect.Dy()-1; top < bottom; top, bottom = top+1, bottom-1 {
		upper := picture.Pix[top*picture.Stride:][:picture.Stride]
		lower := picture.Pix[bottom*picture.Stride:][:picture.Stride]
		copy(held, upper)
		copy(upper, lower)
		copy(lower, held)
	}
}

func (s *screen) paint(frame scene.Frame) error {
	s.size = image.Pt(frame.Width, frame.Height)
	s.vertices.Bind()
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	var err error
	for _, item := range frame.Items {
		switch {
		case item.Layer != nil:
			err = errors.Join(err, s.drawLayer(item.Layer))
		case item.Box != nil:
			err = errors.Join(err, s.drawBox(item.Box.Area, item.Box.Color))
		case item.Sprite != nil && !item.Sprite.Image.Rect.Empty():
			err = errors.Join(err, s.drawSprite(item.Sprite))
		}
	}
	// A picture's name may be deleted and reused by the device's context.
	opengl.Texture(0).Bind()
	dropUndrawn(s.sprites)
	dropUndrawn(s.pictures)
	return err
}

// visible returns the part of an area that is in the frame.
func (s *screen) visible(area image.Rectangle) image.Rectangle {
	return area.Intersect(image.Rectangle{Max: s.size})
}

// cover runs the current program over a visible area.
func (s *screen) cover(area image.Rectangle, blend bool) {
	if blend {
		gl.Enable(gl.BLEND)
		defer gl.Disable(gl.BLEND)
	}
	gl.Viewport(int32(area.Min.X), int32(s.size.Y-area.Max.Y), int32(area.Dx()), int32(area.Dy()))
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
}

func (s *screen) drawBox(area image.Rectangle, fill color.RGBA) error {
	area = s.visible(area)
	if area.Empty() {
		return nil
	}
	if err := s.use(shaderspec.Helper{File: "box.frag"}); err != nil {
		return err
	}
	shade := vector(fill)
	gl.Uniform4fv(s.uniform("fill"), 1, &shade[0])
	s.cover(area, fill.A != 255)
	return nil
}

func (s *screen) drawSprite(sprite *scene.Sprite) error {
	pixels := sprite.Image
	known := s.sprites[pixels]
	if known == nil {
		known = &upload{}
		s.sprites[pixels] = known
	}
	if size := pixels.Rect.Size(); known.size != size || known.version != sprite.Version {
		if known.size != size {
			known.texture.Free()
			known.texture = opengl.NewColourTexture(size, gl.NEAREST)
		}
		known.size, known.version, known.opaque = size, sprite.Version, pixels.Opaque()
		gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(pixels.Stride/4))
		known.texture.Write(image.Rectangle{Max: size}, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&pixels.Pix[0]))
		gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	}
	known.drawn = true
	if err := s.use(shaderspec.Helper{File: "sprite.frag"}); err != nil {
		return err
	}
	area := s.visible(pixels.Rect)
	corners := shareOf(area.Sub(pixels.Rect.Min), known.size)
	gl.Uniform4fv(s.uniform("corners"), 1, &corners[0])
	known.texture.Bind()
	s.cover(area, !known.opaque)
	return nil
}

// dropUndrawn frees the uploads that have not been drawn since it last ran.
func dropUndrawn[Source comparable](uploads map[Source]*upload) {
	for source, known := range uploads {
		if !known.drawn {
			known.texture.Free()
			delete(uploads, source)
		}
		known.drawn = false
	}
}

func (s *screen) Close() error {
	err := s.run(func() error {
		dropUndrawn(s.sprites)
		dropUndrawn(s.pictures)
		for _, program := range s.programs {
			gl.DeleteProgram(program.name)
		}
		for _, h := range s.histories {
			h.free()
		}
		s.advancing.Free()
		s.capture.Free()
		s.layer.Free()
		s.nearest.Free()
		s.vertices.Free()
		return nil
	})
	if errors.Is(err, opengl.ErrClosed) {
		return nil
	}
	return err
}
