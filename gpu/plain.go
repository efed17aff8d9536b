package gpu

import (
	"context"
	"errors"
	"fmt"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"

	"gpulife/internal/engine/generation"
	"gpulife/internal/engine/shaderspec"
	"gpulife/internal/engine/tiles"
	"gpulife/internal/platform/opengl"
	"gpulife/life"
)

// NewPlainEngine returns the baseline that benchmarks compare with: the usual
// compute shader, one cell per texel. It takes only B3/S23 on a torus that fits in
// one texture. It keeps no ledger: a benchmark checks its whole result.
func (d *Device) NewPlainEngine(config life.Config) (life.Engine, error) {
	universe := config.Universe
	if config.Rule != (life.Rule{}) || !universe.Finite() ||
		universe != (life.Universe{Edges: life.Torus, Width: universe.Width, Height: universe.Height}) {
		return nil, errors.New("the plain shader runs only B3/S23 on a torus")
	}
	if side := int64(d.info.MaxTextureSide); max(universe.Width, universe.Height) > side {
		return nil, fmt.Errorf("the plain shader holds at most %dx%d cells", side, side)
	}
	if needed := 3 * universe.Width * universe.Height; needed > d.info.Memory {
		return nil, fmt.Errorf("the plain shader has too little memory for %dx%d cells",
			universe.Width, universe.Height)
	}
	packed, err := d.NewEngine(config)
	if err != nil {
		return nil, err
	}
	e := &plainEngine{Engine: packed, device: d, size: image.Pt(int(universe.Width), int(universe.Height))}
	err = d.do(func() error {
		for side := range e.sides {
			e.sides[side] = opengl.NewTexture(gl.R8UI, e.size, gl.NEAREST)
		}
		return nil
	})
	if err != nil {
		return nil, errors.Join(err, packed.Close())
	}
	return e, nil
}

// plainEngine steps its own textures, and leaves everything else to an ordinary
// engine. Cells move between the two outside Step, so they cost it no time.
type plainEngine struct {
	life.Engine
	device  *Device
	size    image.Point
	sides   [2]opengl.Texture
	loaded  bool
	stepped bool
	sizer   tiles.BatchSizer
}

func (e *plainEngine) Step(ctx context.Context, generations int64) error {
	const groupSide = 16
	if _, err := generation.After(e.Generation(), generations); err != nil {
		return err
	}
	if !e.loaded {
		if err := e.load(ctx, nil); err != nil {
			return err
		}
	}
	for range generations {
		_, err := e.sizer.Run(ctx, groupsFor(e.size.Y, groupSide), func(from, to int) error {
			return e.device.do(func() error {
				program, err := e.device.programs.helper(shaderspec.Helper{File: "plain.comp"})
				if err != nil {
					return err
				}
				program.use()
				e.sides[0].BindImage(0, gl.R8UI)
				e.sides[1].BindImage(1, gl.R8UI)
				gl.Uniform1i(0, int32(from*groupSide))
				gl.DispatchCompute(uint32(groupsFor(e.size.X, groupSide)), uint32(to-from), 1)
				endStages()
				// A row of groups is as much work as a packed tile for each group in it.
				return e.device.fences.endBatch((to - from) * groupsFor(e.size.X, groupSide))
			})
		})
		if err != nil {
			return err
		}
		e.sides[0], e.sides[1] = e.sides[1], e.sides[0]
		e.stepped = true
		e.SetGeneration(e.Generation() + 1)
	}
	return e.device.do(e.device.fences.wait)
}

// load applies an edit to the packed cells, and unpacks them into the texture.
func (e *plainEngine) load(ctx context.Context, edit func() error) error {
	if err := e.save(ctx); err != nil {
		return err
	}
	e.loaded = false
	if edit != nil {
		if err := edit(); err != nil {
			return err
		}
	}
	bounds := e.Universe().Bounds()
	cells, err := e.Engine.Read(ctx, bounds)
	if err != nil {
		return err
	}
	bytes := make([]byte, e.size.X*e.size.Y)
	for y := range e.size.Y {
		row := cells.Row(bounds.Y + int64(y))
		for x := range e.size.X {
			bytes[y*e.size.X+x] = byte(row[x/64] >> (x % 64) & 1)
		}
	}
	return e.device.do(func() error {
		e.sides[0].Write(image.Rectangle{Max: e.size}, gl.RED_INTEGER, gl.UNSIGNED_BYTE, unsafe.Pointer(&bytes[0]))
		e.loaded = true
		return nil
	})
}

// save brings the packed cells up to date.
func (e *plainEngine) save(ctx context.Context) error {
	if !e.stepped {
		return nil
	}
	bytes := make([]byte, e.size.X*e.size.Y)
	err := e.device.do(func() error {
		e.sides[0].Bind()
		gl.PixelStorei(gl.PACK_ALIGNMENT, 1)
		gl.GetTexImage(gl.TEXTURE_2D, 0, gl.RED_INTEGER, gl.UNSIGNED_BYTE, unsafe.Pointer(&bytes[0]))
		return nil
	})
	if err != nil {
		return err
	}
	bounds := e.Universe().Bounds()
	cells, err := life.NewBitmap(bounds)
	if err != nil {
		return err
	}
	for y := range e.size.Y {
		row := cells.Row(bounds.Y + int64(y))
		for x := range e.size.X {
			row[x/64] |= uint64(bytes[y*e.size.X+x]) << (x % 64)
		}
	}
	err = e.Engine.Write(ctx, cells)
	e.stepped = err != nil
	return err
}

func (e *plainEngine) Write(ctx context.Context, cells *life.Bitmap) error {
	return e.load(ctx, func() error { return e.Engine.Write(ctx, cells) })
}

func (e *plainEngine) Fill(ctx context.Context, area life.Rect, soup life.Soup) error {
	return e.load(ctx, func() error { return e.Engine.Fill(ctx, area, soup) })
}

func (e *plainEngine) Read(ctx context.Context, area life.Rect) (*life.Bitmap, error) {
	if err := e.save(ctx); err != nil {
		return nil, err
	}
	return e.Engine.Read(ctx, area)
}

func (e *plainEngine) Occupied(ctx context.Context) ([]life.Rect, error) {
	if err := e.save(ctx); err != nil {
		return nil, err
	}
	return e.Engine.Occupied(ctx)
}

func (e *plainEngine) Census(ctx context.Context, area life.Rect) (life.Census, error) {
	if err := e.save(ctx); err != nil {
		return life.Census{}, err
	}
	return e.Engine.Census(ctx, area)
}

func (e *plainEngine) Close() error {
	e.loaded, e.stepped = false, false
	return errors.Join(e.Engine.Close(), e.device.thread.Free(func() {
		e.sides[0].Free()
		e.sides[1].Free()
	}))
}
